// Canny's candidates on the CPU. A thread keeps three rows of gradients.
#pragma once

#include <algorithm>
#include <array>
#include <vector>

#include "kernels/engines/canny/layout.hpp"
#include "src/runtime/instruction_set.hpp"
#include "src/runtime/threads.hpp"

namespace cuimg::cpu {

template <class Rule>
class CannyRows {
    using Number = typename Rule::Number;
    using Sample = typename Rule::Sample;
    using Sum = kernels::Wide<Sample>;
    static constexpr int margin = kernels::ApertureWeights::most_radius;

public:
    CannyRows(const kernels::CannyArguments& arguments, const Rule& rule)
        : arguments_(arguments), rule_(rule) {
        const auto padded = static_cast<std::size_t>(arguments.grid.width) + 2;
        rows_.fill({std::vector<Number>(padded), std::vector<Number>(padded), std::vector<Number>(padded)});
        if (Rule::source == kernels::GradientSource::any_aperture)
            smoothed_ = differenced_ = std::vector<Sum>(padded + 2 * margin);
    }

    // Writes 1 for a candidate, 2 for a strong one, and otherwise 0.
    static void mark(CannyRows* self, Share rows, kernels::OutputRows output) {
        for (auto y = static_cast<int>(rows.first) - 1; y <= static_cast<int>(rows.end); ++y) {
            std::rotate(self->rows_.begin(), self->rows_.begin() + 1, self->rows_.end());
            self->make_last_row(y);
            if (y > static_cast<int>(rows.first)) self->mark_middle_row(output.row(y - 1));
        }
    }

private:
    // Each has one more element on either side of the image's columns.
    struct Row {
        std::vector<Number> dx;
        std::vector<Number> dy;
        std::vector<Number> magnitudes;
    };

    void make_last_row(int y) {
        const int width = arguments_.grid.width;
        Number* const dx = rows_[2].dx.data() + 1;
        Number* const dy = rows_[2].dy.data() + 1;
        Number* const magnitudes = rows_[2].magnitudes.data() + 1;
        if (y < 0 || y >= arguments_.grid.height) return std::fill(magnitudes, magnitudes + width, 0);
        if constexpr (Rule::source == kernels::GradientSource::sobel3) {
            sobel3(y, dx, dy);
        } else if constexpr (Rule::source == kernels::GradientSource::any_aperture) {
            apply_aperture(y, dx, dy);
        } else {
            std::copy_n(input_row(0, y), width, dx);
            std::copy_n(input_row(1, y), width, dy);
        }
        CUIMG_INDEPENDENT_ITERATIONS
        for (int x = 0; x < width; ++x) magnitudes[x] = Rule::magnitude(dx[x], dy[x]);
    }

    const Sample* input_row(int input, int y) const {
        return reinterpret_cast<const Sample*>(
            arguments_.inputs[input].row(std::clamp(y, 0, arguments_.grid.height - 1)));
    }

    void apply_aperture(int y, Number* dx, Number* dy) {
        const int width = arguments_.grid.width;
        const kernels::ApertureWeights weights = arguments_.aperture;
        std::array<const Sample*, 2 * margin + 1> rows{};
        for (int i = -margin; i <= margin; ++i) rows[margin + i] = input_row(0, y + i);
        Sum* const smoothed = smoothed_.data() + margin;
        Sum* const differenced = differenced_.data() + margin;
        CUIMG_INDEPENDENT_ITERATIONS
        for (int x = 0; x < width; ++x) {
            const auto down = [&](int i) -> Sum { return rows[margin + i][x]; };
            smoothed[x] = weights.smoothed(down);
            differenced[x] = weights.differenced(down);
        }
        for (Sum* const sums : {smoothed, differenced}) {
            std::fill_n(sums - margin, margin, sums[0]);
            std::fill_n(sums + width, margin, sums[width - 1]);
        }
        CUIMG_INDEPENDENT_ITERATIONS
        for (int x = 0; x < width; ++x) {
            dx[x] = weights.differenced([&](int i) { return smoothed[x + i]; });
            dy[x] = weights.smoothed([&](int i) { return differenced[x + i]; });
        }
    }

    void sobel3(int y, Number* dx, Number* dy) const {
        const int last = arguments_.grid.width - 1;
        const Sample* const above = input_row(0, y - 1);
        const Sample* const own = input_row(0, y);
        const Sample* const below = input_row(0, y + 1);
        const auto at = [&](int left, int x, int right) {
            const int falling = below[right] - above[left];
            const int rising = above[right] - below[left];
            dx[x] = static_cast<kernels::s16>(falling + rising + 2 * (own[right] - own[left]));
            dy[x] = static_cast<kernels::s16>(falling - rising + 2 * (below[x] - above[x]));
        };
        at(0, 0, std::min(1, last));
        CUIMG_INDEPENDENT_ITERATIONS
        for (int x = 1; x < last; ++x) at(x - 1, x, x + 1);
        at(std::max(last - 1, 0), last, last);
    }

    void mark_middle_row(kernels::u8* marks) const {
        const Rule rule = rule_;
        const int width = arguments_.grid.width;
        const Number* const dx = rows_[1].dx.data() + 1;
        const Number* const dy = rows_[1].dy.data() + 1;
        const Number* const above = rows_[0].magnitudes.data();
        const Number* const own = rows_[1].magnitudes.data();
        const Number* const below = rows_[2].magnitudes.data();
        CUIMG_INDEPENDENT_ITERATIONS
        for (int x = 0; x < width; ++x) {
            // Loading all nine first lets the compiler vectorise the choice among them.
            const Number near[]{above[x],   above[x + 1], above[x + 2], own[x],      own[x + 1],
                                own[x + 2], below[x],     below[x + 1], below[x + 2]};
            const auto around = [&](int right, int down) { return near[4 + 3 * down + right]; };
            const int mark = rule.is_strong(around(0, 0)) ? 2 : 1;
            marks[x] = static_cast<kernels::u8>(rule.is_candidate(dx[x], dy[x], around) ? mark : 0);
        }
    }

    const kernels::CannyArguments& arguments_;
    Rule rule_;
    std::array<Row, 3> rows_;
    // For any aperture: a row after the pass down the columns, with a margin on either side.
    std::vector<Sum> smoothed_;
    std::vector<Sum> differenced_;
};

}  // namespace cuimg::cpu
