#include "examples/cli/step.hpp"

namespace examples {
namespace {

using cuimg::ArithmeticOptions;

ArithmeticOptions options_for(const Picture& picture) {
    return {picture.scope.scale, cuimg::Alpha::copy};
}

// `operation(pipeline, operand, options)` takes both an input and a Scalar as its operand.
template <class Operation>
auto binary(Operation operation) {
    return [operation](StepArguments& arguments) -> Step {
        const std::string& text = arguments.text();
        if (text.find_first_not_of("0123456789+-.,eE ") != std::string::npos) {
            return [operation, image = arguments.image(text)](Picture& picture) {
                const Input other = image.as_partner_of(picture);
                operation(picture.steps, other, options_for(picture));
            };
        }
        if (text.find(',') == std::string::npos) {
            return [operation, value = arguments.number()](Picture& picture) {
                operation(picture.steps, cuimg::Scalar{value}, options_for(picture));
            };
        }
        return [operation, rgb = arguments.numbers(3)](Picture& picture) {
            make_color(picture, picture.format().type);
            cuimg::Scalar constant = in_memory_order(picture, rgb);
            if (picture.format().channels == 4) constant.push_back(1);  // Unused, as alpha is copied.
            operation(picture.steps, constant, options_for(picture));
        };
    };
}

template <class Options>
auto unary(cuimg::Pipeline& (cuimg::Pipeline::*operation)(const Options&)) {
    return plain([operation](Picture& picture) { (picture.steps.*operation)(options_for(picture)); });
}

}  // namespace

std::vector<StepKind> arithmetic_steps() {
    return {
        {"add:X", "image + X, where X is a number, R,G,B, or a file or @NAME of the same size",
         binary([](auto& steps, const auto& x, auto options) { steps.add(x, options); })},
        {"subtract:X", "image - X",
         binary([](auto& steps, const auto& x, auto options) { steps.subtract(x, options); })},
        {"multiply:X", "image * X",
         binary([](auto& steps, const auto& x, auto options) { steps.multiply(x, options); })},
        {"multiply-scaled:X", "image * X / white", binary([](auto& steps, const auto& x, auto /*options*/) {
             steps.multiply_scaled(x, cuimg::Alpha::copy);
         })},
        {"divide:X", "image / X",
         binary([](auto& steps, const auto& x, auto options) { steps.divide(x, options); })},
        {"absdiff:X", "|image - X|",
         binary([](auto& steps, const auto& x, auto options) { steps.absdiff(x, options); })},
        {"min:X", "the lesser of image and X",
         binary([](auto& steps, const auto& x, auto options) { steps.minimum(x, options); })},
        {"max:X", "the greater of image and X",
         binary([](auto& steps, const auto& x, auto options) { steps.maximum(x, options); })},
        {"abs", "|image|", unary(&cuimg::Pipeline::abs)},
        {"square", "image * image", unary(&cuimg::Pipeline::square)},
        {"sqrt", "the square root", unary(&cuimg::Pipeline::sqrt)},
        {"log", "the natural logarithm", unary(&cuimg::Pipeline::log)},
        {"exp", "e to the power of the image", unary(&cuimg::Pipeline::exp)},
        {"and:X", "bitwise and", binary([](auto& steps, const auto& x, auto /*options*/) {
             steps.bitwise_and(x, cuimg::Alpha::copy);
         })},
        {"or:X", "bitwise or", binary([](auto& steps, const auto& x, auto /*options*/) {
             steps.bitwise_or(x, cuimg::Alpha::copy);
         })},
        {"xor:X", "bitwise exclusive or", binary([](auto& steps, const auto& x, auto /*options*/) {
             steps.bitwise_xor(x, cuimg::Alpha::copy);
         })},
        {"not", "bitwise not",
         plain([](Picture& picture) { picture.steps.bitwise_not(cuimg::Alpha::copy); })},
    };
}

}  // namespace examples
