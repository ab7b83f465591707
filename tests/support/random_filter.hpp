// One of the large or non-linear filters, with random parameters and a format that it takes.
#pragma once

#include <string>

#include "tests/support/picture.hpp"

namespace cuimg::test {

class RandomFilter {
public:
    static constexpr int kinds = 10;

    RandomFilter(int kind, std::mt19937& random);

    Format format() const { return format_; }
    // A box of floats past max_window groups its sums by their place in the output.
    Tolerance tolerance_in_a_region() const;
    std::string description() const;

    void call(ConstImageView src, ImageView dst, FilterOptions options = {}) const;
    void add_to(Pipeline& p) const;
    Picture on_the_cpu(const Picture& input) const;

    // Whether the GPU gives the CPU's bytes, and writes no others, with both images placed at random.
    testing::AssertionResult is_the_same_on_the_gpu(Size size, std::mt19937& random) const;

private:
    enum class Kind {
        gaussian,
        box,
        rectangle,
        shape,
        close,
        top_hat,
        gradient,
        median,
        bilateral,
        adaptive
    };

    Window odd() const { return {window_.width | 1, window_.height | 1}; }
    BilateralWeights weights() const;

    Kind kind_;
    Format format_;
    Border border_;
    Window window_ = 1;
};

// Slopes under the noise keep a large window's result from being the same everywhere.
Picture sloped_noise(Size size, Format format, std::mt19937& random);

}  // namespace cuimg::test
