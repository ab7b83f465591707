// The NV12 engine. A warp takes a run of two rows, which share their chroma, with the pointwise engine's
// loads and stores.
#pragma once

#include "kernels/engines/nv12/layout.hpp"
#include "kernels/engines/pointwise/kernel.cuh"
#include "kernels/functors/parts/yuv.hpp"

namespace cuimg::kernels {

template <class Arguments>
struct Nv12Runs {
    Run rows[2];
    Run chroma;

    CUIMG_DEVICE Nv12Runs(const Arguments& arguments, int lane_pixels) {
        const Run pair = locate_run(arguments.grid, blockIdx.x, warp_size * lane_pixels);
        for (int row = 0; row < 2; ++row)
            rows[row] = {arguments.row_of(pair.y, row), pair.first_element, pair.elements};
        chroma = {pair.y, pair.first_element / 2, (pair.elements + 1) / 2};
    }
};

template <class Element, int Count>
CUIMG_DEVICE void store_elements(Element (&elements)[Count], const OutputRows& image, const Run& run,
                                 Vector* staging) {
    const Selection everything{};
    __syncwarp();
    ImageSink<Element, Count>{&image, everything}.store(LaneElements<Element, Count>::of(elements), run,
                                                        reinterpret_cast<u8*>(staging));
}

template <int Channels>
__global__ void __launch_bounds__(warp_size)
    from_nv12_kernel(const FromNv12Arguments arguments, const FromYuv yuv) {
    constexpr int count = nv12_lane_pixels(Channels);
    using Color = Pixel<Byte, Channels>;
    __shared__ Vector
        staging[greater(3 * staging_bytes(count), staging_bytes(Channels * count)) / vector_bytes];
    const Nv12Runs runs(arguments, count);
    wait_for_previous_kernel();

    auto* free_staging = reinterpret_cast<u8*>(staging);
    ImageSource<Byte, count> top(&arguments.luma);
    ImageSource<Byte, count> bottom(&arguments.luma);
    ImageSource<Pixel<Byte, 2>, count / 2> pairs(&arguments.chroma);
    top.start(runs.rows[0], free_staging);
    bottom.start(runs.rows[1], free_staging);
    pairs.start(runs.chroma, free_staging);
    top.finish();
    bottom.finish();
    pairs.finish();
    __syncwarp();
    const LaneElements<Byte, count> luma[]{top.elements(), bottom.elements()};
    const auto chroma = pairs.elements();

    CUIMG_UNROLL
    for (int row = 0; row < 2; ++row) {
        Color colors[count];
        CUIMG_UNROLL
        for (int i = 0; i < count; ++i)
            colors[i] = yuv.color<Channels>(luma[row][i], yuv.tint(chroma[i / 2][0], chroma[i / 2][1]));
        store_elements(colors, arguments.color, runs.rows[row], staging);
    }
}

template <int Channels>
__global__ void __launch_bounds__(warp_size)
    to_nv12_kernel(const ToNv12Arguments arguments, const ToYuv yuv) {
    constexpr int count = nv12_lane_pixels(Channels);
    using Color = Pixel<Byte, Channels>;
    __shared__ Vector staging[2 * staging_bytes(Channels * count) / vector_bytes];
    const Nv12Runs runs(arguments, count);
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
    Pixel<Byte, 2> chroma[count / 2];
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
        chroma[i / 2] = yuv.chroma(block[0][0], block[0][1], block[1][0], block[1][1]);
    }
    store_elements(luma[0], arguments.luma, runs.rows[0], staging);
    store_elements(luma[1], arguments.luma, runs.rows[1], staging);
    store_elements(chroma, arguments.chroma, runs.chroma, staging);
}

template <class Conversion>
KernelAddress Nv12Engine::address(int /*channels*/) {
    if constexpr (Conversion::decodes) {
        return reinterpret_cast<KernelAddress>(&from_nv12_kernel<Conversion::channels>);
    } else {
        return reinterpret_cast<KernelAddress>(&to_nv12_kernel<Conversion::channels>);
    }
}

}  // namespace cuimg::kernels
