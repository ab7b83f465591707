#include <cuimg/nv12.hpp>

#include "src/core/fail.hpp"
#include "src/cpu/instruction_set.hpp"
#include "src/cpu/nv12_loops.hpp"
#include "src/gpu/runtime.hpp"
#include "src/operations/yuv.hpp"

namespace cuimg {
namespace {

// False if the images are empty.
bool check(const Call& call, const In& color, const In& luma, const In& chroma, ChannelOrder order,
           YuvEncoding encoding) {
    check_same_size(call.operation, luma, color);
    check_chroma_size(call.operation, luma, chroma);
    if (color.view.empty()) return false;
    check_plane_formats(call.operation, luma, chroma);
    check_format_among(call.operation, color, {{Type::u8, 3}, {Type::u8, 4}});
    check_enum(call.operation, "order", order, ChannelOrder::bgr);
    check_encoding(call.operation, encoding);
    call.check_memory();
    call.check_overlap(InPlace::refused);
    return true;
}

template <class Arguments, class Color, class Frame>
Arguments arguments_for(Color color, const Frame& frame) {
    return {kernels::RunGrid::of(color.width(), frame.chroma.height(),
                                 kernels::warp_size * kernels::nv12_lane_pixels(color.format().channels)),
            static_cast<kernels::u32>(color.height()), rows_of(color), rows_of(frame.luma),
            rows_of(frame.chroma)};
}

template <class Arguments>
using Loop = void (*)(const void* functor, const Arguments*, cpu::Share rows);

template <class Arguments, class Functor>
void run(const Call& call, kernels::KernelAddress (*gpu_kernel)(int channels), int channels,
         Loop<Arguments> cpu_loop, Arguments arguments, Functor yuv) {
    if (call.on_gpu())
        return gpu::launch(call.operation, {gpu_kernel(channels), arguments.grid.runs, 1, &arguments, &yuv},
                           call.stream);
    call.wait_for_stream();
    cpu::in_shares(arguments.height, call.bytes(),
                   [&](cpu::Share rows) { cpu_loop(&yuv, &arguments, rows); });
}

}  // namespace

void from_nv12(const ConstNv12View& src, ImageView dst, ChannelOrder order, YuvEncoding encoding,
               StreamRef stream) {
    const Call call{
        "from_nv12", {In{"src.luma", src.luma}, In{"src.chroma", src.chroma}}, Out{"dst", dst}, {}, stream};
    if (!check(call, In{"dst", dst}, call.inputs[0], call.inputs[1], order, encoding)) return;
    using Arguments = kernels::FromNv12Arguments;
    const int channels = dst.format().channels;
    const Loop<Arguments> three = cpu::vectorised<cpu::from_nv12_loop<3>>;
    const Loop<Arguments> four = cpu::vectorised<cpu::from_nv12_loop<4>>;
    run(call, kernels::from_nv12_address, channels, channels == 3 ? three : four,
        arguments_for<Arguments>(dst, src), from_yuv(encoding, order));
}

void to_nv12(ConstImageView src, const Nv12View& dst, ChannelOrder order, YuvEncoding encoding,
             StreamRef stream) {
    const Call call{
        "to_nv12", In{"src", src}, {Out{"dst.luma", dst.luma}, Out{"dst.chroma", dst.chroma}}, {}, stream};
    if (!check(call, call.inputs[0], In{"dst.luma", dst.luma}, In{"dst.chroma", dst.chroma}, order, encoding))
        return;
    using Arguments = kernels::ToNv12Arguments;
    const int channels = src.format().channels;
    const Loop<Arguments> three = cpu::vectorised<cpu::to_nv12_loop<3>>;
    const Loop<Arguments> four = cpu::vectorised<cpu::to_nv12_loop<4>>;
    run(call, kernels::to_nv12_address, channels, channels == 3 ? three : four,
        arguments_for<Arguments>(src, dst), to_yuv(encoding, order));
}

}  // namespace cuimg
