// What holds for every one of the catalogue's whole calls, whatever it computes.
#include "tests/support/backend.hpp"
#include "tests/support/random_choice.hpp"
#include "tests/support/random_whole_call.hpp"

namespace cuimg::test {
namespace {

CUIMG_BACKEND_SUITE(AnyWholeCall);

TEST_P(AnyWholeCall, GivesTheSameBytesOnAnyViewAndWritesNoOthers) {
    for_each_whole_call(8, [](const RandomWholeCall& call, std::mt19937& random) {
        const PlacedOperands operands(call, call.expected.format, memory(), random);
        call.run(operands.in, operands.output.view());
        EXPECT_TRUE(same(Picture::read(operands.output.view()), call.expected));
        EXPECT_TRUE(operands.output.guards_intact());
    });
}

TEST_P(AnyWholeCall, TakesAFormatOrRefusesItWithNothingWritten) {
    for_each_whole_call(4, [](const RandomWholeCall& call, std::mt19937& random) {
        const PlacedOperands operands(call, {up_to(random, Type::f32), between(random, 1, max_channels)},
                                      memory(), random);
        try {
            call.run(operands.in, operands.output.view());
            EXPECT_TRUE(operands.output.guards_intact());
        } catch (const Error& error) {
            EXPECT_EQ(error.code(), ErrorCode::unsupported_format) << error.what();
            EXPECT_TRUE(operands.output_is_untouched());
        }
    });
}

TEST_P(AnyWholeCall, RefusesImagesThatDoNotGoTogether) {
    for_each_whole_call(2, [](const RandomWholeCall& call, std::mt19937& random) {
        const PlacedOperands operands(call, call.expected.format, memory(), random);
        const ImageView out = operands.output.view();
        const auto spoiled = random() % operands.in.size();
        const ConstImageView input = operands.in[spoiled];
        const auto is_refused = [&](ConstImageView instead, ErrorCode code) {
            std::vector<ConstImageView> in = operands.in;
            in[spoiled] = instead;
            return fails(code, "", [&] { call.run(in, out); });
        };
        const Memory elsewhere = memory() == Memory::device ? Memory::host : Memory::device;
        EXPECT_TRUE(is_refused({input.data(), input.size(), input.pitch(), input.format(), elsewhere},
                               ErrorCode::memory_mismatch));
        EXPECT_TRUE(is_refused(input.roi({0, 0, 0, 1}), ErrorCode::size_mismatch));

        // It starts in the word that has the output's first byte.
        const auto* const word = out.row<char>(0) - reinterpret_cast<std::uintptr_t>(out.data()) % 4;
        EXPECT_TRUE(is_refused({word, input.size(), input.row_bytes(), input.format(), memory()},
                               ErrorCode::overlap));
        EXPECT_TRUE(operands.output_is_untouched());
    });
}

}  // namespace
}  // namespace cuimg::test
