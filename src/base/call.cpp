#include "src/base/call.hpp"

#include <algorithm>
#include <string>

#include "src/base/extent.hpp"
#include "src/base/fail.hpp"

namespace cuimg {
namespace {

kernels::AlphaRule alpha_rule(const Call& call) {
    if (call.output().format().channels != 4) return kernels::AlphaRule::process;
    if (call.options.alpha == Alpha::copy) return kernels::AlphaRule::copy;
    return call.options.alpha == Alpha::leave ? kernels::AlphaRule::leave : kernels::AlphaRule::process;
}

}  // namespace

void check_same_size(const char* operation, const In& image, const In& model) {
    if (image.view.size() == model.view.size()) return;
    fail(ErrorCode::size_mismatch, operation, image.name, " is ", image.view.size(), ", but ", model.name,
         " is ", model.view.size(), "; they must have one size");
}

void check_format_among(const char* operation, const In& image, std::initializer_list<Format> accepted) {
    if (std::find(accepted.begin(), accepted.end(), image.view.format()) != accepted.end()) return;
    std::string list;
    for (const Format format : accepted) list += (list.empty() ? "" : ", ") + to_string(format);
    fail(ErrorCode::unsupported_format, operation, image.name, " is ", image.view.format(),
         "; accepted: ", list);
}

void check_mask_format(const char* operation, ConstImageView mask) {
    check_format_among(operation, In{"mask", mask}, {{Type::u8, 1}});
}

void check_same_side(const char* operation, const In& image, const In& model) {
    if ((image.view.memory() == Memory::device) == (model.view.memory() == Memory::device)) return;
    fail(ErrorCode::memory_mismatch, operation, image.name, " is in ", image.view.memory(), ", but ",
         model.name, " is in ", model.view.memory(), "; they must all be on the GPU, or none");
}

void check_apart(const char* operation, const In& output, const In& other, InPlace in_place) {
    if (!share_bytes(output.view, other.view)) return;
    if (in_place == InPlace::accepted && identical(output.view, other.view)) return;
    fail(ErrorCode::overlap, operation, output.name, " overlaps ", other.name, "; they must be separate",
         in_place == InPlace::accepted ? ", or the very same view" : "");
}

void Call::check_sizes() const {
    for_each_image([&](const In& image) {
        check_same_size(operation, image, In{outputs[0].name, output()});
    });
}

void Call::check_options() const {
    if (options.mask) check_mask_format(operation, *options.mask);
    if (options.alpha) check_enum(operation, "alpha", *options.alpha, Alpha::leave);
    if (alpha_rule(*this) == kernels::AlphaRule::copy &&
        (inputs.size() == 0 || inputs[0].view.format() != output().format())) {
        fail(ErrorCode::unsupported_format, operation,
             "alpha is Alpha::copy, which needs a first input in the format of ", outputs[0].name, ", ",
             output().format());
    }
}

void Call::check_memory() const {
    for_each_image([&](const In& image) {
        check_same_side(operation, image, In{outputs[0].name, output()});
    });
}

void Call::check_overlap(InPlace in_place) const {
    const auto check = [&](const Out& output, const In& other, InPlace rule) {
        check_apart(operation, In{output.name, output.view}, other, rule);
    };
    for (const Out& output : outputs) {
        for (const In& input : inputs) check(output, input, in_place);
        for (const Out* other = outputs.begin(); other != &output; ++other) {
            check(output, In{other->name, other->view}, InPlace::refused);
        }
        // With several outputs, writing the first would change the mask of the others.
        if (options.mask) {
            check(output, In{"mask", *options.mask}, outputs.size() == 1 ? in_place : InPlace::refused);
        }
    }
}

kernels::Selection Call::selection() const {
    return {options.mask ? rows_of(*options.mask) : kernels::InputRows{}, output().format().channels,
            alpha_rule(*this)};
}

std::size_t Call::bytes() const {
    std::size_t bytes = 0;
    for_each_image([&](const In& image) { bytes += image.view.row_bytes() * image.view.height(); });
    return bytes;
}

PixelRows Call::longest_rows() const {
    bool contiguous = true;
    for_each_image([&](const In& image) { contiguous = contiguous && image.view.contiguous(); });
    return PixelRows::longest(output().size(), contiguous);
}

}  // namespace cuimg
