// What holds for every pointwise operation and filter, whatever it computes.
#include <algorithm>
#include <climits>

#include "tests/support/backend.hpp"
#include "tests/support/random_call.hpp"
#include "tests/support/random_choice.hpp"
#include "tests/support/rounds.hpp"

namespace cuimg::test {
namespace {

CUIMG_BACKEND_SUITE(AnyCall);

template <class Check>
void for_each_call(Memory memory, Check check) {
    std::mt19937 random = next_generator();
    for (int trial = 0; trial < 4 * rounds() * count_of_operations() && !testing::Test::HasFailure();
         ++trial) {
        const Operation& operation = operation_number(trial % count_of_operations());
        RandomCall call(operation, {between(random, 8, 40), between(random, 2, 5)}, memory, random);
        SCOPED_TRACE("trial " + std::to_string(trial) + ": " + operation.name + " of " +
                     to_string(call.arguments().src.format()));
        check(call, random);
    }
}

bool is_refused(RandomCall& call, const CallArguments& arguments, ErrorCode code) {
    const RandomCall::Outcome outcome = call.run(arguments);
    return outcome.error == code && outcome.buffer == call.untouched();
}

CallArguments with_first_output(CallArguments arguments, ImageView output) {
    PerChannel<ImageView> outputs(output);
    for (int i = 1; i < arguments.outputs.size(); ++i) outputs.push_back(arguments.outputs[i]);
    arguments.outputs = outputs;
    return arguments;
}

// The buffer with the outputs blanked.
std::string around_outputs(const RandomCall& call, const CallArguments& arguments, std::string buffer) {
    for (const ImageView& output : arguments.outputs) {
        for (int y = 0; y < output.height(); ++y)
            std::fill_n(&buffer[call.offset_of(output) + y * output.pitch()], output.row_bytes(), 0);
    }
    return buffer;
}

bool writes_only_its_outputs(const RandomCall& call, const CallArguments& arguments,
                             const RandomCall::Outcome& outcome) {
    return around_outputs(call, arguments, outcome.buffer) ==
           around_outputs(call, arguments, call.untouched());
}

TEST_P(AnyCall, WritesOnlyItsOutputs) {
    for_each_call(memory(), [](RandomCall& call, std::mt19937& /*random*/) {
        const RandomCall::Outcome outcome = call.run(call.arguments());
        EXPECT_FALSE(outcome.error);
        EXPECT_TRUE(writes_only_its_outputs(call, call.arguments(), outcome));
    });
}

TEST_P(AnyCall, RefusesImagesThatDoNotGoTogether) {
    for_each_call(memory(), [](RandomCall& call, std::mt19937& random) {
        const ImageView dst = call.arguments().dst();
        CallArguments arguments = call.arguments();
        const auto masked_by = [&](ConstImageView mask) {
            arguments.mask = mask;
            return arguments;
        };
        const Size other =
            chance(random, 2) ? Size{dst.width() + 1, dst.height()} : Size{dst.width(), dst.height() - 1};
        EXPECT_TRUE(is_refused(call, masked_by(call.view_at(0, other, u8c1)), ErrorCode::size_mismatch));
        EXPECT_TRUE(is_refused(call, masked_by(call.view_at(0, dst.size(), chance(random, 2) ? u8c3 : f32c1)),
                               ErrorCode::unsupported_format));
        const Memory elsewhere = dst.memory() == Memory::device ? Memory::host : Memory::device;
        EXPECT_TRUE(is_refused(call, masked_by({dst.data(), dst.size(), dst.pitch(), u8c1, elsewhere}),
                               ErrorCode::memory_mismatch));

        // The mask ends with the first byte of one of the output's rows.
        const std::size_t last_byte = call.offset_of(dst) + dst.pitch();
        EXPECT_TRUE(is_refused(call, masked_by(call.view_at(last_byte + 1 - dst.width(), dst.size(), u8c1)),
                               ErrorCode::overlap));
    });
}

TEST_P(AnyCall, RefusesAnOutputThatIsAShiftedInput) {
    for_each_call(memory(), [](RandomCall& call, std::mt19937& random) {
        if (call.operation().name == std::string("fill")) return;
        const ImageView dst = call.arguments().dst();
        const ConstImageView input =
            call.arguments().inputs.empty() ? call.arguments().src : call.arguments().inputs[0];
        const std::size_t offset = call.offset_of(input) / 4 * 4 + (chance(random, 2) ? 4 : dst.pitch());
        EXPECT_TRUE(is_refused(
            call, with_first_output(call.arguments(), call.view_at(offset, dst.size(), dst.format())),
            ErrorCode::overlap));
    });
}

TEST_P(AnyCall, TakesAFormatOrRefusesItWithNothingWritten) {
    for_each_call(memory(), [](RandomCall& call, std::mt19937& random) {
        const ImageView dst = call.arguments().dst();
        const Format format{up_to(random, Type::f32), between(random, 1, max_channels)};
        const ImageView at_the_end =
            call.view_at(dst.pitch() - dst.width() * pixel_bytes(format), dst.size(), format);
        const CallArguments arguments = with_first_output(call.arguments(), at_the_end);
        const RandomCall::Outcome outcome = call.run(arguments);
        EXPECT_TRUE(outcome.error ? outcome.buffer == call.untouched()
                                  : writes_only_its_outputs(call, arguments, outcome));
    });
}

template <class Enum>
void spoil(Enum& value) {
    value = static_cast<Enum>(77);
}

// In a float image, NaN is a sample like any other, and so may be a constant.
const std::vector<void (*)(CallArguments&)> spoilers{
    [](CallArguments& a) {
        if (!is_float(a.src.format().type) && !is_float(a.dst().format().type)) a.constant = not_a_number;
    },
    [](CallArguments& a) {
        if (!is_float(a.src.format().type)) a.upper = not_a_number;
    },
    [](CallArguments& a) { a.constant = {}; },
    [](CallArguments& a) { a.weight = not_a_number; },
    [](CallArguments& a) { a.weight = infinity; },
    [](CallArguments& a) { a.multiplier = {not_a_number}; },
    [](CallArguments& a) { a.horizontal.back() = a.matrix.back() = not_a_number; },
    [](CallArguments& a) { a.vertical = a.matrix = {}; },
    [](CallArguments& a) { a.table.pop_back(); },
    [](CallArguments& a) {
        a.window = {INT_MIN, 3};
    },
    [](CallArguments& a) {
        a.window = {INT_MAX, INT_MAX};
    },
    [](CallArguments& a) { a.scale = {INT_MIN}; },
    [](CallArguments& a) { a.scale = {max_scale + 1}; },
    [](CallArguments& a) {
        a.map = {-1, -1, -1};
    },
    [](CallArguments& a) { spoil(a.order); },
    [](CallArguments& a) { spoil(a.range); },
    [](CallArguments& a) { spoil(a.mode); },
    [](CallArguments& a) { spoil(a.comparison); },
    [](CallArguments& a) { spoil(a.axis); },
    [](CallArguments& a) { spoil(a.norm); },
    [](CallArguments& a) { spoil(a.neighbors); },
    [](CallArguments& a) { spoil(a.alpha.emplace()); },
    [](CallArguments& a) { spoil(a.rounding); },
    [](CallArguments& a) { spoil(a.aperture); },
    [](CallArguments& a) { spoil(a.local_mean); },
    [](CallArguments& a) { spoil(a.border); },
};

// An operation uses only some of the parameters. A bad one is refused, or else it changes no byte.
TEST_P(AnyCall, NeverUsesABadParameter) {
    std::vector<int> refusals(spoilers.size());
    for_each_call(memory(), [&](RandomCall& call, std::mt19937& /*random*/) {
        const std::string sound = call.run(call.arguments()).buffer;
        for (std::size_t i = 0; i < spoilers.size(); ++i) {
            CallArguments arguments = call.arguments();
            spoilers[i](arguments);
            const RandomCall::Outcome outcome = call.run(arguments);
            refusals[i] += outcome.error ? 1 : 0;
            EXPECT_TRUE(outcome.buffer == (outcome.error ? call.untouched() : sound)) << "spoiler " << i;
        }
    });
    EXPECT_EQ(std::count(refusals.begin(), refusals.end(), 0), 0);
}

}  // namespace
}  // namespace cuimg::test
