#include <memory>

#include "examples/cli/step.hpp"
#include "examples/common/image_file.hpp"

namespace examples {
namespace {

using cuimg::ArithmeticOptions;

ArithmeticOptions options_for(const Picture& picture) {
    return {picture.scope.scale, cuimg::Alpha::copy};
}

// `operation(image, operand, options)` works in place, and takes both an image and a Scalar as its operand.
template <class Operation>
auto binary(Operation operation) {
    return [operation](const StepArguments& arguments) -> Step {
        const std::string& text = arguments.text();
        if (text.find_first_not_of("0123456789+-.,eE ") != std::string::npos) {
            return [operation, file = std::make_shared<cuimg::Image>(read_image(text))](Picture& picture) {
                const cuimg::Image other = partner(picture, *file);
                operation(picture.image, other, options_for(picture));
            };
        }
        if (text.find(',') == std::string::npos) {
            return [operation, value = arguments.number()](Picture& picture) {
                operation(picture.image, cuimg::Scalar{value}, options_for(picture));
            };
        }
        return [operation, rgb = arguments.numbers(3)](Picture& picture) {
            make_color(picture, picture.image.format().type);
            cuimg::Scalar constant = in_memory_order(picture, rgb);
            if (picture.image.format().channels == 4) constant.push_back(1);  // Unused, as alpha is copied.
            operation(picture.image, constant, options_for(picture));
        };
    };
}

template <class Options>
auto unary(void (*operation)(cuimg::ConstImageView, cuimg::ImageView, const Options&, cuimg::StreamRef)) {
    return plain(
        [operation](Picture& picture) { operation(picture.image, picture.image, options_for(picture), {}); });
}

}  // namespace

std::vector<StepKind> arithmetic_steps() {
    return {
        {"add:X", "image + X, where X is a number, R,G,B or a file of the same size",
         binary([](auto& a, const auto& b, auto options) { add(a, b, a, options); })},
        {"subtract:X", "image - X",
         binary([](auto& a, const auto& b, auto options) { subtract(a, b, a, options); })},
        {"multiply:X", "image * X",
         binary([](auto& a, const auto& b, auto options) { multiply(a, b, a, options); })},
        {"multiply-scaled:X", "image * X / white",
         binary([](auto& a, const auto& b, auto options) { multiply_scaled(a, b, a, options); })},
        {"divide:X", "image / X",
         binary([](auto& a, const auto& b, auto options) { divide(a, b, a, options); })},
        {"absdiff:X", "|image - X|",
         binary([](auto& a, const auto& b, auto options) { absdiff(a, b, a, options); })},
        {"min:X", "the lesser of image and X",
         binary([](auto& a, const auto& b, auto options) { minimum(a, b, a, options); })},
        {"max:X", "the greater of image and X",
         binary([](auto& a, const auto& b, auto options) { maximum(a, b, a, options); })},
        {"abs", "|image|", unary<ArithmeticOptions>(cuimg::abs)},
        {"square", "image * image", unary<ArithmeticOptions>(cuimg::square)},
        {"sqrt", "the square root", unary<ArithmeticOptions>(cuimg::sqrt)},
        {"log", "the natural logarithm", unary<ArithmeticOptions>(cuimg::log)},
        {"exp", "e to the power of the image", unary<ArithmeticOptions>(cuimg::exp)},
        {"and:X", "bitwise and",
         binary([](auto& a, const auto& b, auto options) { bitwise_and(a, b, a, options); })},
        {"or:X", "bitwise or",
         binary([](auto& a, const auto& b, auto options) { bitwise_or(a, b, a, options); })},
        {"xor:X", "bitwise exclusive or",
         binary([](auto& a, const auto& b, auto options) { bitwise_xor(a, b, a, options); })},
        {"not", "bitwise not", unary<cuimg::WriteOptions>(cuimg::bitwise_not)},
    };
}

}  // namespace examples
