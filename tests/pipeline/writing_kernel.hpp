// A kernel as a user might write one to set a Variable.
#pragma once

#include <cuimg/per_channel.hpp>
#include <cuimg/stream.hpp>

namespace cuimg::test {

void write_in_a_kernel(Scalar* on_gpu, double value, const Stream& stream);

}  // namespace cuimg::test
