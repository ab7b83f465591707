#include "src/engines/window/cpu_rect.hpp"

#include <cstring>
#include <limits>

#include "src/runtime/threads.hpp"

namespace cuimg::cpu {
namespace {

using kernels::divide_rounding_up;
using kernels::s64;

struct RectTuning {
    static constexpr std::size_t held_bytes = 512 << 10;  // Half of a usual L2 cache.
    static constexpr s64 least_columns = 64;
    static constexpr s64 most_columns = 2048;
    static constexpr s64 most_rows = 1 << 20;
    static constexpr s64 row_overhead = 64;  // Starting a row costs as much as so many pixels.
    static constexpr s64 alignment = 16;
};

// Of the ways to give each thread a rectangle, the one that reads the least halo.
Size rect_size(const kernels::WindowImages& images, std::size_t held_bytes, int threads) {
    using Tuning = RectTuning;
    const s64 width = images.target.width;
    const s64 height = images.target.height;
    const s64 fitting = static_cast<s64>(Tuning::held_bytes / held_bytes) / images.source.channels;
    const s64 widest =
        std::clamp(fitting, std::max(Tuning::least_columns, s64{4} * images.columns), Tuning::most_columns);
    const s64 least_across = divide_rounding_up(width, widest);
    const auto share = [](s64 length, s64 parts) {
        return kernels::round_up(std::min(divide_rounding_up(length, parts), Tuning::most_rows),
                                 Tuning::alignment);
    };
    Size best;
    s64 least_work = std::numeric_limits<s64>::max();
    for (s64 across = least_across; across < least_across + threads; ++across) {
        for (const s64 down : {s64{threads}, divide_rounding_up<s64>(threads, across)}) {
            const s64 columns = share(width, across);
            const s64 rows = share(height, down);
            const s64 rects = divide_rounding_up(width, columns) * divide_rounding_up(height, rows);
            const s64 work = divide_rounding_up<s64>(rects, threads) *
                             (columns + images.columns + Tuning::row_overhead) * (rows + images.rows);
            if (work >= least_work) continue;
            least_work = work;
            best = {static_cast<int>(columns), static_cast<int>(rows)};
        }
    }
    return best;
}

}  // namespace

WindowRect::WindowRect(const WindowJob& job, Rect outputs) : images_(job.images), outputs_(outputs) {
    writer_.open(images_.target.rows, job.call.output().format(), images_.target.selection,
                 images_.target.under);
}

const kernels::u8* WindowRect::under(int row) const {
    return images_.target.under.row(outputs_.y + row) + outputs_.x * channels();
}

template <class WriteSegment>
void WindowRect::write_segments(int row, const WriteSegment& write_segment) {
    for (std::size_t x = 0; x < pixels(); x += segment_pixels) {
        const Segment segment{static_cast<std::size_t>(outputs_.y) + row, outputs_.x + x,
                              std::min(segment_pixels, pixels() - x)};
        write_segment(x * channels(), writer_.target(segment), segment.pixels * channels());
        writer_.commit(segment);
    }
}

void WindowRect::write(int row, const kernels::u8* bytes) {
    write_segments(row, [&](std::size_t first, void* target, std::size_t count) {
        std::memcpy(target, bytes + first, count);
    });
}

void WindowRect::write(int row, const float* results) {
    write_segments(row, [&](std::size_t first, void* target, std::size_t count) {
        narrow_samples(results + first, images_.target.kind, target, count);
    });
}

void for_each_rect(const WindowJob& job, std::size_t held_bytes,
                   const std::function<void(WindowRect&)>& filter) {
    constexpr std::size_t copies_of_work =
        16;  // The cheapest of these filters takes about as long as so many copies.
    const ImageView& output = job.call.output();
    const int threads = threads_for(copies_of_work * output.row_bytes() * output.height());
    const Size size = rect_size(job.images, held_bytes, threads);
    const s64 across = divide_rounding_up<s64>(output.width(), size.width);
    const s64 rects = across * divide_rounding_up<s64>(output.height(), size.height);
    const int workers = rects == 1 ? 1 : threads;
    on_threads(workers, [&](int worker) {
        for (s64 index = worker; index < rects; index += workers) {
            const auto x = static_cast<int>(index % across * size.width);
            const auto y = static_cast<int>(index / across * size.height);
            WindowRect rect(job, {x, y, std::min(size.width, output.width() - x),
                                  std::min(size.height, output.height() - y)});
            filter(rect);
        }
    });
}

}  // namespace cuimg::cpu
