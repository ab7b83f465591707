// The CPU's erosion and dilation by a large rectangle. Along a row it doubles the span of its extremes until
// two cover the window. Down the columns it uses van Herk's method, at three operations a sample for any
// height.
#include <utility>
#include <vector>

#include "src/engines/rectangle/engine.hpp"
#include "src/engines/window/cpu_extremes.hpp"
#include "src/engines/window/cpu_rect.hpp"

namespace cuimg {
namespace {

template <class Which, class Value>
class RectangleRows {
public:
    explicit RectangleRows(cpu::WindowRect& rect)
        : rect_(rect),
          samples_(rect.samples()),
          input_(rect.input_samples()),
          spans_(2 * rect.input_samples()),
          rows_((rect.window().height + 2) * samples_) {}

    // The rows go in *groups* of the window's height, so a window is the tail of one group and the head of
    // the next.
    void run() {
        const int height = rect_.window().height;
        Value* const head = slot(height);
        Value* const result = slot(height + 1);
        for (int i = 0; i < height; ++i) filter_row(i, slot(i));
        for (int first = 0; first < rect_.rows(); first += height) {
            make_tails(height);
            rect_.write(first, slot(0));
            for (int i = 0; i < height && first + i + 1 < rect_.rows(); ++i) {
                filter_row(first + height + i, slot(i));
                if (i + 1 == height) break;
                keep(samples_, head, i == 0 ? slot(i) : head, slot(i));
                keep(samples_, result, slot(i + 1), head);
                rect_.write(first + i + 1, result);
            }
        }
    }

private:
    static constexpr auto keep = cpu::keep_extremes<Which, Value>;

    Value* slot(int index) { return &rows_[index * samples_]; }

    // Replaces each of a group's rows with the extremes from it to the group's end.
    void make_tails(int height) {
        for (int i = height - 2; i >= 0; --i) keep(samples_, slot(i), slot(i), slot(i + 1));
    }

    void filter_row(int row, Value* extremes) {
        rect_.read(row, input_.data());
        const std::size_t channels = rect_.channels();
        const std::size_t width = rect_.window().width;
        const Value* spans = input_.data();
        Value* next = spans_.data();
        Value* spare = next + input_.size();
        std::size_t span = 1;
        for (; 2 * span < width; span *= 2) {
            keep(input_.size() - (2 * span - 1) * channels, next, spans, spans + span * channels);
            spans = next;
            std::swap(next, spare);
        }
        keep(samples_, extremes, spans, spans + (width - span) * channels);
    }

    cpu::WindowRect& rect_;
    std::size_t samples_;
    std::vector<Value> input_;
    std::vector<Value> spans_;
    std::vector<Value> rows_;
};

}  // namespace

template <class Which>
void run_rectangle_on_cpu(const WindowJob& job) {
    cpu::with_byte_or_float(job, [&](auto value) {
        cpu::for_each_rect(job, sizeof value * job.images.rows,
                           [](cpu::WindowRect& rect) { RectangleRows<Which, decltype(value)>(rect).run(); });
    });
}
template void run_rectangle_on_cpu<kernels::Keeps::Least>(const WindowJob&);
template void run_rectangle_on_cpu<kernels::Keeps::Greatest>(const WindowJob&);

}  // namespace cuimg
