#include <cuimg/copy.hpp>

#include "kernels/functors/copy.hpp"
#include "src/base/extent.hpp"
#include "src/graph/nodes/changing_node.hpp"
#include "src/graph/nodes/step.hpp"

namespace cuimg {
namespace {

auto fill_node(const GivenValue& value) {
    return changing<kernels::FillFunctors>("fill", kernels::FillSetup{}, {{"value", value, check_samples}});
}

// Whether to use cudaMemcpy. It is needed to cross the bus. Within a GPU it is as fast as a kernel only for
// contiguous images.
bool is_transfer(ConstImageView src, ConstImageView dst) {
    const bool from_gpu = src.memory() == Memory::device;
    const bool to_gpu = dst.memory() == Memory::device;
    return from_gpu != to_gpu || (from_gpu && src.contiguous() && dst.contiguous());
}

bool may_return_early(ConstImageView src, ConstImageView dst, StreamRef stream) {
    if (src.memory() == Memory::host || dst.memory() == Memory::host) return false;
    return stream.given() || src.memory() == dst.memory();
}

void copy_as(const char* name, ConstImageView src, ImageView dst, StreamRef stream) {
    if (!is_transfer(src, dst)) return run(copy_node(name), In{"src", src}, Out{"dst", dst}, {}, stream);

    const Call call{name, PerChannel<In>(In{"src", src}), Out{"dst", dst}, {}, stream};
    call.check_sizes();
    if (dst.empty()) return;
    copy_node(name).formats().match(call);
    call.check_overlap(InPlace::accepted);
    if (!identical(src, dst)) gpu::start_copy(name, src, dst, stream);
    if (!may_return_early(src, dst, stream)) gpu::wait_for(name, stream);
}

Image copy_to_new(const char* name, ConstImageView src, Memory memory, StreamRef stream) {
    if (memory == Memory::device && !src.empty())
        gpu::current_index(name);  // Without a GPU, the error names the call.
    Image dst(src.size(), src.format(), memory);
    copy_as(name, src, dst, stream);
    return dst;
}

}  // namespace

void copy(ConstImageView src, ImageView dst, StreamRef stream) {
    copy_as("copy", src, dst, stream);
}

void copy(ConstImageView src, ImageView dst, const WriteOptions& options, StreamRef stream) {
    if (!options.mask && !options.alpha) return copy(src, dst, stream);
    run(copy_node("copy"), In{"src", src}, Out{"dst", dst}, options, stream);
}

Image upload(ConstImageView src, StreamRef stream) {
    return copy_to_new("upload", src, Memory::device, stream);
}

Image download(ConstImageView src, StreamRef stream) {
    return copy_to_new("download", src, Memory::host, stream);
}

void fill(ImageView dst, const Scalar& value, StreamRef stream) {
    fill(dst, value, WriteOptions(), stream);
}

void fill(ImageView dst, const Scalar& value, const WriteOptions& options, StreamRef stream) {
    run(fill_node(value), {}, Out{"dst", dst}, options, stream);
}

Pipeline& Pipeline::copy(Input src, const StepOptions<WriteOptions>& options) {
    return append(step(copy_node("copy"), options, Operand{"src", src}));
}

Pipeline& Pipeline::fill(const StepScalar& value, const StepOptions<WriteOptions>& options) {
    return append(step(fill_node(value), options, PerChannel<Operand>()));
}

}  // namespace cuimg
