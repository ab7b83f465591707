#include "tests/support/random_call.hpp"

#include "tests/support/random_choice.hpp"

namespace cuimg::test {
namespace {

constexpr std::size_t most_images = 7;
constexpr std::size_t widest_pixel = 16;
constexpr int spare = 2;  // Columns and rows, for views that a test moves or stretches.

// Empty if the operation does not take that.
std::optional<Format> output_for(const StepKind& kind, Format input, const Parameters& parameters) try {
    Pipeline pipeline(input);
    StepArguments arguments{parameters, {}};
    for (const Format format : kind.further_formats(input))
        arguments.inputs.push_back(pipeline.add_input(format));
    kind.add(pipeline, arguments);
    return pipeline.output_format();
} catch (const Error&) {
    return std::nullopt;
}

}  // namespace

RandomCall::RandomCall(const StepKind& kind, Size size, Memory memory, std::mt19937& random)
    : kind_(kind),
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
        static_cast<Parameters&>(arguments_) = Parameters::random(input, random);
        output = output_for(kind, input, arguments_);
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
    for (int i = 0; i < kind.outputs(input); ++i) arguments_.outputs.push_back(place(*output));
    for (const Format format : kind.further_formats(input)) arguments_.inputs.push_back(place(format));
    if (kind.accumulates()) arguments_.inputs.pop_back();  // The sum is the output.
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
        kind_.call(arguments);
    } catch (const Error& error) {
        outcome.error = error.code();
    }
    copy(buffer_, on_host);
    return outcome;
}

}  // namespace cuimg::test
