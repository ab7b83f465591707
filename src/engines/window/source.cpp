#include "src/engines/window/source.hpp"

#include <algorithm>
#include <type_traits>
#include <utility>

#include "kernels/core/sample.hpp"
#include "src/engines/shared/widened_bytes.hpp"
#include "src/engines/window/sample_loop.hpp"

namespace cuimg {
namespace {

using kernels::s64;
using kernels::u8;

template <class Sample, class Value>
void widen(const Sample* samples, Value* values, std::size_t count) {
    if constexpr (std::is_same_v<Sample, Value>) {
        std::copy_n(samples, count, values);
    } else if constexpr (std::is_same_v<Sample, u8>) {
        cpu::widen_bytes<1>(samples, values, count);
    } else {
        cpu::map_samples([](Sample sample) { return static_cast<Value>(sample); }, count, values, samples);
    }
}

template <class Sample, class Value>
void read_row(const kernels::WindowSource& source, const Sample* row, s64 left, s64 right, Value* values) {
    const int channels = source.channels;
    const auto at = [&](s64 x) { return values + (x - left) * channels; };
    const s64 inside_left = row == nullptr ? right : std::clamp<s64>(0, left, right);
    const s64 inside_right = std::clamp<s64>(source.width, inside_left, right);
    if (inside_left < inside_right)
        widen(row + inside_left * channels, at(inside_left), at(inside_right) - at(inside_left));
    for (const auto& [first, end] : {std::pair(left, inside_left), std::pair(inside_right, right)}) {
        for (s64 x = first; x < end; ++x) {
            const s64 inside = row == nullptr ? kernels::outside
                                              : kernels::border_index(x, source.width, source.borders.rule);
            for (int c = 0; c < channels; ++c) {
                at(x)[c] = static_cast<Value>(inside == kernels::outside ? source.borders.values[c]
                                                                         : row[inside * channels + c]);
            }
        }
    }
}

}  // namespace

kernels::WindowSource window_source(ConstImageView image, const kernels::Borders& borders, Offset corner) {
    return {rows_of(image),
            image.width(),
            image.height(),
            image.format().channels,
            sample_kind(image.format().type),
            borders,
            corner.x,
            corner.y};
}

template <class Value>
void cpu::read_bordered(const kernels::WindowSource& source, s64 x, s64 y, std::size_t pixels,
                        Value* values) {
    const u8* const row = source.row_at(source.top + y);
    const s64 left = source.left + x;
    const auto read_as = [&](auto sample) {
        read_row(source, reinterpret_cast<const decltype(sample)*>(row), left,
                 left + static_cast<s64>(pixels), values);
    };
    if constexpr (std::is_same_v<Value, u8>) {
        read_as(u8{});
    } else {
        kernels::with_sample(source.kind, read_as);
    }
}
template void cpu::read_bordered(const kernels::WindowSource&, s64, s64, std::size_t, u8*);
template void cpu::read_bordered(const kernels::WindowSource&, s64, s64, std::size_t, int*);
template void cpu::read_bordered(const kernels::WindowSource&, s64, s64, std::size_t, float*);

template <class Result>
void cpu::narrow_samples(const Result* results, kernels::SampleKind kind, void* samples, std::size_t count) {
    kernels::with_sample(kind, [&](auto sample) {
        using Sample = decltype(sample);
        if constexpr (std::is_same_v<Result, float> && std::is_same_v<Sample, u8>) {
            narrow_to_bytes<1>(results, static_cast<u8*>(samples), count);
        } else {
            map_samples([](Result result) { return kernels::narrow<Sample>(result); }, count,
                        static_cast<Sample*>(samples), results);
        }
    });
}
template void cpu::narrow_samples(const float*, kernels::SampleKind, void*, std::size_t);
template void cpu::narrow_samples(const double*, kernels::SampleKind, void*, std::size_t);

}  // namespace cuimg
