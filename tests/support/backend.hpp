// One suite runs on both back ends.
#pragma once

#include <gtest/gtest.h>
#include <cuimg/cuimg.hpp>

#include <ostream>
#include <string>

namespace cuimg::test {

enum class Backend { cpu, gpu };

std::ostream& operator<<(std::ostream& stream, Backend backend);

constexpr Memory memory_of(Backend backend) {
    return backend == Backend::gpu ? Memory::device : Memory::host;
}

// Skips the test where there is no GPU, or with CUIMG_REQUIRE_GPU=1, fails it.
void require_gpu();

// Whether the pipelines that first run from now on wait for their fused kernels. Unless a test says otherwise
// they do, so that it is those kernels that are tested.
void wait_for_kernels(bool waits);

class GpuTest : public testing::Test {
protected:
    void SetUp() override { require_gpu(); }
};

class BackendTest : public testing::TestWithParam<Backend> {
protected:
    void SetUp() override {
        if (backend() == Backend::gpu) require_gpu();
    }
    static Backend backend() { return GetParam(); }
    static Memory memory() { return memory_of(backend()); }
};

#define CUIMG_BACKEND_SUITE(Suite)                                                                      \
    struct Suite : ::cuimg::test::BackendTest {};                                                       \
    INSTANTIATE_TEST_SUITE_P(, Suite,                                                                   \
                             testing::Values(::cuimg::test::Backend::cpu, ::cuimg::test::Backend::gpu), \
                             testing::PrintToStringParamName())

inline constexpr ErrorCode invalid = ErrorCode::invalid_argument;

// Passes if the call throws an Error with this code, and with `text` in its message.
template <class Call>
testing::AssertionResult fails(ErrorCode code, const std::string& text, Call call) {
    try {
        call();
    } catch (const Error& error) {
        if (error.code() == code && std::string(error.what()).find(text) != std::string::npos) {
            return testing::AssertionSuccess();
        }
        return testing::AssertionFailure()
               << "it threw code " << static_cast<int>(error.code()) << ": " << error.what();
    }
    return testing::AssertionFailure() << "it did not throw";
}

}  // namespace cuimg::test
