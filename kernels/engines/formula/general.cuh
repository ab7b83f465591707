// The general formula kernel, for a formula that is too long to unroll over a lane's packet, or whose
// neighbours do not fit in a tile. A thread makes one pixel, and gathers its samples through the L1 cache.
#pragma once

#include "kernels/core/border.hpp"
#include "kernels/engines/formula/layout.hpp"
#include "kernels/engines/formula/operators.hpp"
#include "kernels/engines/shared/dependent_launch.cuh"

namespace cuimg::kernels {

// The columns or the rows around a thread's pixel, after the border rule.
template <int Reach>
struct NearLines {
    int lines[2 * Reach + 1];

    CUIMG_DEVICE NearLines(int own, int length, BorderRule rule) {
        CUIMG_UNROLL
        for (int offset = -Reach; offset <= Reach; ++offset)
            lines[Reach + offset] = static_cast<int>(border_index(s64{own} + offset, length, rule));
    }
    CUIMG_DEVICE int operator[](int offset) const { return lines[Reach + offset]; }
};

// One thread's pixel. The reaches are the largest of any of the formula's images.
template <int ColumnReach, int RowReach>
class FormulaPixel {
public:
    // See kernels/engines/formula/packets.cuh.
    template <class T, int Channels>
    struct Reader {
        const FormulaPixel& pixel;
        InputRows image;
        Borders borders;

        CUIMG_DEVICE float at(int dx, int dy, int channel) const {
            const int x = pixel.columns_[dx];
            const int y = pixel.rows_[dy];
            if ((dx != 0 && x == outside) || (dy != 0 && y == outside)) return borders.value(channel);
            return widen<float>(reinterpret_cast<const Pixel<T, Channels>*>(image.row(y))[x][channel]);
        }
    };

    CUIMG_DEVICE FormulaPixel(const FormulaArguments& arguments, const Run& run, BorderRule rule)
        : arguments_(arguments),
          columns_(static_cast<int>(run.first_element + threadIdx.x),
                   static_cast<int>(arguments.grid.row_elements), rule),
          rows_(static_cast<int>(run.y), arguments.height, rule) {}

    CUIMG_DEVICE PixelPlace place() const {
        return {arguments_.origin.x + columns_[0], arguments_.origin.y + rows_[0]};
    }

    template <class T, int Channels>
    CUIMG_DEVICE Reader<T, Channels> reader(int input, const Borders& borders = {}) const {
        return {*this, arguments_.inputs[input], borders};
    }

    template <class T, int Channels>
    CUIMG_DEVICE Pixel<T, Channels> load(int input) const {
        return reinterpret_cast<const Pixel<T, Channels>*>(
            arguments_.inputs[input].row(rows_[0]))[columns_[0]];
    }

    template <class T, int Channels>
    CUIMG_DEVICE void store(const Pixel<T, Channels>& pixel) const {
        reinterpret_cast<Pixel<T, Channels>*>(arguments_.output.row(rows_[0]))[columns_[0]] = pixel;
    }

private:
    const FormulaArguments& arguments_;
    NearLines<ColumnReach> columns_;
    NearLines<RowReach> rows_;
};

template <class T, int Channels>
CUIMG_DEVICE Pixel<T, Channels> result_pixel(const Pixel<float, Channels>& values) {
    Pixel<T, Channels> pixel;
    CUIMG_UNROLL
    for (int c = 0; c < Channels; ++c)
        pixel[c] = Conversion<ResultSample<T>>::store(result_sample<T>(values[c]));
    return pixel;
}

// `compute(pixel)` gives the thread's result.
template <int ColumnReach, int RowReach, class Compute>
CUIMG_DEVICE void run_general_formula(const FormulaArguments& arguments, BorderRule rule,
                                      const Compute& compute) {
    const Run run = locate_run(arguments.grid, blockIdx.x, formula_warps * warp_size);
    wait_for_previous_kernel();
    if (static_cast<int>(threadIdx.x) >= run.elements) return;
    const FormulaPixel<ColumnReach, RowReach> pixel(arguments, run, rule);
    pixel.store(compute(pixel));
}

}  // namespace cuimg::kernels
