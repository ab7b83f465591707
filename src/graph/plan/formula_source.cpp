// For `in[0] * 2`, the functor is:
//
//     struct Formula0 {
//         float constants[1];
//         template <class Place, class Image0>
//         CUIMG_DEVICE Pixel<float, 1> operator()(const Place& place, const Image0& image0) const {
//             const float term0 = image0.at(0, 0, 0);
//             const float term1 = constants[0];
//             const float term2 = evaluate<Operator::multiply>(term0, term1);
//             return {term2};
//         }
//     };
#include "src/graph/plan/formula_source.hpp"

#include <algorithm>

#include "src/base/fail.hpp"
#include "src/graph/plan/source_text.hpp"

namespace cuimg {
namespace {

struct OperatorOnGpu {
    const char* name;
    int instructions;
};

// In the order of kernels::Operator.
constexpr std::array<OperatorOnGpu, kernels::operator_count> operators_on_gpu{{
    {"negate", 1}, {"is_zero", 1},       {"abs", 1},   {"floor", 2},     {"round", 2},    {"sqrt", 10},
    {"exp", 10},   {"log", 25},          {"add", 1},   {"subtract", 1},  {"multiply", 1}, {"divide", 10},
    {"less", 1},   {"less_or_equal", 1}, {"equal", 1}, {"not_equal", 1}, {"both", 1},     {"either", 1},
    {"min", 2},    {"max", 2},           {"pow", 70},  {"atan2", 45},    {"select", 1},
}};

const OperatorOnGpu& on_gpu(kernels::Operator op) {
    return operators_on_gpu[static_cast<std::size_t>(op)];
}

std::string term_name(int index) {
    return "term" + describe(index);
}

std::string value_of(const Term& term) {
    switch (term.kind) {
        case Term::Kind::constant: return "constants[" + describe(term.index) + "]";
        case Term::Kind::value: return "values[" + describe(term.index) + "]";
        case Term::Kind::x: return "static_cast<float>(place.x)";
        case Term::Kind::y: return "static_cast<float>(place.y)";
        case Term::Kind::sample:
            return invocation("image" + describe(term.index) + ".at",
                              {describe(term.dx), describe(term.dy), describe(term.channel)});
        default:
            std::vector<std::string> operands(term.operand_count());
            std::transform(term.operands.begin(), term.operands.begin() + term.operand_count(),
                           operands.begin(), term_name);
            return invocation(std::string("evaluate<Operator::") + on_gpu(term.op).name + ">", operands);
    }
}

}  // namespace

std::string formula_source(const Formula& formula, const std::string& type_name) {
    std::vector<std::string> types{"class Place"};
    std::vector<std::string> parameters{"const Place& place"};
    for (std::size_t i = 0; i < formula.images.size(); ++i) {
        types.push_back("class Image" + describe(i));
        parameters.push_back("const Image" + describe(i) + "& image" + describe(i));
    }
    std::string text = "struct " + type_name + " {\n    float constants[" +
                       describe(std::max<std::size_t>(formula.constants.size(), 1)) + "];\n    " +
                       (formula.values > 0 ? "float values[" + describe(formula.values) + "];\n    " : "") +
                       instance("template ", types) + "\n    CUIMG_DEVICE Pixel<float, " +
                       describe(formula.results.size()) + "> " + invocation("operator()", parameters) +
                       " const {\n";
    int index = 0;
    for (const Term& term : formula.terms)
        text += "        const float " + term_name(index++) + " = " + value_of(term) + ";\n";
    text += "        return {";
    for (const int& result : formula.results)
        text += (&result == formula.results.begin() ? "" : ", ") + term_name(result);
    return text + "};\n    }\n};\n";
}

int instructions_of(const Formula& formula) {
    constexpr int per_conversion = 2;
    int instructions = per_conversion * formula.results.size();
    for (const Term& term : formula.terms) {
        if (term.kind == Term::Kind::constant || term.kind == Term::Kind::value) continue;
        instructions += term.kind == Term::Kind::operation ? on_gpu(term.op).instructions : per_conversion;
    }
    return instructions;
}

}  // namespace cuimg
