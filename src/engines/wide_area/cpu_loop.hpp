// The CPU's loop for the wide area engine. It adds in the GPU's order, so that the sums round alike.
#pragma once

#include "kernels/engines/wide_area/layout.hpp"
#include "src/runtime/threads.hpp"

namespace cuimg::cpu {

// `blocks` are those that a launch of the grid's pass would have.
using WideAreaLoop = void (*)(const kernels::WideAreaImages* images, const kernels::WideAreaGrid* grid,
                              Share blocks);

// What sum_over_block() makes of each thread's `of_thread(thread)`.
template <int Channels, class OfThread>
kernels::Pixel<double, Channels> sum_over_threads(int threads, const OfThread& of_thread) {
    using kernels::warp_size;
    kernels::Pixel<double, Channels> total{};
    for (int first = 0; first < threads; first += warp_size) {
        kernels::Pixel<double, Channels> lanes[warp_size];
        for (int lane = 0; lane < warp_size; ++lane) lanes[lane] = of_thread(first + lane);
        for (int distance = warp_size / 2; distance > 0; distance /= 2) {
            for (int lane = 0; lane < distance; ++lane) add_to(lanes[lane], lanes[lane + distance]);
        }
        add_to(total, lanes[0]);
    }
    return total;
}

// The pass is whole_cells only if a cell has one part.
template <class Entry>
void wide_area_loop(const kernels::WideAreaImages* given, const kernels::WideAreaGrid* grid, Share blocks) {
    using kernels::Area;
    using kernels::WideAreaPass;
    using T = typename kernels::Storage<typename Entry::Element>::Sample;
    constexpr int channels = kernels::Storage<typename Entry::Element>::samples;
    using Sums = kernels::Pixel<double, channels>;
    const kernels::WideAreaImages images = *given;
    Sums* const part_sums = static_cast<Sums*>(grid->part_sums);
    const std::size_t blocks_per_cell = grid->pass == WideAreaPass::sum_parts ? grid->parts : 1;

    const auto sum_of_part = [&](const kernels::Cell& cell, int part) {
        const Area::Taps x = Area::taps(images.x, cell.x);
        const Area::Taps y = Area::taps(images.y, cell.y);
        const kernels::Slabs slabs(x.count, y.count);
        const auto sum_of_slab = [&](int left, int top) {
            return Area::sum_of_slab<T, channels, Area::slab_rows>(
                x, y, left, top, Area::columns_of<typename Entry::Element>(images.input));
        };
        return sum_over_threads<channels>(grid->threads, [&](int thread) {
            return grid->sum_of_thread<channels>(slabs, part, thread, sum_of_slab);
        });
    };
    const auto merged_parts = [&](std::size_t index) {
        return sum_over_threads<channels>(
            grid->threads, [&](int thread) { return grid->sum_of_parts<channels>(index, thread); });
    };

    for (std::size_t block = blocks.first; block < blocks.end; ++block) {
        const kernels::Cell cell = grid->cell(block / blocks_per_cell);
        if (cell.outputs() == 0) continue;
        const Sums sums = grid->pass == WideAreaPass::merge_parts
                              ? merged_parts(block)
                              : sum_of_part(cell, static_cast<int>(block % blocks_per_cell));
        if (grid->pass == WideAreaPass::sum_parts) {
            part_sums[block] = sums;
            continue;
        }
        const auto pixel = Area::narrowed<T>(sums);
        for (int y = cell.y; y < cell.y + cell.height; ++y) {
            for (int x = cell.x; x < cell.x + cell.width; ++x) images.write(x, y, pixel);
        }
    }
}

}  // namespace cuimg::cpu
