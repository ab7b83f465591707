// The YUV engine. A warp takes a run of two rows, with the pointwise engine's loads and stores.
#pragma once

#include "kernels/engines/pointwise/step.cuh"
#include "kernels/engines/yuv/layout.hpp"
#include "kernels/functors/parts/yuv.hpp"

namespace cuimg::kernels {

template <class Arguments>
struct YuvRuns {
    Run rows[2];
    Run chroma;

    CUIMG_DEVICE YuvRuns(const Arguments& arguments, int lane_pixels) {
        const Run pair = locate_run(arguments.grid, blockIdx.x, warp_size * lane_pixels);
        for (int row = 0; row < 2; ++row)
            rows[row] = {arguments.row_of(pair.y, row), pair.first_element, pair.elements};
        chroma = {pair.y, pair.first_element / 2, (pair.elements + 1) / 2};
    }
};

template <class Element, int Count>
CUIMG_DEVICE void store_lane(const LaneElements<Element, Count>& elements, const OutputRows* images,
                             const Run& run, Vector* staging) {
    const Selection everything{};
    __syncwarp();
    ImageSink<Element, Count>{images, everything}.store(elements, run, reinterpret_cast<u8*>(staging));
}

template <int Count, class Decoder, class... ChromaSources>
CUIMG_DEVICE void decode_runs(const DecodingArguments& arguments, const Decoder& decoder,
                              ChromaSources... chroma) {
    using LumaSource = ImageSource<typename Decoder::First, Count>;
    using Colors = LaneElements<typename Decoder::Result, Count>;
    constexpr int loaded_bytes =
        ((2 * LumaSource::Elements::all_staging_bytes) + ... + ChromaSources::Elements::all_staging_bytes);
    __shared__ Vector staging[greater(loaded_bytes, Colors::all_staging_bytes) / vector_bytes];
    const YuvRuns runs(arguments, Count);
    wait_for_previous_kernel();

    auto* free_staging = reinterpret_cast<u8*>(staging);
    LumaSource top(arguments.planes);
    LumaSource bottom(arguments.planes);
    top.start(runs.rows[0], free_staging);
    bottom.start(runs.rows[1], free_staging);
    (chroma.start(runs.chroma, free_staging), ...);
    top.finish();
    bottom.finish();
    (chroma.finish(), ...);
    __syncwarp();

    // The compiler works out what the chroma adds only once for both rows.
    const typename LumaSource::Elements luma[]{top.elements(), bottom.elements()};
    const auto store_rows = [&](const auto&... shared) {
        CUIMG_UNROLL
        for (int row = 0; row < 2; ++row) {
            const Colors colors{
                {run_step<Count / 2>(decoder, AlphaRule::process, luma[row].planes[0], shared.planes[0]...)}};
            store_lane(colors, &arguments.color, runs.rows[row], staging);
        }
    };
    store_rows(chroma.elements()...);
}

template <class Decoder, class First, class... Chromas, int... Planes>
CUIMG_DEVICE void decode(const DecodingArguments& arguments, const Decoder& decoder,
                         TypeList<First, Input<Chromas, Planes>...> /*inputs*/) {
    constexpr int count = yuv_lane_pixels(size_of<typename Decoder::Result>, 1 + sizeof...(Chromas));
    decode_runs<count>(arguments, decoder, ImageSource<Chromas, count / 2>(arguments.planes + Planes)...);
}

template <class Decoder>
__global__ void __launch_bounds__(warp_size)
    from_yuv_kernel(const DecodingArguments arguments, const Decoder decoder) {
    decode(arguments, decoder, typename Signature<Decoder>::Inputs{});
}

template <class Encoder>
__global__ void __launch_bounds__(warp_size)
    to_yuv_kernel(const EncodingArguments arguments, const Encoder yuv) {
    using Chroma = typename Encoder::Chroma;
    using Color = Pixel<Byte, Encoder::channels>;
    constexpr int count = yuv_lane_pixels(Encoder::channels, 1 + Storage<Chroma>::planes);
    __shared__ Vector staging[2 * staging_bytes(Encoder::channels * count) / vector_bytes];
    const YuvRuns runs(arguments, count);
    wait_for_previous_kernel();

    auto* free_staging = reinterpret_cast<u8*>(staging);
    ImageSource<Color, count> top(&arguments.color);
    ImageSource<Color, count> bottom(&arguments.color);
    top.start(runs.rows[0], free_staging);
    bottom.start(runs.rows[1], free_staging);
    top.finish();
    bottom.finish();
    __syncwarp();
    const LaneElements<Color, count> colors[]{top.elements(), bottom.elements()};

    const int pixels_left = runs.rows[0].elements - lane_index() * count;
    Byte luma[2][count];
    Chroma chroma[count / 2];
    CUIMG_UNROLL
    for (int i = 0; i < count; i += 2) {
        Color block[2][2];
        CUIMG_UNROLL
        for (int row = 0; row < 2; ++row) {
            block[row][0] = colors[row][i];
            block[row][1] = i + 1 < pixels_left ? colors[row][i + 1] : colors[row][i];
            luma[row][i] = yuv.y(block[row][0]);
            luma[row][i + 1] = yuv.y(block[row][1]);
        }
        chroma[i / 2] = Chroma{yuv.chroma(block[0][0], block[0][1], block[1][0], block[1][1])};
    }
    store_lane(LaneElements<Byte, count>::of(luma[0]), arguments.planes, runs.rows[0], staging);
    store_lane(LaneElements<Byte, count>::of(luma[1]), arguments.planes, runs.rows[1], staging);
    store_lane(LaneElements<Chroma, count / 2>::of(chroma), arguments.planes + 1, runs.chroma, staging);
}

template <>
template <class Conversion>
KernelAddress YuvEngine::address(int /*variant*/) {
    if constexpr (Conversion::is_pointwise) {
        return CUIMG_KERNEL_ADDRESS(from_yuv_kernel<Conversion>);
    } else {
        return CUIMG_KERNEL_ADDRESS(to_yuv_kernel<Conversion>);
    }
}

}  // namespace cuimg::kernels
