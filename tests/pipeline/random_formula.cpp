#include "tests/pipeline/random_formula.hpp"

#include <algorithm>
#include <cmath>

#include "tests/support/random_choice.hpp"

namespace cuimg::test {
namespace {

float select(float condition, float if_true, float if_false) {
    return condition != 0 ? if_true : if_false;
}

constexpr int count_of_formula_operations = 24;

// The same text for floats and for Expr. Arithmetic is listed twice, as comparisons leave little to compare.
template <class Value>
Value operated(int operation, const Value& a, const Value& b, const Value& c) {
    using std::abs, std::floor, std::max, std::min, std::sqrt;
    switch (operation % 20) {
        case 0: return a + b;
        case 1: return a - b;
        case 2: return a * b;
        case 3: return a / b;
        case 4: return -a;
        case 5: return c + Value(a < b);
        case 6: return c + Value(a <= b);
        case 7: return c - Value(a > b);
        case 8: return c - Value(a >= b);
        case 9: return c * Value(a == b) + a;
        case 10: return c * Value(a != b);
        case 11: return select(Value(a > c && b != 0), a, b);
        case 12: return select(Value(a > c || !(b != c)), c, a);
        case 13: return min(a, b);
        case 14: return max(a, b);
        case 15: return abs(a);
        case 16: return floor(a);
        case 17: return sqrt(abs(a));
        default: break;
    }
    if constexpr (std::is_same_v<Value, float>) {
        return operation % 20 == 18 ? std::nearbyint(a) : min(max(a, b), c);
    } else {
        return operation % 20 == 18 ? round(a) : clamp(a, b, c);
    }
}

// Empty for a constant border.
std::optional<int> index_past_edge(int index, int length, Border border) {
    if (index >= 0 && index < length) return index;
    if (border == Border::constant) return std::nullopt;
    if (border == Border::replicate || length == 1) return std::clamp(index, 0, length - 1);
    const auto modulo = [index](int period) { return (index % period + period) % period; };
    if (border == Border::wrap) return modulo(length);
    const int period = border == Border::reflect ? 2 * length : 2 * length - 2;
    const int place = modulo(period);
    return place < length ? place : period - place - (border == Border::reflect ? 1 : 0);
}

}  // namespace

RandomFormula::RandomFormula(const std::vector<Format>& images, Format output, std::mt19937& random)
    : output_(output),
      border_(up_to(random, Border::constant)),
      border_value_(between(random, -200, 1200) / 4.0) {
    const int most = one_of(random, {0, 0, 1, 1, 2, 3, max_formula_reach});
    const Size reach{between(random, most / 2, most), between(random, most / 2, most)};
    terms_.push_back(random_leaf(images, reach, random));
    // Each operation takes the one before it, so that all of them count.
    for (int operations = between(random, 1, 10) + output.channels; operations > 0; --operations) {
        Term operation{Term::Kind::operation};
        operation.operation = between(random, 0, count_of_formula_operations - 1);
        const auto previous = static_cast<int>(terms_.size()) - 1;
        for (int& operand : operation.operands) {
            const bool is_new = operations > output.channels && !chance(random, 4);
            if (is_new) terms_.push_back(random_leaf(images, reach, random));
            operand = is_new ? static_cast<int>(terms_.size()) - 1 : between(random, 0, previous);
        }
        operation.operands[0] = previous;
        terms_.push_back(operation);
    }
}

RandomFormula::Term RandomFormula::random_leaf(const std::vector<Format>& images, Size reach,
                                               std::mt19937& random) {
    if (chance(random, 16)) return {chance(random, 2) ? Term::Kind::x : Term::Kind::y};
    if (images.empty() || chance(random, 4))
        return {Term::Kind::constant, static_cast<float>(between(random, -20, 100)) / 10};
    const int image = between(random, 0, static_cast<int>(images.size()) - 1);
    return {Term::Kind::sample,
            0,
            image,
            between(random, 0, images[image].channels - 1),
            between(random, -reach.width, reach.width),
            between(random, -reach.height, reach.height)};
}

void RandomFormula::add_to(Pipeline& pipeline, const std::vector<Pipeline::Input>& images) const {
    std::vector<Expr> values;
    const auto value_of = [&](const Term& term) -> Expr {
        switch (term.kind) {
            case Term::Kind::constant: return term.constant;
            case Term::Kind::sample: return images[term.image].at(term.dx, term.dy)[term.channel];
            case Term::Kind::x: return Expr::x();
            case Term::Kind::y: return Expr::y();
            default:
                return operated(term.operation, values[term.operands[0]], values[term.operands[1]],
                                values[term.operands[2]]);
        }
    };
    for (const Term& term : terms_) values.push_back(value_of(term));
    FilterOptions options = ConstantBorder{border_value_};
    options.border = border_;
    pipeline.compute(output_.type, {values.end() - output_.channels, values.end()}, options);
}

float RandomFormula::sample(const Picture& image, const Term& term, int x, int y) const {
    const std::optional<int> column = index_past_edge(x + term.dx, image.size.width, border_);
    const std::optional<int> row = index_past_edge(y + term.dy, image.size.height, border_);
    return static_cast<float>(column && row ? image.at(*column, *row, term.channel)
                                            : nearest(image.format.type, border_value_));
}

Picture RandomFormula::expected(const std::vector<Picture>& images, Size size) const {
    Picture result = Picture::of(size, output_, {0});
    std::vector<float> values;
    const auto value_of = [&](const Term& term, int x, int y) {
        switch (term.kind) {
            case Term::Kind::constant: return term.constant;
            case Term::Kind::sample: return sample(images[term.image], term, x, y);
            case Term::Kind::x: return static_cast<float>(x);
            case Term::Kind::y: return static_cast<float>(y);
            default:
                return operated(term.operation, values[term.operands[0]], values[term.operands[1]],
                                values[term.operands[2]]);
        }
    };
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) {
            values.clear();
            for (const Term& term : terms_) values.push_back(value_of(term, x, y));
            for (int c = 0; c < output_.channels; ++c)
                result.at(x, y, c) = nearest(output_.type, values.end()[c - output_.channels]);
        }
    }
    return result;
}

}  // namespace cuimg::test
