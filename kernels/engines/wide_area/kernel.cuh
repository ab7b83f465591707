// The wide area engine. See layout.hpp.
#pragma once

#include "kernels/core/registry.hpp"
#include "kernels/engines/shared/staging.cuh"
#include "kernels/engines/wide_area/layout.hpp"

namespace cuimg::kernels {

// The sum of all the threads' values, in every thread.
template <int Channels>
CUIMG_DEVICE Pixel<double, Channels> sum_over_block(Pixel<double, Channels> sums) {
    __shared__ Pixel<double, Channels> of_warps[WideAreaTuning::most_threads / warp_size];
    CUIMG_KEEP_ROLLED
    for (int distance = warp_size / 2; distance > 0; distance /= 2)
        add_to(sums, from_lane(sums, lane_index() ^ distance));
    __syncthreads();  // No thread is still reading the previous call's sums.
    if (lane_index() == 0) of_warps[threadIdx.x / warp_size] = sums;
    __syncthreads();
    Pixel<double, Channels> total{};
    CUIMG_KEEP_ROLLED
    for (u32 warp = 0; warp < blockDim.x / warp_size; ++warp) add_to(total, of_warps[warp]);
    return total;
}

// Four pixels from any address, loaded as aligned words. Neighbouring lanes are a slab apart, so a load
// costs the L1 cache as much for a byte as for a word.
template <class T, int Channels>
struct FourPixels {
    static constexpr int count = 4;
    static constexpr int word_count = count * size_of<T> * Channels / word_bytes;
    Words<word_count> words;

    CUIMG_DEVICE void load_from(const u8* address) { words = load_unaligned<Words<word_count>>(address); }

    CUIMG_DEVICE Pixel<float, Channels> operator[](int index) const {
        Pixel<float, Channels> pixel;
        CUIMG_UNROLL
        for (int c = 0; c < Channels; ++c) pixel[c] = unpack<As<float, T>>(words, index * Channels + c).value;
        return pixel;
    }
};

// Whether the words around a slab's 16 columns, from `x` on, all lie within the image's rows.
template <class Element>
CUIMG_DEVICE bool has_whole_words(const InputRows& image, int width, int x) {
    const s64 before = s64{x} * size_of<Element>;
    const s64 after = (s64{width} - x - Area::slab_columns) * size_of<Element>;
    if (image.aligned_to(word_bytes) && before % word_bytes == 0) return after >= 0;
    return before >= word_bytes - 1 && after >= word_bytes - 1;
}

// The same bits as Area::sum_of_slab.
template <class T, int Channels>
CUIMG_DEVICE Pixel<float, Channels> sum_of_slab_by_words(const WideAreaImages& images, const Area::Taps& x,
                                                         const Area::Taps& y, int left, int top) {
    using Element = Pixel<T, Channels>;
    if constexpr (size_of<T> < word_bytes && !is_float<T>) {
        if (has_whole_words<Element>(images.input, images.x.source, x.first + left)) {
            using Four = FourPixels<T, Channels>;
            const Area::SlabRows<Area::slab_rows> rows(y, top);
            Pixel<float, Channels> sums{};
            CUIMG_UNROLL_TWICE
            for (int group = 0; group < Area::slab_columns / Four::count; ++group) {
                const int first = left + group * Four::count;
                Four pixels[Area::slab_rows];
                CUIMG_UNROLL
                for (int j = 0; j < Area::slab_rows; ++j)
                    pixels[j].load_from(images.input.row(rows.at[j]) + sizeof(Element) * (x.first + first));
                CUIMG_UNROLL
                for (int i = 0; i < Four::count; ++i) {
                    const float weight = first + i < x.count ? x.weight(first + i) : 0;
                    rows.template add_column<T>(sums, weight, [&](int j) { return pixels[j][i]; });
                }
            }
            return sums;
        }
    }
    return Area::sum_of_slab<T, Channels, Area::slab_rows>(x, y, left, top,
                                                           Area::columns_of<Element>(images.input));
}

template <class Entry>
__global__ void __launch_bounds__(WideAreaTuning::most_threads)
    wide_area_kernel(const WideAreaGrid grid, const WideAreaImages images) {
    using T = typename Storage<typename Entry::Element>::Sample;
    constexpr int channels = Storage<typename Entry::Element>::samples;
    using Sums = Pixel<double, channels>;
    const auto thread = static_cast<int>(threadIdx.x);
    const bool has_one_part = grid.pass == WideAreaPass::sum_parts;
    const u32 blocks_per_cell = has_one_part ? grid.parts : 1;
    const u32 index = blockIdx.x / blocks_per_cell;
    const Cell cell = grid.cell(index);
    if (cell.outputs() == 0) return wait_for_previous_kernel();
    const Area::Taps x = Area::taps(images.x, cell.x);
    const Area::Taps y = Area::taps(images.y, cell.y);
    const Slabs slabs(x.count, y.count);
    wait_for_previous_kernel();

    Sums sums{};
    if (grid.pass == WideAreaPass::merge_parts) {
        sums = grid.sum_of_parts<channels>(index, thread);
    } else {
        CUIMG_KEEP_ROLLED
        for (auto part = static_cast<int>(blockIdx.x % blocks_per_cell); part < grid.parts; ++part) {
            const Sums of_part =
                sum_over_block(grid.sum_of_thread<channels>(slabs, part, thread, [&](int left, int top) {
                    return sum_of_slab_by_words<T, channels>(images, x, y, left, top);
                }));
            if (has_one_part) {
                if (thread == 0) static_cast<Sums*>(grid.part_sums)[blockIdx.x] = of_part;
                return;
            }
            if (grid.parts == 1 || part % grid.threads == thread) add_to(sums, of_part);
        }
    }
    if (grid.parts > 1) sums = sum_over_block(sums);

    // At most one of a cell's sides is longer than 1, as the other axis shrinks.
    for (u32 i = thread; i < cell.outputs(); i += grid.threads)
        images.write(cell.x + i % cell.width, cell.y + i / cell.width, Area::narrowed<T>(sums));
}

template <>
template <class Entry>
KernelAddress WideAreaEngine::address(int /*variant*/) {
    return CUIMG_KERNEL_ADDRESS(wide_area_kernel<Entry>);
}

}  // namespace cuimg::kernels
