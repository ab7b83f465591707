// The CPU's large blurs in floats. They add their taps in the line engine's order, and so give its bits.
#include <vector>

#include "src/engines/filter/sample_block.hpp"
#include "src/engines/line/engine.hpp"
#include "src/engines/window/cpu_rect.hpp"
#include "src/engines/window/sample_loop.hpp"

namespace cuimg {
namespace {

using cpu::filter_block;
using kernels::fold_windows;
using kernels::LineAxis;
using FloatBlock = cpu::SampleBlock<float>;

// The rows of `taps` are readable, and `sums` is writable, up to a whole number of blocks.
void weigh_rows(const float* const* taps, const float* weights, int count, std::size_t samples, float* sums) {
    for (std::size_t i = 0; i < samples; i += filter_block) {
        FloatBlock sum{};
        for (int tap = 0; tap < count; ++tap)
            sum = multiply_add(weights[tap], FloatBlock::load(taps[tap] + i), sum);
        sum.store(sums + i);
    }
}

// Sums 16 neighbouring windows, for each sample of a block. The blocks are `offset` into the taps and the
// sums.
void sum_windows(const float* const* taps, int count, std::size_t offset, float* const* sums) {
    FloatBlock results[fold_windows];
    kernels::SummedLines::slide(
        LineAxis::down, [&](int tap) { return FloatBlock::load(taps[tap] + offset); }, count, results);
    for (int i = 0; i < fold_windows; ++i) results[i].store(sums[i] + offset);
}

// Sums along the rows, a block of rows at a time. Those are transposed, so that a block is one sample of
// each.
class RowSums {
public:
    explicit RowSums(const cpu::WindowRect& rect)
        : rect_(rect),
          pixels_(kernels::round_up<std::size_t>(rect.pixels(), fold_windows)),
          row_(rect.input_samples()),
          inputs_(pixels_ + rect.window().width - 1, rect.channels()),
          sums_(pixels_, rect.channels()) {}

    // Of the input rows from `first` on, into `rows`.
    void make(int first, float* const* rows) {
        const int count = std::min(filter_block, rect_.input_rows() - first);
        for (int y = 0; y < count; ++y) {
            rect_.read(first + y, row_.data());
            for (std::size_t i = 0; i < row_.size(); ++i) inputs_.values[i * filter_block + y] = row_[i];
        }
        for (std::size_t x = 0; x < pixels_; x += fold_windows) {
            for (std::size_t c = 0; c < rect_.channels(); ++c)
                cpu::vectorised<sum_windows>(&inputs_.pixels[x], rect_.window().width, c * filter_block,
                                             &sums_.pixels[x]);
        }
        for (std::size_t i = 0; i < rect_.samples(); ++i) {
            for (int y = 0; y < count; ++y) rows[y][i] = sums_.values[i * filter_block + y];
        }
    }

private:
    struct Transposed {
        std::vector<float> values;
        std::vector<float*> pixels;

        Transposed(std::size_t count, std::size_t channels)
            : values(count * channels * filter_block), pixels(count) {
            for (std::size_t x = 0; x < count; ++x) pixels[x] = &values[x * channels * filter_block];
        }
    };

    const cpu::WindowRect& rect_;
    std::size_t pixels_;
    std::vector<float> row_;
    Transposed inputs_;
    Transposed sums_;
};

template <class Filter>
void finish_row(cpu::WindowRect& rect, int row, const Filter& filter, float* sums) {
    cpu::map_samples([filter](float sum) { return filter.finish(sum); }, rect.samples(), sums, sums);
    rect.write(row, sums);
}

void sum_rect(cpu::WindowRect& rect, const kernels::SummedLines& filter) {
    const int height = rect.window().height;
    // An odd number of blocks spreads a column over the cache's sets.
    const std::size_t stride =
        (kernels::divide_rounding_up<std::size_t>(rect.samples(), filter_block) | 1) * filter_block;
    const int ring_rows = height + fold_windows + filter_block;
    std::vector<float> values((ring_rows + fold_windows) * stride);
    // It goes round twice, so that any run of the ring's rows is a run here.
    std::vector<float*> ring(2 * static_cast<std::size_t>(ring_rows));
    for (int i = 0; i < 2 * ring_rows; ++i) ring[i] = &values[i % ring_rows * stride];
    float* sums[fold_windows];
    for (int i = 0; i < fold_windows; ++i) sums[i] = &values[(ring_rows + i) * stride];

    RowSums row_sums(rect);
    for (int top = 0, made = 0; top < rect.rows(); top += fold_windows) {
        for (; made < std::min(top + fold_windows + height - 1, rect.input_rows()); made += filter_block)
            row_sums.make(made, &ring[made % ring_rows]);
        for (std::size_t i = 0; i < rect.samples(); i += filter_block)
            cpu::vectorised<sum_windows>(&ring[top % ring_rows], height, i, &sums[0]);
        for (int i = 0; i < std::min(fold_windows, rect.rows() - top); ++i)
            finish_row(rect, top + i, filter, sums[i]);
    }
}

void weigh_rect(cpu::WindowRect& rect, const kernels::WeightedLines& filter) {
    const Window window = rect.window();
    const auto samples = kernels::round_up<std::size_t>(rect.samples(), filter_block);
    std::vector<float> input(rect.input_samples() + filter_block);
    std::vector<float> sums(samples);
    std::vector<const float*> columns(window.width);
    for (int x = 0; x < window.width; ++x) columns[x] = &input[x * rect.channels()];
    const auto weigh = [&](LineAxis axis, const float* const* taps, int count, float* results) {
        cpu::vectorised<weigh_rows>(taps, &filter.weights[static_cast<int>(axis)][0], count, samples,
                                    results);
    };
    const auto enter = [&](int row, float* middle) {
        rect.read(row, input.data());
        weigh(LineAxis::across, columns.data(), window.width, middle);
    };
    cpu::slide_down<float>(rect, samples, enter, [&](int row, const float* const* rows) {
        weigh(LineAxis::down, rows, window.height, sums.data());
        finish_row(rect, row, filter, sums.data());
    });
}

}  // namespace

void run_lines_on_cpu(const WindowJob& job, const kernels::WeightedLines& filter) {
    cpu::for_each_rect(job, sizeof(float) * job.images.rows,
                       [&](cpu::WindowRect& rect) { weigh_rect(rect, filter); });
}

void run_lines_on_cpu(const WindowJob& job, const kernels::SummedLines& filter) {
    cpu::for_each_rect(job, sizeof(float) * (job.images.rows + 3 * filter_block),
                       [&](cpu::WindowRect& rect) { sum_rect(rect, filter); });
}

}  // namespace cuimg
