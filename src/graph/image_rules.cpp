#include "src/graph/image_rules.hpp"

#include "src/base/fail.hpp"

namespace cuimg {
namespace {

void check_count(const char* caller, const char* argument, std::size_t given, std::size_t wanted) {
    if (given == wanted) return;
    fail(ErrorCode::invalid_argument, caller, argument, " has ", given, given == 1 ? " image" : " images",
         "; the pipeline has ", wanted);
}

bool has_no_pixels(Size size) {
    return size.width == 0 || size.height == 0;
}

Size size_at(Resolution resolution, Size full) {
    return resolution == Resolution::half ? chroma_size(full) : full;
}

void set_result_sizes(const Step& step, std::vector<Size>& sizes) {
    const Size size =
        step.resizes() ? step.size_rule(sizes[step.images.size_model.id]) : sizes[step.frame().id];
    for (const GraphImage& result : step.results) sizes[result.id] = size_at(result.resolution, size);
}

void check_step_sizes(const Step& step, const std::vector<Size>& sizes) {
    const Size frame = sizes[step.frame().id];
    const char* frame_name = step.operands.empty() ? "the current image" : step.operands[0].name;
    const auto check = [&](const char* name, const GraphImage& image) {
        const Size wanted = size_at(image.resolution, frame);
        if (image.resolution == Resolution::own || sizes[image.id] == wanted) return;
        fail(ErrorCode::size_mismatch, step.name(), name, " is ", sizes[image.id], ", but ", frame_name,
             " is ", frame, "; it must be ", wanted);
    };
    for (std::size_t i = 1; i < step.operands.size(); ++i)
        check(step.operands[i].name, step.images.operands[i]);
    if (step.images.mask) check("mask", *step.images.mask);
    if (step.passes_samples_on()) check("the current image", step.images.passed_on);

    if (!step.takes_any_one_size()) {
        std::vector<Size> of_operands;
        of_operands.reserve(step.images.operands.size());
        for (const GraphImage& operand : step.images.operands) of_operands.push_back(sizes[operand.id]);
        step.node->check_operand_sizes(of_operands);
    }

    const Size result = sizes[step.results[0].id];
    if (has_no_pixels(frame) == has_no_pixels(result)) return;
    fail(ErrorCode::size_mismatch, step.name(), frame_name, " is ", frame, " and the result is ", result,
         "; either both are empty, or neither");
}

// So that one list can hold the inputs and the outputs.
ImageView without_const(ConstImageView view) {
    return {const_cast<void*>(view.data()), view.size(), view.pitch(), view.format(), view.memory()};
}

}  // namespace

std::size_t Images::bytes_of(const std::vector<GraphImage>& images) const {
    std::size_t bytes = 0;
    for (const GraphImage& image : images)
        bytes += pixel_bytes(image.format) * sizes[image.id].width * sizes[image.id].height;
    return bytes;
}

ImageRules::ImageRules(const Graph& graph)
    : graph_(graph), given_(graph.inputs()), spreads_(graph.image_count()) {
    given_.insert(given_.end(), graph.outputs().begin(), graph.outputs().end());
    for (std::size_t i = 0; i < graph.inputs().size(); ++i) names_.push_back("inputs[" + describe(i) + "]");
    for (std::size_t i = 0; i < graph.outputs().size(); ++i) names_.push_back("outputs[" + describe(i) + "]");

    for (auto step = graph.steps().rbegin(); step != graph.steps().rend(); ++step) {
        const auto mark = [&](const GraphImage& image) { spreads_[image.id] = true; };
        if (spreads_[step->results[0].id]) std::for_each(step->reads.begin(), step->reads.end(), mark);
        for (const GraphImage& operand : step->images.operands) {
            if (!step->node->footprint().is_same_pixel() || operand.resolution == Resolution::own)
                mark(operand);
        }
    }
}

// If an input spreads, one block would overwrite pixels that another still needs for its halo.
InPlace ImageRules::rule_between(const GraphImage& input, const GraphImage& output) const {
    const bool is_safe = !spreads_[input.id] && graph_.last_reader_of(input) <= graph_.writer_of(output);
    return is_safe ? InPlace::accepted : InPlace::refused;
}

std::vector<Size> ImageRules::sizes_for(const std::vector<ConstImageView>& inputs) const {
    std::vector<Size> sizes(graph_.image_count(), inputs[0].size());
    if (graph_.has_one_size()) return sizes;
    for (std::size_t i = 0; i < inputs.size(); ++i) sizes[given_[i].id] = inputs[i].size();
    // A dropped step's result can still give its size to another.
    for (const Step& step : graph_.recipe().steps()) set_result_sizes(step, sizes);
    for (const Step& step : graph_.steps()) {
        set_result_sizes(step, sizes);
        check_step_sizes(step, sizes);
    }
    return sizes;
}

Images ImageRules::check(const char* caller, const std::vector<ConstImageView>& inputs,
                         const OutputImages& outputs) const {
    check_count(caller, "inputs", inputs.size(), graph_.inputs().size());
    check_count(caller, "outputs", outputs.size(), graph_.outputs().size());
    Images images{sizes_for(inputs), std::vector<ImageView>(graph_.image_count())};
    const auto named = [&](std::size_t i) { return In{names_[i].c_str(), images.views[given_[i].id]}; };

    for (std::size_t i = 0; i < given_.size(); ++i) {
        const bool is_output = i >= inputs.size();
        const ImageView& view = images.views[given_[i].id] =
            is_output ? outputs[static_cast<int>(i - inputs.size())] : without_const(inputs[i]);
        if (graph_.has_one_size()) check_same_size(caller, named(i), named(0));
        if (view.size() != images.sizes[given_[i].id]) {
            fail(ErrorCode::size_mismatch, caller, names_[i], " is ", view.size(), ", but the steps make it ",
                 images.sizes[given_[i].id]);
        }
        images.has_pixels_to_write |= is_output && !view.empty();
        (view.memory() == Memory::device ? images.any_on_gpu : images.any_on_host) = true;
        images.any_pinned |= view.memory() == Memory::pinned;
    }
    for (std::size_t i = 0; i < given_.size(); ++i) {
        if (!named(i).view.empty()) check_format_among(caller, named(i), {given_[i].format});
    }
    for (std::size_t output = inputs.size(); output < given_.size(); ++output) {
        for (std::size_t other = 0; other < output; ++other) {
            check_apart(
                caller, named(output), named(other),
                other < inputs.size() ? rule_between(given_[other], given_[output]) : InPlace::refused);
        }
    }
    return images;
}

}  // namespace cuimg
