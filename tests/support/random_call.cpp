#include "tests/support/random_call.hpp"

#include "tests/support/random_choice.hpp"

namespace cuimg::test {
namespace {

constexpr std::size_t most_images = 7;
constexpr std::size_t widest_pixel = 16;
constexpr int spare = 2;  // Columns and rows, for views that a test moves or stretches.

}  // namespace

RandomCall::RandomCall(const Operation& operation, Size size, Memory memory, std::mt19937& random)
    : operation_(operation),
      pitch_(most_images * widest_pixel * (size.width + spare) + 4 * (random() % 4)),
      buffer_({static_cast<int>(pitch_), size.height + spare}, u8c1, memory),
      untouched_(pitch_ * buffer_.height(), 0),
      arguments_{} {
    // No float is NaN, whose bits may differ from run to run.
    for (char& byte : untouched_) byte = static_cast<char>(chance(random, 4) ? 0 : random() & 0xBF);

    Format input;
    std::optional<Format> output;
    while (!output) {
        input = {up_to(random, Type::f32), between(random, 1, max_channels)};
        static_cast<Parameters&>(arguments_) = random_parameters(input, random);
        output = operation.output_for(input, operation.further_formats(input), arguments_);
    }

    std::size_t next = 0;
    const auto place = [&](Format format) {
        const std::size_t sample = sample_bytes(format.type);
        const ImageView view =
            view_at((next + sample - 1) / sample * sample + random() % 2 * sample, size, format);
        next = offset_of(view) + view.row_bytes();
        return view;
    };
    arguments_.src = place(input);
    for (int i = 0; i < operation.outputs(input); ++i) arguments_.outputs.push_back(place(*output));
    for (const Format format : operation.further_formats(input)) arguments_.inputs.push_back(place(format));
    if (operation.accumulates()) arguments_.inputs.pop_back();  // The sum is the output.
    if (chance(random, 2)) arguments_.mask = place(u8c1);
}

ImageView RandomCall::view_at(std::size_t offset, Size size, Format format) {
    return {buffer_.row<char>(0) + offset, size, pitch_, format, buffer_.memory()};
}

std::size_t RandomCall::offset_of(ConstImageView view) const {
    return view.row<char>(0) - buffer_.row<char>(0);
}

RandomCall::Outcome RandomCall::run(const CallArguments& arguments) {
    Outcome outcome{{}, untouched_};
    const ImageView on_host(outcome.buffer.data(), buffer_.size(), pitch_, u8c1, Memory::host);
    copy(on_host, buffer_);
    try {
        operation_.call(arguments);
    } catch (const Error& error) {
        outcome.error = error.code();
    }
    copy(buffer_, on_host);
    return outcome;
}

}  // namespace cuimg::test
