// What the benchmark knows about a case.
#pragma once

#include <cuimg/cuimg.hpp>

#include <functional>
#include <string>
#include <vector>

#include "tests/catalogue/catalogue.hpp"
#include "tests/catalogue/short_names.hpp"
#include "tests/catalogue/whole_calls.hpp"

namespace cuimg::bench {

using namespace short_names;

// One set of a case's images, and the stream to work on.
struct Frame {
    std::vector<ConstImageView> in;
    ImageView out;
    StreamRef stream;
};

// Working memory for a call on this frame. All cases share it, as a program's calls would.
inline UsingScratch scratch_for(const Frame& frame) {
    static Scratch on_gpu(Memory::device);
    static Scratch on_cpu(Memory::host);
    return {frame.in[0].memory() == Memory::device ? on_gpu : on_cpu};
}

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

using catalogue::Precision;

enum class Launching {
    in_a_graph,
    on_a_plain_stream,
};

// Fills a device image, which is ready on return.
using Drawing = void (*)(ImageView);

using catalogue::Shape;
using catalogue::Shapes;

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
    std::function<double(const Frame&)> first_number{};  // Of the result, to compare with NPP's.
    Precision precision = Precision::exact;
    Launching launching = Launching::in_a_graph;
    bool resamples = false;  // Then a peer may sample at slightly other positions.

    // For a chain: makes the images in between, for frames of this size and memory, and returns the same
    // steps as direct calls.
    std::function<Call(Size, Memory)> apart{};
    // Where the inputs after the first are maps, and random numbers will not do. Fills them.
    std::function<void(const std::vector<ImageView>&)> make_maps{};
    // Where the time depends on the pixels: what the first input shows in place of noise.
    Drawing draw = nullptr;
    bool gives_labels = false;  // Then a peer may number the components in another order.
};

// One of a peer's ways to a case's result.
struct Route {
    std::string name;
    Call call;
    Launching launching = Launching::in_a_graph;
    std::function<double(const Frame&)> first_number{};  // Where the result is no image. After `call`.
    Call definition{};  // Where the peer defines the operation in another way: cuimg's call for that result.
};

}  // namespace cuimg::bench
