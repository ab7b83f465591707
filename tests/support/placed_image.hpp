// An image at a chosen offset and pitch, in an allocation of its own.
#pragma once

#include "tests/support/picture.hpp"

namespace cuimg::test {

// In samples.
struct Placement {
    int offset = 0;
    int padding = 0;

    // A third are aligned and have no gaps.
    static Placement random(std::mt19937& random);
};

// Tiny, near the end of a warp's or a tile's share of a row, or anything.
Size random_size(std::mt19937& random);

enum class Surround {
    // For inputs. The allocation ends with the last pixel, and the bytes between the pixels are never
    // written, so that compute-sanitizer reports any read outside the view.
    nothing,
    // For outputs.
    guard_bytes,
};

class PlacedImage {
public:
    PlacedImage(const Picture& picture, Memory memory, Placement placement, Surround surround);

    ImageView view() const { return view_; }
    testing::AssertionResult guards_intact() const;

private:
    Image allocation_;
    ImageView view_;
};

}  // namespace cuimg::test
