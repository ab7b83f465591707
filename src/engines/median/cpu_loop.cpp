// The CPU's medians, by the GPU's two methods.
#include <array>
#include <vector>

#include "src/engines/median/engine.hpp"
#include "src/engines/window/cpu_rect.hpp"
#include "src/runtime/instruction_set.hpp"

namespace cuimg {
namespace {

// A row of the ring holds, for each rank, that rank of every window's taps in the row.
template <class Network>
struct NetworkLoops {
    using Value = typename Network::Value;
    static constexpr int side = Network::size;
    using Key = std::conditional_t<std::is_same_v<Network, kernels::MedianOfNumbers<side>>, int, Value>;
    using Rows = std::array<const Key*, side>;

    static void sort(const Value* input, std::size_t channels, std::size_t samples, Key* ranks) {
        CUIMG_INDEPENDENT_ITERATIONS
        for (std::size_t i = 0; i < samples; ++i) {
            const auto sorted = Network{}.across([&](int x) { return input[i + x * channels]; });
            CUIMG_UNROLL_ON_CPU_TOO
            for (int rank = 0; rank < side; ++rank) ranks[rank * samples + i] = sorted.ranks[rank];
        }
    }

    static void select(const Rows rows, std::size_t samples, Value* medians) {
        CUIMG_INDEPENDENT_ITERATIONS
        for (std::size_t i = 0; i < samples; ++i) {
            medians[i] = Network{}.down([&](int y) {
                kernels::Sorted<Key, side> sorted;
                CUIMG_UNROLL_ON_CPU_TOO
                for (int rank = 0; rank < side; ++rank) sorted.ranks[rank] = rows[y][rank * samples + i];
                return sorted;
            });
        }
    }

    static void run(cpu::WindowRect& rect) {
        const std::size_t samples = rect.samples();
        std::vector<Value> values(rect.input_samples());
        const auto enter = [&](int row, Key* ranks) {
            rect.read(row, values.data());
            cpu::vectorised<sort>(values.data(), rect.channels(), samples, ranks);
        };
        cpu::slide_down<Key>(rect, side * samples, enter, [&](int row, const Key* const* ring) {
            Rows rows{};
            std::copy_n(ring, side, rows.begin());
            cpu::vectorised<select>(rows, samples, values.data());
            rect.write(row, values.data());
        });
    }
};

// The histogram slides along one channel of a row. `first` is that channel, and `step` their number.
void count_medians(const kernels::u8* const* rows, int side, std::size_t first, std::size_t step,
                   std::size_t samples, kernels::u8* medians) {
    std::array<int, kernels::ByHistogram::bins> counts{};
    kernels::ByHistogram search;
    const auto count_column = [&](std::size_t sample, int change) {
        int below = 0;
        for (int y = 0; y < side; ++y) {
            const int value = rows[y][sample];
            counts[value] += change;
            below += value < search.median ? 1 : 0;
        }
        search.below += below * change;
    };
    for (int x = 0; x < side - 1; ++x) count_column(first + x * step, 1);
    for (std::size_t i = first; i < samples; i += step) {
        count_column(i + (side - 1) * step, 1);
        medians[i] =
            static_cast<kernels::u8>(search.find(side * side / 2, [&](int value) { return counts[value]; }));
        count_column(i, -1);
    }
}

void count_rect(cpu::WindowRect& rect) {
    using kernels::u8;
    std::vector<u8> medians(rect.samples());
    const auto enter = [&](int row, u8* bytes) { rect.read(row, bytes); };
    cpu::slide_down<u8>(rect, rect.input_samples(), enter, [&](int row, const u8* const* rows) {
        for (std::size_t c = 0; c < rect.channels(); ++c)
            count_medians(rows, rect.window().width, c, rect.channels(), rect.samples(), medians.data());
        rect.write(row, medians.data());
    });
}

}  // namespace

void run_median_on_cpu(const WindowJob& job) {
    const int side = job.images.columns;
    if (side > max_network_side) return cpu::for_each_rect(job, side, count_rect);
    cpu::with_byte_or_float(job, [&](auto value) {
        with_network<decltype(value)>(job, [&](auto network) {
            cpu::for_each_rect(job, sizeof value * side * side, NetworkLoops<decltype(network)>::run);
        });
    });
}

}  // namespace cuimg
