// The part of a filter's work on the CPU that does not depend on the filter: reading rows with their border,
// and writing results.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>

#include "kernels/layout/general_stencil_layout.hpp"
#include "src/cpu/output_writer.hpp"
#include "src/cpu/threads.hpp"

namespace cuimg::cpu {

class StencilRows {
public:
    // For one share of the output's rows.
    StencilRows(const kernels::GeneralStencilArguments& arguments, Format output_format, int outputs,
                Share share);

    const kernels::GeneralStencilArguments& arguments() const { return arguments_; }

    std::size_t channels() const { return arguments_.images.selection.channels; }

    // Goes down the rows in strips. It calls `slide(y, stretch)` for each row that enters the window, and
    // `write(stretch)` whenever the window is full.
    template <class Slide, class Write>
    void sweep(Slide slide, Write write) const {
        const auto width = static_cast<std::size_t>(arguments_.images.grid.width);
        const kernels::Reach reach = arguments_.window.y;
        for (std::size_t x = 0; x < width; x += stretch_pixels) {
            for (kernels::s64 y = first_row_ - reach.halo(); y < end_row_; ++y) {
                const StretchPlace stretch{static_cast<std::size_t>(y), x,
                                           std::min(stretch_pixels, width - x)};
                slide(y + reach.halo() - reach.before(), stretch);
                if (y >= first_row_) write(stretch);
            }
        }
    }

    // Widens the input that a stretch needs of row `y`, which may be outside the image. For u8, int and
    // float.
    template <class Value>
    void read(kernels::s64 y, const StretchPlace& stretch, Value* values) const;

    // Rounds, saturates and stores. For float and double.
    template <class Result>
    void write(int output, const StretchPlace& stretch, const Result* results);

    OutputWriter& writer(int output) { return writers_[output]; }

private:
    const kernels::GeneralStencilArguments& arguments_;
    kernels::s64 first_row_;
    kernels::s64 end_row_;
    std::array<OutputWriter, kernels::max_filter_outputs> writers_;
};

using StencilLoop = void (*)(const void* filter, StencilRows* rows);

}  // namespace cuimg::cpu
