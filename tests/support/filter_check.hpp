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

    double beside(int dx, int dy) const { return at(x_ + dx, y_ + dy); }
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

// Scaled to add up to 1.
Values normalised(Values weights);
// Along one axis, with OpenCV's sigma and tables if none is given.
Values gaussian_weights(int side, std::optional<double> given_sigma);

// The weights of a separable filter, row by row.
Values outer_product(const Values& horizontal, const Values& vertical);

using FilterCall = std::function<void(ConstImageView src, ImageView dst, const FilterOptions& options)>;

// With the constant border that a Neighborhood has, which differs from channel to channel.
FilterOptions options_with(Border border, Format input);

// Floats are drawn from 0 to 1.
OperationCheck filter_check(Format input, Type output, Border border, const FilterCall& call,
                            const std::function<double(const Neighborhood&)>& reference);

// `reference` of every sample, not rounded.
Picture filtered(const Picture& image, Border border,
                 const std::function<double(const Neighborhood&)>& reference);

// As filter_check(), for a filter that keeps the format, and a reference that takes the whole image.
OperationCheck whole_filter_check(Format format, Border border, const FilterCall& call,
                                  const std::function<Picture(const Picture&)>& reference);

// On an image of several tiles, on a masked and unaligned region, and on images smaller than the window.
void run_large_filter(const OperationCheck& check, Backend backend);

// Calls `visit(format, border)` for bytes with each number of channels, and for each wider type with one
// number. The borders and those numbers take turns, from `turn` on.
void for_some_formats(int turn, const std::function<void(Format, Border)>& visit);

// Once on aligned images and once on masked regions, which take different paths, and then at random.
void run_filter(const OperationCheck& check, Backend backend);

// Calls `visit(input, output, border)` for each pair of types; those that have a kernel for each channel
// count, with all of them. The borders take turns.
void for_each_filter_format(const std::function<void(Format, Type, Border)>& visit);

}  // namespace cuimg::test
