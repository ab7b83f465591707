// The CPU's erosion and dilation by a shape. Its look-ups go in the shape engine's order, so that of 0 and -0
// the same wins.
#include <limits>
#include <vector>

#include "src/engines/shape/engine.hpp"
#include "src/engines/window/cpu_extremes.hpp"
#include "src/engines/window/cpu_rect.hpp"

namespace cuimg {
namespace {

constexpr int rows_per_shape_table = 64;

struct ShapeTap {
    std::size_t sample;
    int row;
};

std::vector<ShapeTap> taps_of_level(const cpu::WindowRect& rect, const kernels::ShapeLookUps& shape,
                                    int level) {
    std::vector<ShapeTap> taps;
    for (int x = 0; x < rect.window().width; ++x) {
        for (int y = 0; y < rect.window().height; ++y) {
            if ((shape.rows[level][x] >> y & 1) != 0) taps.push_back({x * rect.channels(), y});
        }
    }
    return taps;
}

template <class Which, class Value>
void filter_by_shape(cpu::WindowRect& rect, const kernels::ShapeLookUps& shape) {
    using Limits = std::numeric_limits<Value>;
    constexpr auto keep = cpu::keep_extremes<Which, Value>;
    constexpr Value losing_byte = kernels::KeptExtreme<Which>::is_least ? Limits::max() : 0;
    const std::size_t inputs = rect.input_samples();
    const std::size_t samples = rect.samples();
    const int halo = rect.window().height - 1;
    const int most_rows = std::min(rows_per_shape_table, rect.rows());
    std::vector<Value> table((most_rows + halo) * inputs);
    std::vector<Value> results;
    for (int top = 0; top < rect.rows(); top += most_rows) {
        const int rows = std::min(most_rows, rect.rows() - top);
        for (int y = 0; y < rows + halo; ++y) rect.read(top + y, &table[y * inputs]);
        results.assign(rows * samples, Limits::has_quiet_NaN ? Limits::quiet_NaN() : losing_byte);
        for (int level = 0; level < shape.levels; ++level) {
            const int span = 1 << level;
            for (int y = 0; level > 0 && y + span <= rows + halo; ++y)
                keep(inputs, &table[y * inputs], &table[y * inputs], &table[(y + span / 2) * inputs]);
            const std::vector<ShapeTap> taps = taps_of_level(rect, shape, level);
            for (int y = 0; y < rows; ++y) {
                for (const ShapeTap& tap : taps)
                    keep(samples, &results[y * samples], &results[y * samples],
                         &table[(y + tap.row) * inputs + tap.sample]);
            }
        }
        for (int y = 0; y < rows; ++y) rect.write(top + y, &results[y * samples]);
    }
}

}  // namespace

template <class Which>
void run_shape_on_cpu(const WindowJob& job, const kernels::ShapeLookUps& shape) {
    cpu::with_byte_or_float(job, [&](auto value) {
        cpu::for_each_rect(
            job, sizeof value * (2 * rows_per_shape_table + job.images.rows),
            [&](cpu::WindowRect& rect) { filter_by_shape<Which, decltype(value)>(rect, shape); });
    });
}
template void run_shape_on_cpu<kernels::Keeps::Least>(const WindowJob&, const kernels::ShapeLookUps&);
template void run_shape_on_cpu<kernels::Keeps::Greatest>(const WindowJob&, const kernels::ShapeLookUps&);

}  // namespace cuimg
