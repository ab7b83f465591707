// Making cases whose images differ in size, or whose result is no image.
#pragma once

#include <array>
#include <memory>
#include <utility>

#include "bench/harness/case.hpp"

namespace cuimg::bench {

inline Case shaped(const std::string& name, std::function<Shapes(Size)> shapes, Call call) {
    Case made{name, {}, {}, std::move(call)};
    made.shapes = std::move(shapes);
    return made;
}

inline Case resampling(Case test) {
    test.resamples = true;
    return test;
}

struct Shrinking {
    const char* name;
    Interpolation interpolation;
    int thirds;  // What is left of each side.

    Size of(Size size) const { return {size.width * thirds / 3, size.height * thirds / 3}; }
};
inline constexpr Shrinking by_nearest{"nearest", Interpolation::nearest, 2};
inline constexpr Shrinking by_bilinear{"bilinear", Interpolation::bilinear, 2};
inline constexpr Shrinking by_area{"area", Interpolation::area, 1};
inline constexpr Shrinking by_pillow{"pillow_bilinear", Interpolation::pillow_bilinear, 2};

inline Case resizing(const std::string& name, Format format, Shrinking shrinking) {
    return resampling(shaped(
        name,
        [=](Size size) {
            return Shapes{{{size, format}}, {shrinking.of(size), format}};
        },
        [=](const Frame& f) { resize(f.in[0], f.out, shrinking.interpolation, f.stream); }));
}

// What the GPU and the CPU must agree on.
template <class Result>
Result numbers_of(const Result& result) {
    return result;
}
inline double numbers_of(const Sum& found) {
    return found.values[0];
}
inline auto numbers_of(const MinMax& found) {
    return std::pair(found.min[0], found.max[0]);
}
inline auto numbers_of(const MinMaxPlaces& found) {
    return std::array{found.min_place.x, found.min_place.y, found.max_place.x, found.max_place.y};
}
inline auto numbers_of(const MeanDeviation& found) {
    return std::pair(found.mean[0], found.deviation[0]);
}

// What NPP must agree on. It has no peer for the other results.
template <class Result>
double first_number_of(const Result& result) {
    if constexpr (std::is_same_v<Result, Sum>)
        return result.values[0];
    else if constexpr (std::is_same_v<Result, MinMax>)
        return result.max[0];
    else if constexpr (std::is_same_v<Result, MeanDeviation>)
        return result.mean[0];
    else if constexpr (std::is_same_v<Result, Histogram>)
        return static_cast<double>(result[0][0]);
    else if constexpr (std::is_arithmetic_v<Result>)
        return static_cast<double>(result);
    else
        return 0;
}

template <class Result>
Case measuring(const std::string& name, Format format,
               void (*start)(ConstImageView, Pending<Result>&, StreamRef)) {
    static const auto pending = std::make_shared<Pending<Result>>(Memory::device);
    Case made = shaped(
        name,
        [=](Size size) {
            return Shapes{{{size, format}}, {}};
        },
        [=](const Frame& f) {
            if (f.in[0].memory() == Memory::device) return start(f.in[0], *pending, f.stream);
            Pending<Result> on_cpu(Memory::host);
            start(f.in[0], on_cpu, {});
        });
    made.agrees_with_cpu = [=](const Frame& f) {
        Pending<Result> on_cpu(Memory::host);
        start(download(f.in[0], f.stream), on_cpu, {});
        start(f.in[0], *pending, f.stream);
        return numbers_of(pending->get()) == numbers_of(on_cpu.get());
    };
    made.first_number = [](const Frame& /*frame*/) { return first_number_of(pending->get()); };
    return made;
}

}  // namespace cuimg::bench
