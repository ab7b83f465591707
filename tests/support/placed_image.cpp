#include "tests/support/placed_image.hpp"

#include "tests/support/random_choice.hpp"

namespace cuimg::test {
namespace {

constexpr std::size_t guard_length = 64;

std::uint8_t guard_byte(std::size_t index) {
    return static_cast<std::uint8_t>(index * 37 + 165);
}

}  // namespace

Placement Placement::random(std::mt19937& random) {
    return chance(random, 3) ? Placement{} : Placement{between(random, 0, 16), between(random, 0, 16)};
}

Size random_size(std::mt19937& random) {
    if (chance(random, 4)) return {between(random, 1, 6), between(random, 1, 6)};
    if (chance(random, 2))
        return {one_of(random, {32, 43, 96, 128, 171, 256, 384, 512, 768, 1536}) + between(random, -2, 2),
                between(random, 1, 3)};
    return {chance(random, 2) ? 16 * between(random, 1, 4) : between(random, 1, 70), between(random, 1, 70)};
}

PlacedImage::PlacedImage(const Picture& picture, Memory memory, Placement placement, Surround surround) {
    const std::size_t sample = sample_bytes(picture.format.type);
    const std::size_t row = picture.size.width * pixel_bytes(picture.format);
    const std::size_t pitch = row + placement.padding * sample;
    const std::size_t margin = surround == Surround::guard_bytes ? guard_length : 0;
    const std::size_t start = margin + placement.offset * sample;
    const auto bytes = static_cast<int>(start + (picture.size.height - 1) * pitch + row + margin);

    allocation_ = Image({bytes, 1}, u8c1, memory);
    if (surround == Surround::guard_bytes) {
        Image guards({bytes, 1}, u8c1, Memory::host);
        for (int i = 0; i < bytes; ++i) guards.row<std::uint8_t>(0)[i] = guard_byte(i);
        copy(guards, allocation_);
    }
    view_ = ImageView(allocation_.row<std::uint8_t>(0) + start, picture.size, pitch, picture.format, memory);
    picture.write(view_);
}

testing::AssertionResult PlacedImage::guards_intact() const {
    const Image host = download(allocation_);
    const auto start =
        static_cast<std::size_t>(view_.row<std::uint8_t>(0) - allocation_.row<std::uint8_t>(0));
    // There is a gap before each row, and one after the last.
    for (int gap = 0; gap <= view_.height(); ++gap) {
        const std::size_t first = gap == 0 ? 0 : start + (gap - 1) * view_.pitch() + view_.row_bytes();
        const std::size_t end = gap == view_.height() ? host.row_bytes() : start + gap * view_.pitch();
        for (std::size_t i = first; i < end; ++i) {
            if (host.row<std::uint8_t>(0)[i] == guard_byte(i)) continue;
            return testing::AssertionFailure()
                   << "byte " << static_cast<long long>(i - start) << " from the view's start was written";
        }
    }
    return testing::AssertionSuccess();
}

}  // namespace cuimg::test
