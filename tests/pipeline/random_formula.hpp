// Seeded random formulas, as an Expr for each channel and as a plain reference that shares no code with the
// library.
#pragma once

#include <vector>

#include "tests/support/picture.hpp"

namespace cuimg::test {

// It has no transcendental function, so its bytes are exact.
class RandomFormula {
public:
    RandomFormula(const std::vector<Format>& images, Format output, std::mt19937& random);

    void add_to(Pipeline& pipeline, const std::vector<Pipeline::Input>& images) const;
    Picture expected(const std::vector<Picture>& images, Size size) const;

private:
    struct Term {
        enum class Kind { constant, sample, x, y, operation } kind;
        float constant = 0;
        int image = 0;
        int channel = 0;
        int dx = 0;
        int dy = 0;
        int operation = 0;
        std::array<int, 3> operands{};
    };

    static Term random_leaf(const std::vector<Format>& images, Size reach, std::mt19937& random);
    float sample(const Picture& image, const Term& term, int x, int y) const;

    std::vector<Term> terms_;  // The last ones are the results.
    Format output_;
    Border border_;
    double border_value_;
};

}  // namespace cuimg::test
