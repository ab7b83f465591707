// One row for each call that writes all of its output, and so takes no Mask: geometry, camera formats,
// objects and contrast. The large filters are here too, as the other rows have only small windows. The tests
// make random calls from the rows, and the benchmark's sweep times each in every format that it takes.
#pragma once

#include <cuimg/cuimg.hpp>

#include <functional>
#include <vector>

namespace cuimg::catalogue {

struct Shape {
    Size size;
    Format format;
};

struct Shapes {
    std::vector<Shape> inputs;
    Shape output;
};

struct WholeArguments {
    std::vector<ConstImageView> in;
    ImageView out;
    UsingScratch scratch;
    StreamRef stream;
};

struct WholeCall {
    const char* family;
    const char* name;
    // For a first input of about this size, which is at least 3x3. The call may refuse the format.
    std::function<Shapes(Size, Format)> shapes;
    std::function<void(const WholeArguments&)> call;
    bool takes_a_map = false;  // Then the second input is an f32c2 map of positions.
};

const std::vector<WholeCall>& whole_calls();

PixelPoint centre_of(Size size);

// The matrices of the rows that warp. The benchmark gives NPP these too.
AffineMatrix slight_turn(Size size);
Homography keystone(Size size);

}  // namespace cuimg::catalogue
