// The images of one call, and the checks on them that every operation shares.
#pragma once

#include <cuimg/image_view.hpp>
#include <cuimg/options.hpp>
#include <cuimg/per_channel.hpp>
#include <cuimg/stream.hpp>

#include <array>
#include <cstddef>
#include <initializer_list>

#include "kernels/core/records.hpp"
#include "kernels/engines/shared/selection.hpp"
#include "src/base/option_parts.hpp"

namespace cuimg {

// An image, and its parameter's name in the public header.
template <class View>
struct Named {
    const char* name = "";
    View view;
};
using In = Named<ConstImageView>;
using Out = Named<ImageView>;

struct PixelRows {
    std::size_t width;
    std::size_t height;

    // Images without gaps between their rows can be treated as one long row.
    static PixelRows longest(Size size, bool contiguous) {
        const PixelRows rows{static_cast<std::size_t>(size.width), static_cast<std::size_t>(size.height)};
        return contiguous ? PixelRows{rows.width * rows.height, 1} : rows;
    }
};

struct Offset {
    int x = 0;
    int y = 0;
};

// Where a view lies in the whole image, of which a pipeline may have only a strip.
struct ImagePart {
    Offset origin{};
    Size whole{};  // Empty in a direct call, whose views are whole.

    Size whole_size_of(const ImageLayout& view) const { return whole.width > 0 ? whole : view.size(); }
    Rect rect_of(const ImageLayout& view) const { return {origin.x, origin.y, view.width(), view.height()}; }
};

// Of a call's first input and output, and of the whole images that they are parts of.
struct PassSizes {
    Size input;
    Size output;
    Size whole_input;
    Size whole_output;
};

// A call's inputs. Only a formula has more than four.
class CallInputs {
public:
    static constexpr int most = 16;

    CallInputs() = default;
    CallInputs(const PerChannel<In>& inputs) {
        for (const In& input : inputs) push_back(input);
    }

    void push_back(const In& input) { inputs_.at(size_++) = input; }
    int size() const { return size_; }
    const In& operator[](int index) const { return inputs_[index]; }
    const In* begin() const { return inputs_.data(); }
    const In* end() const { return inputs_.data() + size_; }

private:
    std::array<In, most> inputs_{};
    int size_ = 0;
};

// Whether an output may be the very same view as an input.
enum class InPlace { refused, accepted };

void check_same_size(const char* operation, const In& image, const In& model);
void check_format_among(const char* operation, const In& image, std::initializer_list<Format> accepted);
void check_mask_format(const char* operation, ConstImageView mask);
// Throws unless both are on the GPU, or neither is.
void check_same_side(const char* operation, const In& image, const In& model);
void check_apart(const char* operation, const In& output, const In& other, InPlace in_place);

struct Call {
    const char* operation;
    CallInputs inputs;
    PerChannel<Out> outputs;
    WriteOptions options;
    StreamRef stream;
    // The rest is a pipeline's. The parts differ for a resize, and for a filter on the CPU, whose outputs
    // may cover just some of its input.
    ImagePart input_part{};
    ImagePart output_part{};
    void* scratch = nullptr;  // Node::scratch_bytes() of device memory.
    // One for each of Node::values(), if any of those changes from run to run. Otherwise it is null.
    const kernels::AnySource* values = nullptr;
    // If any of them is stored: kernels::most_settings_bytes of device memory, for a setup kernel's result.
    void* settings = nullptr;
    PerChannel<kernels::ScalarRecord*> records{};  // Where a step writes those that it gives.

    const ImageView& output() const { return outputs[0].view; }
    // Where the outputs start in inputs of the same size.
    Offset output_origin() const {
        return {output_part.origin.x - input_part.origin.x, output_part.origin.y - input_part.origin.y};
    }
    PassSizes sizes() const {
        return {inputs[0].view.size(), output().size(), input_part.whole_size_of(inputs[0].view),
                output_part.whole_size_of(output())};
    }
    // Where the first input and the first output lie in their whole images.
    Rect input_rect() const { return input_part.rect_of(inputs[0].view); }
    Rect output_rect() const { return output_part.rect_of(output()); }
    bool on_gpu() const { return output().memory() == Memory::device; }

    // Inputs first, then outputs, then the mask.
    template <class Visit>
    void for_each_image(Visit visit) const {
        for (const In& input : inputs) visit(input);
        for (const Out& output : outputs) visit(In{output.name, output.view});
        if (options.mask) visit(In{"mask", *options.mask});
    }

    // Each throws an Error that names the image at fault.
    void check_sizes() const;
    void check_options() const;
    void check_memory() const;
    void check_overlap(InPlace in_place) const;

    kernels::Selection selection() const;

    PixelRows longest_rows() const;
    // The bytes of all the images together.
    std::size_t bytes() const;
};

// What a functor's parameters are checked against.
struct Binding {
    const char* operation;
    Format input;  // The first input's format; without inputs, the output's.
    Format output;

    static Binding of(const Call& call) {
        const Format output = call.output().format();
        return {call.operation, call.inputs.size() > 0 ? call.inputs[0].view.format() : output, output};
    }
};

inline kernels::InputRows rows_of(ConstImageView view) {
    return {view.row<kernels::u8>(0), view.pitch()};
}

inline kernels::OutputRows rows_of(ImageView view) {
    return {view.row<kernels::u8>(0), view.pitch()};
}

}  // namespace cuimg
