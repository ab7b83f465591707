// The bilateral engine.
#pragma once

#include "kernels/core/records.hpp"
#include "kernels/core/registry.hpp"
#include "kernels/engines/bilateral/layout.hpp"
#include "kernels/engines/shared/bordered_column.cuh"
#include "kernels/engines/shared/pixel_column.cuh"
#include "kernels/engines/window/store.cuh"

namespace cuimg::kernels {

inline constexpr int bilateral_threads = bilateral_warps * warp_size;
inline constexpr int bilateral_lane_rows = bilateral_tile_side / bilateral_warps;

// The bytes that the pixel lacks are 0.
CUIMG_DEVICE u32 load_pixel_word(const u8* pixel, int channels) {
    u32 samples[word_bytes];
    CUIMG_UNROLL
    for (int c = 0; c < word_bytes; ++c) samples[c] = c < channels ? pixel[c] : 0;
    return pixel_word(samples);
}

// A square of pixels with their border, as a word each. `channels` is the source's, as a constant if the
// caller has one.
CUIMG_DEVICE void load_pixel_words(const WindowSource& source, int channels, const WindowTile& tile, u32 side,
                                   u32* words) {
    constexpr int at_once = 6;
    const u32 groups = bilateral_threads / side;
    const u32 column = threadIdx.x % side;
    if (threadIdx.x >= groups * side) return;
    const s64 x = border_index(source.left + tile.left + column, source.width, source.borders.rule);
    u32 border = 0;
    CUIMG_UNROLL
    for (int c = 0; c < word_bytes; ++c) border |= static_cast<u32>(source.borders.values[c]) << 8 * c;
    CUIMG_KEEP_ROLLED
    for (u32 first = threadIdx.x / side * at_once; first < side; first += groups * at_once) {
        u32* const to = words + first * side + column;
        BorderedColumn{source.rows, source.height, source.borders.rule, x, channels}.template load<at_once>(
            s64{source.top} + tile.top + first, lesser<int>(side - first, at_once),
            [&](const u8* address) { return load_pixel_word(address, channels); },
            [](u32 pixel) { return pixel; }, border, [&](int row, u32 pixel) { to[row * side] = pixel; });
    }
}

// `pixels` are pixel_word()s, from row `top` down.
template <int Channels, int Count>
CUIMG_DEVICE void store_pixel_words(const WindowTarget& target, int left, int top,
                                    const u32 (&pixels)[Count]) {
    if (target.takes_everything())
        return PixelColumn<Channels>(target.rows, left, target.width).store(top, pixels, target.height - top);
    CUIMG_KEEP_ROLLED
    for (int i = 0; i < lesser(Count, target.height - top) * Channels; ++i) {
        store_selected(target, top + i / Channels, (s64{left} + lane_index()) * Channels + i % Channels,
                       static_cast<u8>(picked(pixels, i / Channels) >> 8 * (i % Channels)));
    }
}

// A byte's bits are a subnormal float, 2^-149 times its value, so it needs no conversion. The weights are
// raised to keep the sums normal. Powers of two change no rounding, and so the results are those of plain
// floats.
template <class Filter, int Channels, bool IsGuided>
__global__ void __launch_bounds__(bilateral_threads)
    byte_bilateral_kernel(const BilateralArguments arguments, const GivenOrStored<Filter> settings) {
    constexpr int rows = bilateral_lane_rows;
    constexpr float raised_one = 0x1p100F;
    const auto sample_of = [](u32 pixel, int c) {
        return bit_cast<float>(__byte_perm(pixel, 0, 0x4440 + c));
    };
    const WindowTile tile = arguments.grid.tile(blockIdx.x);
    const int diameter = arguments.images.columns;
    const int side = arguments.tile_side();
    auto* const color_weights = reinterpret_cast<float*>(shared_byte(0));
    float* const space_weights = color_weights + arguments.differences();
    auto* const pixels = reinterpret_cast<u32*>(space_weights + arguments.taps());
    u32* const guides = IsGuided ? pixels + side * side : pixels;
    if (settings.stored != nullptr) wait_for_previous_kernel();
    const Filter filter = settings.get();
    for (int i = threadIdx.x; i < arguments.differences(); i += bilateral_threads)
        color_weights[i] = filter.color_weight(static_cast<float>(i));
    for (int i = threadIdx.x; i < arguments.taps(); i += bilateral_threads)
        space_weights[i] =
            raised_one * filter.space_weight(i % diameter - filter.radius, i / diameter - filter.radius);
    wait_for_previous_kernel();
    load_pixel_words(arguments.images.source, Channels, tile, side, pixels);
    if (IsGuided) load_pixel_words(arguments.guide, arguments.guide.channels, tile, side, guides);
    __syncthreads();

    const int top = warp_index<bilateral_warps>() * rows;
    const int first = (top + filter.radius) * side + lane_index() + filter.radius;
    u32 centres[rows];
    float totals[rows];
    float sums[rows][Channels];
    CUIMG_UNROLL
    for (int i = 0; i < rows; ++i) {
        centres[i] = guides[first + i * side];
        totals[i] = raised_one;
        CUIMG_UNROLL
        for (int c = 0; c < Channels; ++c) sums[i][c] = raised_one * sample_of(pixels[first + i * side], c);
    }
    filter.for_each_tap([&](int dx, int dy) {
        const float space_weight = space_weights[(dy + filter.radius) * diameter + dx + filter.radius];
        CUIMG_UNROLL
        for (int i = 0; i < rows; ++i) {
            const int tap = first + (dy + i) * side + dx;
            const float weight = space_weight * color_weights[__vsadu4(guides[tap], centres[i])];
            totals[i] += weight;
            CUIMG_UNROLL
            for (int c = 0; c < Channels; ++c)
                sums[i][c] = multiply_add(weight, sample_of(pixels[tap], c), sums[i][c]);
        }
    });

    u32 results[rows];
    CUIMG_UNROLL
    for (int i = 0; i < rows; ++i) {
        const float reciprocal = 1 / (totals[i] * 0x1p-149F);
        As<float, u8> samples[word_bytes] = {};
        CUIMG_UNROLL
        for (int c = 0; c < Channels; ++c) samples[c] = sums[i][c] * reciprocal;
        results[i] = pack_word(samples);
    }
    if (top < arguments.images.target.height - tile.top)
        store_pixel_words<Channels>(arguments.images.target, static_cast<int>(tile.left), tile.top + top,
                                    results);
}

// The channels that it lacks are 0.
CUIMG_DEVICE Pixel<float, 4> bordered_pixel(const WindowSource& source, s64 x, s64 y) {
    const u8* const row = source.row_at(y);
    const s64 column = border_index(x, source.width, source.borders.rule);
    Pixel<float, 4> pixel;
    with_sample(source.kind, [&](auto kind) {
        CUIMG_UNROLL
        for (int c = 0; c < 4; ++c) {
            const bool is_read = c < source.channels && row != nullptr && column != outside;
            pixel[c] = is_read ? quickly_to_float(reinterpret_cast<const decltype(kind)*>(
                                     row)[column * source.channels + c])
                               : source.borders.values[c];
        }
    });
    return pixel;
}

// For any images. Its taps come through the L1 cache.
template <class Filter>
__global__ void __launch_bounds__(bilateral_threads)
    any_bilateral_kernel(const BilateralArguments arguments, const GivenOrStored<Filter> settings) {
    const WindowSource& source = arguments.images.source;
    const WindowTarget& target = arguments.images.target;
    const WindowTile tile = arguments.grid.tile(blockIdx.x);
    const s64 column = tile.left + lane_index();
    wait_for_previous_kernel();
    if (column >= target.width) return;
    const Filter filter = settings.get();
    CUIMG_KEEP_ROLLED
    for (int row = threadIdx.x / warp_size; row < lesser(bilateral_tile_side, target.height - tile.top);
         row += bilateral_warps) {
        const s64 x = source.left + column + filter.radius;
        const s64 y = s64{source.top} + tile.top + row + filter.radius;
        const Pixel<float, 4> centre = bordered_pixel(arguments.guide, x, y);
        Pixel<float, 4> sums = bordered_pixel(source, x, y);
        float total = 1;
        filter.for_each_tap([&](int dx, int dy) {
            const Pixel<float, 4> pixel = bordered_pixel(source, x + dx, y + dy);
            const Pixel<float, 4> guide =
                arguments.is_guided ? bordered_pixel(arguments.guide, x + dx, y + dy) : pixel;
            float difference = 0;
            for (int c = 0; c < 4; ++c) difference += absolute(guide[c] - centre[c]);
            for (int c = 0; c < 4 && arguments.is_guided; ++c)
                difference = filter.unless_missing(difference, pixel[c]);
            const float weight = filter.space_weight(dx, dy) * filter.color_weight(difference);
            total += weight;
            for (int c = 0; c < 4; ++c) sums[c] = filter.added(sums[c], weight, pixel[c]);
        });
        CUIMG_KEEP_ROLLED
        for (int c = 0; c < source.channels; ++c) {
            const float result[]{picked(sums.channels, c) * (1 / total)};
            store_column(target, tile.top + row, column * source.channels + c, result);
        }
    }
}

template <class Filter, int Index = 0>
KernelAddress bilateral_kernel_address(int index) {
    if constexpr (Index < 8) {
        if (index != Index + 1) return bilateral_kernel_address<Filter, Index + 1>(index);
        return CUIMG_KERNEL_ADDRESS(byte_bilateral_kernel<Filter, Index % 4 + 1, (Index >= 4)>);
    } else {
        return CUIMG_KERNEL_ADDRESS(any_bilateral_kernel<Filter>);
    }
}

template <>
template <class Filter>
KernelAddress BilateralEngine::address(int variant) {
    return bilateral_kernel_address<Filter>(variant);
}

}  // namespace cuimg::kernels
