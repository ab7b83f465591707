// How the wide area engine divides its work. It serves an area resize whose output pixels each cover so many
// source pixels that one thread for each would be slow.
//
// A *cell* is an output pixel, or several with the same taps. Its source pixels are cut into the slabs
// that Area sums in float. A block takes one *part* of a cell: each thread adds up some slabs in double, and
// then the threads' sums are added in a tree. The order depends only on the sizes, and the CPU follows it.
#pragma once

#include "kernels/engines/shared/run.hpp"
#include "kernels/functors/parts/interpolation.hpp"

namespace cuimg::kernels {

struct WideAreaTuning {
    static constexpr int least_slabs = 12;  // In a cell. With fewer, most of a warp would idle.
    static constexpr int most_threads = 256;
    // Parts cost a second launch. So a cell is cut only if it is large, and the cells are too few to fill a
    // GPU.
    static constexpr int most_slabs_uncut = 4 * most_threads;
    static constexpr int enough_cells = 256;
    static constexpr int wanted_blocks = 1024;
};

// The cells along one axis. If it grows more than twice, the outputs that lie wholly in one source pixel are
// one cell, and the output that straddles two pixels is the next. From 2 pixels to 7, the cells are outputs 0
// to 2, output 3, and outputs 4 to 6. Where no output straddles, that cell is empty.
struct CellAxis {
    int source;
    int target;

    CUIMG_FN bool merges_outputs() const { return target / 2 > source; }
    CUIMG_FN int cells() const { return merges_outputs() ? 2 * source - 1 : target; }

    // The cell that has this output, or the one before it.
    CUIMG_FN int cell_near(int output) const {
        return merges_outputs() ? static_cast<int>(2 * (s64{output} * source / target)) : output;
    }

    // The cell's first output. Its last is the one before the next cell's first.
    CUIMG_FN int start(int cell) const {
        if (!merges_outputs()) return cell;
        const s64 edge = s64{(cell + 1) / 2} * target;
        return static_cast<int>(cell % 2 == 0 ? divide_rounding_up<s64>(edge, source) : edge / source);
    }
};

// A rectangle of outputs with the same value.
struct Cell {
    int x;
    int y;
    int width;
    int height;

    CUIMG_FN u64 outputs() const { return static_cast<u64>(width) * height; }
};

// A cell's slabs, row by row.
struct Slabs {
    u32 per_row;
    u64 count;

    CUIMG_FN Slabs(int columns, int rows)
        : per_row(divide_rounding_up<u32>(columns, Area::slab_columns)),
          count(u64{per_row} * divide_rounding_up<u32>(rows, Area::slab_rows)) {}

    // Both count from the cell's first tap.
    CUIMG_FN int left(u64 slab) const { return static_cast<int>(slab % per_row) * Area::slab_columns; }
    CUIMG_FN int top(u64 slab) const { return static_cast<int>(slab / per_row) * Area::slab_rows; }
};

// The rows are those of whole images, of which a strip has only some.
struct WideAreaImages : ResizedAxes {
    InputRows input;
    OutputRows output;

    template <class Element>
    CUIMG_FN void write(int column, int row, const Element& pixel) const {
        reinterpret_cast<Element*>(output.row(row))[column] = pixel;
    }
};

// What one launch does.
enum class WideAreaPass {
    whole_cells,  // A block takes all the parts of its cell in turn. It needs no memory.
    sum_parts,    // A block takes one part, and leaves its sum in `part_sums`.
    merge_parts,  // A block adds up its cell's `part_sums`.
};

struct WideAreaGrid {
    CellAxis x;
    CellAxis y;
    int threads;
    int parts;  // Of each cell. Part p has the slabs from p * threads on, again every parts * threads.
    WideAreaPass pass;
    void* part_sums;  // A Pixel<double, Channels> for each part of each cell.

    // The output's rows that are to be written, and the rows of cells that hold them.
    int first_row = 0;
    int end_row = y.target;
    int first_cell_row = 0;
    int end_cell_row = y.cells();

    CUIMG_FN static u64 typical_slabs(CellAxis x, CellAxis y) {
        return Slabs((x.source - 1) / x.target + 1, (y.source - 1) / y.target + 1).count;
    }

    CUIMG_FN static bool suits(CellAxis x, CellAxis y) {
        constexpr s64 most_blocks = highest<s32>;  // CUDA's limit.
        return typical_slabs(x, y) >= WideAreaTuning::least_slabs &&
               s64{x.cells()} * y.cells() <= most_blocks;
    }

    CUIMG_FN static WideAreaGrid of(CellAxis x, CellAxis y) {
        using Tuning = WideAreaTuning;
        const u64 slabs = typical_slabs(x, y);
        const u64 threads = lesser<u64>(round_up<u64>(slabs, warp_size), Tuning::most_threads);
        WideAreaGrid grid{x, y, static_cast<int>(threads), 1, WideAreaPass::whole_cells, nullptr};
        if (slabs > Tuning::most_slabs_uncut && grid.cells() < Tuning::enough_cells) {
            grid.parts = static_cast<int>(
                lesser(divide_rounding_up(slabs, threads), Tuning::wanted_blocks / grid.cells()));
        }
        return grid;
    }

    // For a strip. Its sums have the order, and so the bits, of the whole image's.
    CUIMG_FN WideAreaGrid of_rows(int first, int end) const {
        WideAreaGrid strip = *this;
        strip.first_row = first;
        strip.end_row = end;
        strip.first_cell_row = y.cell_near(first);
        strip.end_cell_row = y.merges_outputs() ? lesser(y.cell_near(end - 1) + 2, y.cells()) : end;
        return strip;
    }

    CUIMG_FN u64 cells() const { return static_cast<u64>(x.cells()) * (end_cell_row - first_cell_row); }

    CUIMG_FN Cell cell(u64 index) const {
        const auto column = static_cast<int>(index % x.cells());
        const auto row = first_cell_row + static_cast<int>(index / x.cells());
        const int left = x.start(column);
        const int top = greater(y.start(row), first_row);
        return {left, top, x.start(column + 1) - left, greater(lesser(y.start(row + 1), end_row) - top, 0)};
    }

    // One thread's sum for one part. `sum_of_slab(left, top)` gives a slab's.
    template <int Channels, class SumOfSlab>
    CUIMG_FN Pixel<double, Channels> sum_of_thread(const Slabs& slabs, int part, int thread,
                                                   const SumOfSlab& sum_of_slab) const {
        Pixel<double, Channels> sums{};
        CUIMG_KEEP_ROLLED
        for (u64 slab = part * threads + thread; slab < slabs.count;
             slab += static_cast<u64>(parts) * threads)
            add_to(sums, sum_of_slab(slabs.left(slab), slabs.top(slab)));
        return sums;
    }

    // One thread's sum in the pass merge_parts. The parts are dealt out to the threads as slabs are.
    template <int Channels>
    CUIMG_FN Pixel<double, Channels> sum_of_parts(u64 cell_index, int thread) const {
        const auto* of_cell = static_cast<const Pixel<double, Channels>*>(part_sums) + cell_index * parts;
        Pixel<double, Channels> sums{};
        for (int part = thread; part < parts; part += threads) add_to(sums, of_cell[part]);
        return sums;
    }
};

}  // namespace cuimg::kernels
