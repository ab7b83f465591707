// How the CPU runs a window engine's filter. A thread takes a rectangle of the output, and goes down it a row
// at a time.
#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <vector>

#include "src/engines/shared/output_writer.hpp"
#include "src/engines/window/job.hpp"

namespace cuimg::cpu {

// Its rows count from its own top. Input row 0 is the top of the windows of output row 0.
class WindowRect {
public:
    WindowRect(const WindowJob& job, Rect outputs);

    Window window() const { return {images_.columns, images_.rows}; }
    std::size_t channels() const { return images_.source.channels; }
    int rows() const { return outputs_.height; }
    int input_rows() const { return rows() + images_.rows - 1; }

    // These four are of one row.
    std::size_t pixels() const { return outputs_.width; }
    std::size_t samples() const { return pixels() * channels(); }
    std::size_t input_pixels() const { return pixels() + images_.columns - 1; }
    std::size_t input_samples() const { return input_pixels() * channels(); }

    // An input row, with its border.
    template <class Value>
    void read(int row, Value* values) const {
        read(images_.source, row, values);
    }
    template <class Value>
    void read(const kernels::WindowSource& source, int row, Value* values) const {
        read_bordered(source, outputs_.x, kernels::s64{outputs_.y} + row, input_pixels(), values);
    }

    // The bytes of the source that are under an output row.
    const kernels::u8* under(int row) const;

    // An output row, with the mask and the alpha option. Floats are rounded and saturated.
    void write(int row, const kernels::u8* bytes);
    void write(int row, const float* results);

private:
    template <class WriteSegment>
    void write_segments(int row, const WriteSegment& write_segment);

    const kernels::WindowImages& images_;
    Rect outputs_;
    OutputWriter writer_;
};

// Shares the output among the threads. Every rectangle starts at multiples of 16. `held_bytes` is about what
// `filter` keeps for each sample of a row, and the rectangles are so narrow that this stays in the cache.
void for_each_rect(const WindowJob& job, std::size_t held_bytes,
                   const std::function<void(WindowRect&)>& filter);

// For a filter that only compares: calls `visit` with a value of the type to work in.
template <class Visit>
void with_byte_or_float(const WindowJob& job, const Visit& visit) {
    job.images.source.kind == kernels::SampleKind::unsigned_8 ? visit(kernels::u8{}) : visit(float{});
}

// Keeps the window's rows in a ring, as `row_values` values each. `enter(input_row, values)` fills one, and
// `make(output_row, rows)` gets them all, from the top.
template <class Value, class Enter, class Make>
void slide_down(const WindowRect& rect, std::size_t row_values, const Enter& enter, const Make& make) {
    const int height = rect.window().height;
    std::vector<Value> ring(height * row_values);
    std::vector<Value*> rows(height);
    for (int i = 0; i < height; ++i) rows[i] = &ring[i * row_values];
    for (int row = 0; row < rect.input_rows(); ++row) {
        std::rotate(rows.begin(), rows.begin() + 1, rows.end());
        enter(row, rows.back());
        if (row >= height - 1) make(row - height + 1, static_cast<const Value* const*>(rows.data()));
    }
}

}  // namespace cuimg::cpu
