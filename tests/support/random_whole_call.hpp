// A sound call of one of the catalogue's whole calls, with random pixels.
#pragma once

#include <functional>

#include "tests/catalogue/whole_calls.hpp"
#include "tests/support/placed_image.hpp"

namespace cuimg::test {

struct RandomWholeCall {
    const catalogue::WholeCall& row;
    std::vector<Picture> inputs;
    Picture expected;  // From the CPU, on aligned images without gaps.

    // With a first input of about this size.
    static RandomWholeCall of(const catalogue::WholeCall& row, Size size, Format format,
                              std::mt19937& random);

    // With a Scratch of its own.
    void run(const std::vector<ConstImageView>& in, ImageView out) const;
};

// A call's images, each at an offset and a pitch of its own.
struct PlacedOperands {
    std::vector<PlacedImage> inputs;
    std::vector<ConstImageView> in;
    Picture before;
    PlacedImage output;

    PlacedOperands(const RandomWholeCall& call, Format format, Memory memory, std::mt19937& random)
        : before(Picture::of(call.expected.size, format, {1})),
          output(before, memory, Placement::random(random), Surround::guard_bytes) {
        for (const Picture& input : call.inputs)
            in.push_back(
                inputs.emplace_back(input, memory, Placement::random(random), Surround::nothing).view());
    }

    bool output_is_untouched() const {
        return output.guards_intact() && same(Picture::read(output.view()), before);
    }
};

// The formats that the row takes.
std::vector<Format> formats_of(const catalogue::WholeCall& row);

// So many for each row, each in a format that the row takes.
void for_each_whole_call(int calls, const std::function<void(const RandomWholeCall&, std::mt19937&)>& check);

}  // namespace cuimg::test
