#include "tests/support/backend.hpp"

#include "tests/support/gpu_policy.hpp"

namespace cuimg::test {

std::ostream& operator<<(std::ostream& stream, Backend backend) {
    return stream << (backend == Backend::gpu ? "gpu" : "cpu");
}

void require_gpu() {
    if (gpu_count() > 0) return;
    if (gpu_is_required()) FAIL() << "CUIMG_REQUIRE_GPU is 1, and there is no GPU";
    GTEST_SKIP() << "there is no GPU";
}

}  // namespace cuimg::test
