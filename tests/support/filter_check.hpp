// References for filters, straight from their definitions.
#pragma once

#include "tests/support/operation_check.hpp"

namespace cuimg::test {

inline constexpr std::array filter_types{Type::u8, Type::u16, Type::s16, Type::f32};
inline constexpr std::array all_borders{Border::reflect101, Border::replicate, Border::reflect, Border::wrap,
                                        Border::constant};

// One channel of the pixels around an output pixel.
class Neighborhood {
public:
    Neighborhood(const Picture& image, Border border, int x, int y, int channel)
        : image_(image), border_(border), x_(x), y_(y), channel_(channel) {}

    // Row by row.
    Values samples(Window window) const;
    double weighted(Window window, const Values& weights) const;

private:
    double at(int x, int y) const;

    const Picture& image_;
    Border border_;
    int x_;
    int y_;
    int channel_;
};

// The weights of a separable filter, row by row.
Values outer_product(const Values& horizontal, const Values& vertical);

using FilterCall = std::function<void(ConstImageView src, ImageView dst, const FilterOptions& options)>;

// A constant border has a different value in each channel. Floats are drawn from 0 to 1.
OperationCheck filter_check(Format input, Type output, Border border, const FilterCall& call,
                            const std::function<double(const Neighborhood&)>& reference);

// Once on aligned images and once on masked regions, which take different paths, and then at random.
void run_filter(const OperationCheck& check, Backend backend);

// Calls `visit(input, output, border)` for each pair of types; those that have a kernel for each channel
// count, with all of them. The borders take turns.
void for_each_filter_format(const std::function<void(Format, Type, Border)>& visit);

// A family's options, with these for what all filters share.
template <class Options>
Options with(const FilterOptions& shared, Options options) {
    static_cast<FilterOptions&>(options) = shared;
    return options;
}

}  // namespace cuimg::test
