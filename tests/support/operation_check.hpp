// Holds an operation to a reference on seeded random data: whole and as a region, aligned and not, with a
// mask, with each alpha option, and in place.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "tests/support/backend.hpp"
#include "tests/support/placed_image.hpp"

namespace cuimg::test {

// A family's options, with the settings of `shared` in place of their own.
template <class... Shared, class Bundle>
Bundle with(const Options<Shared...>& shared, Bundle options) {
    const auto replace = [&](const auto& setting) {
        using Replaced = std::decay_t<decltype(setting)>;
        if constexpr (std::is_base_of_v<Replaced, Bundle>) static_cast<Replaced&>(options) = setting;
    };
    (replace(static_cast<const Setting<Shared>&>(shared)), ...);
    return options;
}

struct Operands {
    std::vector<ConstImageView> in;
    std::vector<ImageView> out;
    WriteOptions options;

    // The mask and the alpha option, as far as the family's options have them, in those.
    template <class Bundle>
    Bundle with(const Bundle& family_options) const {
        return test::with(options, family_options);
    }
};

// An output pixel before it is rounded; with several planes, a value for each.
using Reference = std::function<PixelValues(const std::vector<Picture>& inputs, int x, int y)>;

Reference from_pixel(const std::function<PixelValues(const PixelValues&)>& reference);
Reference from_sample(const std::function<double(double x, int channel)>& reference);
Reference from_samples(const std::function<double(double a, double b)>& reference);

enum class Target { separate, first_input };
enum class Masking { none, random };

struct Scenario {
    Size size;
    Placement input{};  // Each further input is one sample further on.
    Placement output{};
    Masking masking = Masking::none;
    std::optional<Alpha> alpha{};
    Target target = Target::separate;
};

struct OperationCheck {
    std::vector<Format> inputs;
    Format output;
    std::function<void(const Operands&)> call;
    Reference reference;

    int output_planes = 1;
    Alpha usual_alpha = Alpha::process;
    Draw draw = Draw::anything;
    Tolerance tolerance{};         // The GPU must equal the CPU all the same...
    Tolerance between_backends{};  // ...unless the function is transcendental.
    bool works_in_place = true;
    // In place of `reference`, where a pixel at a time would take too long.
    std::function<Picture(const std::vector<Picture>& inputs)> whole_reference{};
    // In place of `draw`.
    std::function<Picture(Size, Format, std::mt19937&)> draw_picture{};

    // The scenarios that take different paths, and then random ones.
    void run(Backend backend) const;
    void run_randomly(Backend backend) const;
    void run(Backend backend, const Scenario& scenario) const;
    // On these inputs, in place of random ones.
    void run(Backend backend, const std::vector<Picture>& pictures) const;
};

}  // namespace cuimg::test
