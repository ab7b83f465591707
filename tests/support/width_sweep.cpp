#include "tests/support/width_sweep.hpp"

#include <algorithm>
#include <cstdint>

#include "tests/support/placed_image.hpp"
#include "tests/support/random_whole_call.hpp"

namespace cuimg::test {
namespace {

constexpr int height = 4;
constexpr int alignment = 16;

Placement placement_of(int width, Format format, Rows rows) {
    const auto sample = static_cast<int>(sample_bytes(format.type));
    const int padding = (alignment - width * format.channels * sample % alignment) / sample;
    return rows == Rows::aligned ? Placement{0, padding} : Placement{1, padding + 1};
}

// Where the result for each width lies in the buffer.
struct ResultLayout {
    std::vector<catalogue::Shapes> shapes;  // From the first width on.
    std::vector<int> tops;
    std::size_t offset = 0;
    Size buffer{0, 0};  // In bytes.

    explicit ResultLayout(const WidthSweep& sweep) {
        for (int width = sweep.first_width; width <= sweep.last_width; ++width) {
            shapes.push_back(sweep.call.shapes({width, height}, sweep.format));
            tops.push_back(buffer.height);
            buffer.height += shapes.back().output.size.height;
        }
        const auto [widest, format] = shapes.back().output;
        const Placement placement = placement_of(widest.width, format, sweep.rows);
        offset = placement.offset * sample_bytes(format.type);
        buffer.width = static_cast<int>((widest.width * format.channels + placement.padding) *
                                        sample_bytes(format.type));
    }
};

std::vector<std::uint8_t> results_in(Memory memory, const WidthSweep& sweep, const ResultLayout& layout,
                                     const std::vector<Picture>& widest_inputs) {
    std::vector<PlacedImage> inputs;
    inputs.reserve(widest_inputs.size());
    for (const Picture& input : widest_inputs)
        inputs.emplace_back(input, memory, placement_of(input.size.width, input.format, sweep.rows),
                            Surround::nothing);
    const auto pitch = static_cast<std::size_t>(layout.buffer.width);
    Image buffer(layout.buffer, u8c1, memory);
    fill(buffer, 0x5A);
    Scratch scratch(memory);
    // The widest comes first, so that a shared Scratch need not grow.
    for (std::size_t i = layout.shapes.size(); i-- > 0;) {
        if (sweep.scratch_use == ScratchUse::one_for_each_width) scratch = Scratch(memory);
        const auto& [input_shapes, output] = layout.shapes[i];
        std::vector<ConstImageView> in;
        in.reserve(inputs.size());
        for (const catalogue::Shape& input : input_shapes)
            in.push_back(inputs[in.size()].view().roi({0, 0, input.size.width, input.size.height}));
        const ImageView out(buffer.row<char>(layout.tops[i]) + layout.offset, output.size, pitch,
                            output.format, memory);
        sweep.call.call({in, out, {scratch}, {}});
    }
    std::vector<std::uint8_t> bytes(pitch * layout.buffer.height);
    copy(buffer, ImageView(bytes.data(), layout.buffer, pitch, u8c1, Memory::host));
    return bytes;
}

}  // namespace

testing::AssertionResult WidthSweep::gives_the_cpus_bytes(std::mt19937& random) const {
    const ResultLayout layout(*this);
    const std::vector<Picture> inputs =
        RandomWholeCall::of(call, {last_width, height}, format, random).inputs;
    const std::vector<std::uint8_t> actual = results_in(Memory::device, *this, layout, inputs);
    const std::vector<std::uint8_t> expected = results_in(Memory::host, *this, layout, inputs);
    if (actual == expected) return testing::AssertionSuccess();

    const auto wrong = std::mismatch(actual.begin(), actual.end(), expected.begin()).first - actual.begin();
    const auto result =
        std::upper_bound(layout.tops.begin(), layout.tops.end(), wrong / layout.buffer.width) - 1;
    return testing::AssertionFailure()
           << call.name << " of " << to_string(format) << ", " << first_width + (result - layout.tops.begin())
           << " pixels wide, " << (rows == Rows::aligned ? "aligned" : "unaligned") << ": byte "
           << wrong % layout.buffer.width << " of row " << wrong / layout.buffer.width - *result
           << " differs";
}

}  // namespace cuimg::test
