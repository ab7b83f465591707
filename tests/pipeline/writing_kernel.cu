#include "tests/pipeline/writing_kernel.hpp"

namespace cuimg::test {
namespace {

__global__ void assign(Scalar* scalar, double value) {
    *scalar = Scalar{value};
}

}  // namespace

void write_in_a_kernel(Scalar* on_gpu, double value, const Stream& stream) {
    assign<<<1, 1, 0, stream.handle()>>>(on_gpu, value);
}

}  // namespace cuimg::test
