#include "tests/support/random_whole_call.hpp"

#include "tests/support/masks.hpp"
#include "tests/support/rounds.hpp"

namespace cuimg::test {
namespace {

Picture random_input(const catalogue::WholeCall& row, const catalogue::Shape& shape, bool is_first,
                     std::mt19937& random) {
    if (row.takes_a_map && !is_first) {
        return picture_from(shape.size, shape.format, [&](int x, int y, int c) {
            return (c == 0 ? x : y) + between(random, -300, 300) / 100.0;
        });
    }
    if (shape.format == u8c1 && chance(random, 2)) return random_mask(shape.size, random);
    return Picture::random(shape.size, shape.format, random, Draw::colors);
}

Picture result_on_cpu(const RandomWholeCall& call, const catalogue::Shape& output) {
    std::vector<Image> images;
    std::vector<ConstImageView> in;
    in.reserve(call.inputs.size());
    for (const Picture& input : call.inputs) in.push_back(images.emplace_back(input.in(Memory::host)));
    Image out(output.size, output.format, Memory::host);
    call.run(in, out);
    return Picture::read(out);
}

}  // namespace

std::vector<Format> formats_of(const catalogue::WholeCall& row) {
    std::vector<Format> accepted;
    for (const Format format : all_formats()) {
        const catalogue::Shapes shapes = row.shapes({4, 4}, format);
        RandomWholeCall call{row, {}, {}};
        for (const catalogue::Shape& shape : shapes.inputs)
            call.inputs.push_back(Picture::of(shape.size, shape.format, {1}));
        try {
            result_on_cpu(call, shapes.output);
            accepted.push_back(format);
        } catch (const Error& error) {
            EXPECT_EQ(error.code(), ErrorCode::unsupported_format) << error.what();
        }
    }
    return accepted;
}

RandomWholeCall RandomWholeCall::of(const catalogue::WholeCall& row, Size size, Format format,
                                    std::mt19937& random) {
    const catalogue::Shapes shapes = row.shapes(size, format);
    RandomWholeCall call{row, {}, {}};
    for (const catalogue::Shape& shape : shapes.inputs)
        call.inputs.push_back(random_input(row, shape, call.inputs.empty(), random));
    call.expected = result_on_cpu(call, shapes.output);
    return call;
}

void RandomWholeCall::run(const std::vector<ConstImageView>& in, ImageView out) const {
    Scratch scratch(out.memory());
    row.call({in, out, {scratch}, {}});
}

void for_each_whole_call(int calls, const std::function<void(const RandomWholeCall&, std::mt19937&)>& check) {
    std::mt19937 random = next_generator();
    for (const catalogue::WholeCall& row : catalogue::whole_calls()) {
        const std::vector<Format> formats = formats_of(row);
        ASSERT_FALSE(formats.empty()) << row.name;
        for (int trial = 0; trial < calls * rounds() && !testing::Test::HasFailure(); ++trial) {
            const Size size{one_of(random, {between(random, 3, 20), between(random, 60, 300)}),
                            one_of(random, {between(random, 3, 20), between(random, 30, 80)})};
            const Format format = formats[random() % formats.size()];
            SCOPED_TRACE(testing::Message() << row.name << " of " << to_string(format) << ", " << size.width
                                            << "x" << size.height);
            check(RandomWholeCall::of(row, size, format, random), random);
        }
    }
}

}  // namespace cuimg::test
