// A user's formulas as a list of terms, each computed once, in an order in which operands come first.
#pragma once

#include <cuimg/format.hpp>
#include <cuimg/per_channel.hpp>

#include <array>
#include <vector>

#include "kernels/core/border.hpp"
#include "kernels/engines/formula/operators.hpp"
#include "kernels/engines/tile/layout.hpp"

namespace cuimg {

struct Term {
    enum class Kind { constant, value, sample, x, y, operation };

    Kind kind = Kind::constant;
    int index = 0;  // Among the formula's constants, values or images.

    // A sample's.
    int channel = 0;
    int dx = 0;
    int dy = 0;

    // An operation's. The operands are indices of earlier terms.
    kernels::Operator op{};
    std::array<int, 3> operands{};

    int operand_count() const { return kind == Kind::operation ? kernels::operand_count(op) : 0; }
};

struct FormulaImage {
    Format format;
    kernels::TileHalo radius{};  // How far from their own pixel the terms read it.
    kernels::Borders borders{};

    bool has_neighbors() const { return radius.columns != 0 || radius.rows != 0; }
};

struct Formula {
    std::vector<Term> terms;
    std::vector<float> constants;
    int values = 0;                    // How many numbers it reads from records. They are the call's values.
    std::vector<FormulaImage> images;  // A call's inputs are in this order.
    PerChannel<int> results;           // The term of each output channel.
};

}  // namespace cuimg
