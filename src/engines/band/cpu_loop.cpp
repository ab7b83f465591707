// The CPU's blurs of bytes, with the band engine's integer arithmetic.
#include <array>
#include <functional>
#include <vector>

#include "src/engines/band/engine.hpp"
#include "src/engines/filter/sample_block.hpp"
#include "src/engines/window/cpu_rect.hpp"
#include "src/engines/window/sample_loop.hpp"

namespace cuimg {
namespace {

using kernels::u16;
using kernels::u32;
using kernels::u8;

// Weighted sums of some rows, which are readable up to a whole number of blocks. Mirrored taps share a
// weight.
struct SymmetricSum {
    const int* const* taps;
    const u16* weights;
    int count;
    int dropped_bits;  // Of each weight.

    static void loop(const SymmetricSum sum, std::size_t first, std::size_t samples, int* sums) {
        using Block = cpu::SampleBlock<int>;
        const int centre = sum.count / 2;
        for (std::size_t i = 0; i < samples; i += cpu::filter_block) {
            const auto tap = [&](int index) { return Block::load(sum.taps[index] + first + i); };
            const auto weight = [&](int index) { return sum.weights[index] >> sum.dropped_bits; };
            Block total = multiply_add(weight(centre), tap(centre), Block{});
            for (int j = 0; j < centre; ++j)
                total =
                    multiply_add(weight(j), tap(j).combined(tap(sum.count - 1 - j), std::plus<>()), total);
            total.store(sums + i);
        }
    }

    // Of the samples from `first` on.
    void store(std::size_t first, std::size_t samples, int* sums) const {
        cpu::vectorised<loop>(*this, first, samples, sums);
    }
};

// `finish(row, bytes)` gets each row of the blur.
template <class Finish>
void blur_rect(const cpu::WindowRect& rect, const kernels::ByteGaussian& gaussian, const Finish& finish) {
    const Window window = rect.window();
    const auto samples = kernels::round_up<std::size_t>(rect.samples(), cpu::filter_block);
    std::vector<int> input(rect.input_samples() + cpu::filter_block);
    std::vector<int> sums(2 * samples);
    std::vector<u8> bytes(samples);
    std::vector<const int*> columns(window.width);
    for (int x = 0; x < window.width; ++x) columns[x] = &input[x * rect.channels()];

    // A row of the ring has the middle samples' high bytes, and then their low bytes.
    const auto enter = [&](int row, int* middle) {
        rect.read(row, input.data());
        SymmetricSum{columns.data(), gaussian.across.weights, window.width, 0}.store(0, samples, sums.data());
        cpu::map_samples([gaussian](int sum) { return gaussian.middle_on_top(sum) >> 24; }, samples, middle,
                         sums.data());
        cpu::map_samples([gaussian](int sum) { return gaussian.middle_on_top(sum) >> 16 & 0xFF; }, samples,
                         middle + samples, sums.data());
    };
    cpu::slide_down<int>(rect, 2 * samples, enter, [&](int row, const int* const* rows) {
        SymmetricSum{rows, gaussian.down.weights, window.height, 0}.store(0, samples, sums.data());
        SymmetricSum{rows, gaussian.down.weights, window.height, 8}.store(samples, samples, &sums[samples]);
        cpu::map_samples(
            [gaussian](u32 of_high, u32 of_low) { return gaussian.result_on_top(of_high + of_low) >> 24; },
            samples, bytes.data(), sums.data(), &sums[samples]);
        finish(row, bytes.data());
    });
}

// Total i + Channels is that of sample i and those before it in its channel.
template <std::size_t Channels>
void running_totals(const u16* samples, std::size_t count, u32* totals) {
    std::array<u32, Channels> total{};
    for (std::size_t i = 0; i < count; i += Channels) {
        for (std::size_t c = 0; c < Channels; ++c) totals[i + Channels + c] = total[c] += samples[i + c];
    }
}

// Each column's sum gains a row and loses one. A window's sum is then the difference of two running totals of
// those.
template <class Finish>
void blur_rect(const cpu::WindowRect& rect, const kernels::ByteMean& mean, const Finish& finish) {
    constexpr std::array totals_by_channels{running_totals<1>, running_totals<2>, running_totals<3>,
                                            running_totals<4>};
    const Window window = rect.window();
    const std::size_t inputs = rect.input_samples();
    std::vector<u8> bytes(inputs);
    std::vector<u16> columns(inputs);
    std::vector<u32> totals(inputs + rect.channels());
    const auto count_row = [&](int row, const auto& change) {
        rect.read(row, bytes.data());
        cpu::map_samples(change, inputs, columns.data(), columns.data(), bytes.data());
    };
    for (int row = 1 - window.height; row < rect.rows(); ++row) {
        count_row(row + window.height - 1, std::plus<>());
        if (row < 0) continue;
        totals_by_channels.at(rect.channels() - 1)(columns.data(), inputs, totals.data());
        cpu::map_samples([mean](u32 before, u32 after) { return mean.of_sum(after - before); },
                         rect.samples(), bytes.data(), totals.data(),
                         &totals[window.width * rect.channels()]);
        finish(row, bytes.data());
        count_row(row, std::minus<>());
    }
}

}  // namespace

void ByteBlur::run_on_cpu(const WindowJob& job) const {
    const bool is_gaussian = std::holds_alternative<kernels::ByteGaussian>(blur);
    cpu::for_each_rect(
        job, 2 * sizeof(int) * (is_gaussian ? job.images.rows : 1), [&](cpu::WindowRect& rect) {
            const auto finish = [&](int row, u8* bytes) {
                if (threshold) cpu::map_samples(*threshold, rect.samples(), bytes, bytes, rect.under(row));
                rect.write(row, bytes);
            };
            std::visit([&](const auto& functor) { blur_rect(rect, functor, finish); }, blur);
        });
}

}  // namespace cuimg
