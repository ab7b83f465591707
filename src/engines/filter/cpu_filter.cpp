// The CPU's one loop for filters. A thread goes down its rows a segment wide. It widens each input row, has
// the filter reduce it, keeps the window's rows in a ring, has the filter combine those, and narrows the
// results.
#include <algorithm>
#include <array>
#include <memory>

#include "src/engines/filter/engine.hpp"
#include "src/engines/shared/output_writer.hpp"
#include "src/runtime/threads.hpp"

namespace cuimg {
namespace {

using cpu::FilterNumber;
using cpu::Segment;
using kernels::s64;

// Asks the cache for a segment of an image, if the image has that row. Going down a segment wide, each row
// starts in another page, where the processor's own prefetching would start too late.
void prefetch_segment(const ConstImageView& image, s64 y, std::size_t x, std::size_t pixels) {
    if (y < 0 || y >= image.height()) return;
    const std::size_t bytes = pixel_bytes(image.format());
    cpu::prefetch(reinterpret_cast<std::uintptr_t>(rows_of(image).row(y)) + x * bytes, pixels * bytes);
}

// One thread's buffers. They are left uninitialised, so a small image touches little of them.
class Buffers {
public:
    // Each has room for `values` floats.
    Buffers(int count, std::size_t values)
        : lines_each_(kernels::divide_rounding_up(values * sizeof(float), sizeof(CacheLine))),
          lines_(new CacheLine[count * lines_each_]) {}

    void* operator[](int index) const { return &lines_[index * lines_each_]; }

private:
    struct alignas(64) CacheLine {
        std::byte bytes[64];
    };

    std::size_t lines_each_;
    std::unique_ptr<CacheLine[]> lines_;
};

class FilterThread {
public:
    explicit FilterThread(const FilterJob& job)
        : job_(job),
          input_(job.call.inputs[0].view),
          source_(window_source(input_, job.borders, {job.call.output_origin().x - job.window.width / 2, 0})),
          channels_(input_.format().channels),
          widened_(1, widened_values()),
          ring_(job.window.height, widened_values() * std::max(job.kernel.results_per_sample, 1)),
          results_(job.call.outputs.size(), widened_values() * sizeof(double) / sizeof(float)) {
        const Offset origin = job.call.output_origin();
        const ConstImageView under_output =
            input_.roi({origin.x, origin.y, job.call.output().width(), job.call.output().height()});
        for (int i = 0; i < job.call.outputs.size(); ++i) {
            const ImageView& output = job.call.outputs[i].view;
            writers_[i].open(rows_of(output), output.format(), job.call.selection(), rows_of(under_output));
        }
    }

    void filter(cpu::Share rows) {
        const auto width = static_cast<std::size_t>(job_.call.output().width());
        const int height = job_.window.height;
        for (std::size_t x = 0; x < width; x += cpu::segment_pixels) {
            Segment segment{rows.first, x, std::min(cpu::segment_pixels, width - x)};
            const s64 top = job_.call.output_origin().y - height / 2;
            std::array<void*, max_window> window{};
            for (int row = 0; row < height; ++row) window[row] = ring_[row];
            for (int row = 1; row < height; ++row) enter(top + segment.y + row - 1, segment, window[row]);
            for (; segment.y < rows.end; ++segment.y) {
                std::rotate(window.begin(), window.begin() + 1, window.begin() + height);
                const s64 bottom = top + static_cast<s64>(segment.y) + height - 1;
                prefetch_segment(input_, bottom + 1, job_.call.output_origin().x + x, segment.pixels);
                enter(bottom, segment, window[height - 1]);
                for (const auto& output : job_.call.outputs)
                    prefetch_segment(output.view, static_cast<s64>(segment.y) + 1, x, segment.pixels);
                write(segment, window.data());
            }
        }
    }

private:
    // Of a segment with its halo, and a block more.
    std::size_t widened_values() const {
        const auto pixels = std::min<std::size_t>(job_.call.output().width(), cpu::segment_pixels);
        return (pixels + job_.window.width) * channels_ + cpu::filter_block;
    }

    cpu::FilterSegment blocks_of(const Segment& segment) const {
        return {kernels::divide_rounding_up<std::size_t>(segment.pixels * channels_, cpu::filter_block),
                static_cast<std::size_t>(channels_)};
    }

    // Makes the input's row `y` into a row of the window.
    void enter(s64 y, const Segment& segment, void* row) {
        const cpu::FilterLoops& loops = job_.kernel.cpu_loops;
        void* widened = job_.kernel.results_per_sample == 0 ? row : widened_[0];
        loops.value == FilterNumber::int32 ? read(y, segment, static_cast<int*>(widened))
                                           : read(y, segment, static_cast<float*>(widened));
        loops.across(job_.filter, blocks_of(segment), widened, row);
    }

    // Widens what a segment's windows cover of row `y`, which may be outside the image.
    template <class Value>
    void read(s64 y, const Segment& segment, Value* values) const {
        const std::size_t pixels = segment.pixels + job_.window.width - 1;
        cpu::read_bordered(source_, static_cast<s64>(segment.x), y, pixels, values);
        // The last block reads past the segment's end.
        std::fill_n(values + pixels * channels_, cpu::filter_block, 0);
    }

    void write(const Segment& segment, const void* const* window) {
        const cpu::FilterLoops& loops = job_.kernel.cpu_loops;
        const std::array results{results_[0], results_[job_.call.outputs.size() - 1]};
        loops.down(job_.filter, blocks_of(segment), window, results.data());
        for (int i = 0; i < job_.call.outputs.size(); ++i) {
            const auto narrow = [&](const auto* values) {
                cpu::narrow_samples(values, sample_kind(job_.call.output().format().type),
                                    writers_[i].target(segment), segment.pixels * channels_);
            };
            loops.result == FilterNumber::float64 ? narrow(static_cast<double*>(results[i]))
                                                  : narrow(static_cast<float*>(results[i]));
            writers_[i].commit(segment);
        }
    }

    const FilterJob& job_;
    ConstImageView input_;
    kernels::WindowSource source_;
    int channels_;
    Buffers widened_;
    Buffers ring_;
    Buffers results_;
    std::array<cpu::OutputWriter, kernels::max_filter_outputs> writers_;
};

}  // namespace

void FilterJob::run_on_cpu() const {
    cpu::in_shares(call.output().height(), call.bytes() * window.height,
                   [&](cpu::Share rows) { FilterThread(*this).filter(rows); });
}

}  // namespace cuimg
