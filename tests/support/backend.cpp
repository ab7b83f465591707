#include "tests/support/backend.hpp"

#include <cstdlib>

#include "tests/support/gpu_policy.hpp"

namespace cuimg::test {

std::ostream& operator<<(std::ostream& stream, Backend backend) {
    return stream << (backend == Backend::gpu ? "gpu" : "cpu");
}

void wait_for_kernels(bool waits) {
    static std::string waiting = "CUIMG_WAIT_FOR_KERNELS=1";
    static std::string not_waiting = "CUIMG_WAIT_FOR_KERNELS=0";
    putenv((waits ? waiting : not_waiting).data());
}

void require_gpu() {
    wait_for_kernels(true);
    if (gpu_count() > 0) return;
    if (gpu_is_required()) FAIL() << "CUIMG_REQUIRE_GPU is 1, and there is no GPU";
    GTEST_SKIP() << "there is no GPU";
}

}  // namespace cuimg::test
