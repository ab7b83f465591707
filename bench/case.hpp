// What the benchmark knows about a case.
#pragma once

#include <cuimg/cuimg.hpp>

#include <functional>
#include <string>
#include <vector>

namespace cuimg::bench {

// One set of a case's images, and the stream to work on.
struct Frame {
    std::vector<ConstImageView> in;
    ImageView out;
    StreamRef stream;
};

using Call = std::function<void(const Frame&)>;

enum class Layout {
    whole,
    unaligned,  // Inputs at x = 1 and the output at x = 3 of wider images, and an odd width.
};

enum class Output {
    written,
    updated,               // It is read too.
    updated_where_masked,  // And the last input is a mask with two thirds set at random.
};

enum class Precision { exact, transcendental };

struct Shape {
    Size size;
    Format format;
};

struct Shapes {
    std::vector<Shape> inputs;
    Shape output;
};

struct Case {
    std::string name;
    std::vector<Format> inputs;
    Format output;
    Call cuimg;
    Layout layout = Layout::whole;
    Output use_of_output = Output::written;
    Memory memory = Memory::device;  // Otherwise the transfers are timed too.

    // In place of `inputs` and `output`, where the images differ in size.
    std::function<Shapes(Size)> shapes{};
    // Where the result is no image.
    std::function<bool(const Frame&)> agrees_with_cpu{};
    Precision precision = Precision::exact;
};

std::vector<Case> all_cases();

// Every operation in every format that it takes, aligned and not, as
// `sweep:FAMILY:OPERATION:FORMAT[_nhwc][_unaligned]`.
std::vector<Case> swept_cases();
inline constexpr int swept_constant = 7;

// NPP's way to a case's result. Empty where it has none, or is not installed.
Call npp_peer(const std::string& name, const std::vector<Frame>& frames, const Stream& stream);

}  // namespace cuimg::bench
