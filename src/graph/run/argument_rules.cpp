#include "src/graph/run/argument_rules.hpp"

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

// The position among all the inputs or outputs of each image, as a name such as "inputs[2]".
template <class Value>
void add_names(const char* list, std::size_t images, const std::vector<Value>& values,
               std::vector<std::string>& names) {
    auto value = values.begin();
    for (std::size_t position = 0; position < images + values.size(); ++position) {
        if (value != values.end() && value->position == position) {
            ++value;
        } else {
            names.push_back(list + ("[" + describe(position) + "]"));
        }
    }
}

void note_variables(const std::vector<detail::ValueArgument>& values, Arguments& arguments) {
    for (const detail::ValueArgument& value : values) {
        if (value.variable != nullptr)
            (value.variable->memory() == Memory::device ? arguments.any_on_gpu
                                                        : arguments.has_variable_on_host) = true;
    }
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

    if (step.results.empty()) return;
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

std::size_t Arguments::bytes_of(const std::vector<GraphImage>& images) const {
    std::size_t bytes = 0;
    for (const GraphImage& image : images)
        bytes += pixel_bytes(image.format) * sizes[image.id].width * sizes[image.id].height;
    return bytes;
}

ArgumentRules::ArgumentRules(const Graph& graph)
    : graph_(graph), value_rules_(graph), given_(graph.inputs()), spreads_(graph.value_count()) {
    given_.insert(given_.end(), graph.outputs().begin(), graph.outputs().end());
    add_names("inputs", graph.inputs().size(), graph.parameters(), names_);
    add_names("outputs", graph.outputs().size(), graph.record_outputs(), names_);

    // A measurement spreads nothing, as it has finished before any step reads its record.
    const auto mark = [&](const GraphImage& image) { spreads_[image.id] = true; };
    const auto spreads = [&](const GraphImage& image) -> bool { return spreads_[image.id]; };
    for (auto step = graph.steps().rbegin(); step != graph.steps().rend(); ++step) {
        if (step->results.empty()) continue;
        if (std::any_of(step->results.begin(), step->results.end(), spreads))
            std::for_each(step->reads.begin(), step->reads.end(), mark);
        for (const GraphImage& operand : step->images.operands) {
            if (!step->node->footprint().is_same_pixel() || operand.resolution == Resolution::own)
                mark(operand);
        }
    }
}

void ArgumentRules::set_result_sizes(const char* caller, const Step& step, const RunRecords& records,
                                     std::vector<Size>& sizes) const {
    Size size = sizes[step.frame().id];
    if (step.gives.size_from_region != nullptr) {
        const RecordUse& region = step.record_uses[0];
        try {
            size = step.gives.size_from_region(size, records.source_for(region));
        } catch (const Error& error) {
            value_rules_.blame(caller, region.record.value(), error);
        }
    } else if (step.resizes()) {
        size = step.gives.size(sizes[step.images.size_model.id]);
    }
    for (const GraphImage& result : step.results) sizes[result.id] = size_at(result.resolution, size);
}

std::vector<Size> ArgumentRules::sizes_for(const char* caller, const std::vector<ConstImageView>& inputs,
                                           const RunRecords& records) const {
    std::vector<Size> sizes(graph_.value_count(), inputs[0].size());
    if (graph_.has_one_size()) return sizes;
    for (std::size_t i = 0; i < inputs.size(); ++i) sizes[given_[i].id] = inputs[i].size();
    // A dropped step's result can still give its size to another.
    for (const Step& step : graph_.recipe().steps()) set_result_sizes(caller, step, records, sizes);
    for (const Step& step : graph_.steps()) {
        if (step.first_result_id >= graph_.recipe().value_count())
            set_result_sizes(caller, step, records, sizes);
        check_step_sizes(step, sizes);
    }
    return sizes;
}

In ArgumentRules::named(const Arguments& arguments, std::size_t index) const {
    return {names_[index].c_str(), arguments.views[given_[index].id]};
}

// If an input spreads, one block would overwrite pixels that another still needs for its halo.
void ArgumentRules::check_overlaps(const char* caller, Arguments& arguments) const {
    const std::size_t inputs = graph_.inputs().size();
    for (std::size_t output = inputs; output < given_.size(); ++output) {
        const In written = named(arguments, output);
        for (std::size_t other = 0; other < output; ++other) {
            const bool may_be_shared = other < inputs && !spreads_[given_[other].id];
            check_apart(caller, written, named(arguments, other),
                        may_be_shared ? InPlace::accepted : InPlace::refused);
            const bool is_known = !arguments.shared_views.empty() &&
                                  arguments.shared_views.back().output.id == given_[output].id;
            if (!may_be_shared || written.view.empty() ||
                written.view.data() != named(arguments, other).view.data())
                continue;
            // Of several inputs with this view, the one that is read last counts.
            if (!is_known) arguments.shared_views.push_back({given_[other], given_[output]});
            GraphImage& input = arguments.shared_views.back().input;
            if (graph_.last_reader_of(given_[other]) > graph_.last_reader_of(input)) input = given_[other];
        }
    }
}

Arguments ArgumentRules::check(const char* caller, const InputImages& inputs,
                               const OutputImages& outputs) const {
    Arguments arguments{value_rules_.check(caller, inputs, outputs)};
    check_count(caller, "inputs", inputs.views.size(), graph_.inputs().size());
    check_count(caller, "outputs", outputs.views.size(), graph_.outputs().size());
    arguments.sizes = sizes_for(caller, inputs.views, arguments.records);
    arguments.views.resize(graph_.value_count());
    note_variables(inputs.values, arguments);
    note_variables(outputs.values, arguments);
    for (const detail::ValueArgument& output : outputs.values) arguments.variables.push_back(output.variable);
    arguments.has_anything_to_write = !outputs.values.empty();

    const std::size_t input_count = inputs.views.size();
    for (std::size_t i = 0; i < given_.size(); ++i) {
        const bool is_output = i >= input_count;
        const ImageView& view = arguments.views[given_[i].id] =
            is_output ? outputs.views[i - input_count] : without_const(inputs.views[i]);
        if (graph_.has_one_size()) check_same_size(caller, named(arguments, i), named(arguments, 0));
        if (view.size() != arguments.sizes[given_[i].id]) {
            fail(ErrorCode::size_mismatch, caller, names_[i], " is ", view.size(), ", but the steps make it ",
                 arguments.sizes[given_[i].id]);
        }
        arguments.has_anything_to_write |= is_output && !view.empty();
        (view.memory() == Memory::device ? arguments.any_on_gpu : arguments.any_on_host) = true;
        arguments.any_pinned |= view.memory() == Memory::pinned;
    }
    for (std::size_t i = 0; i < given_.size(); ++i) {
        if (!named(arguments, i).view.empty())
            check_format_among(caller, named(arguments, i), {given_[i].format});
    }
    check_overlaps(caller, arguments);
    return arguments;
}

}  // namespace cuimg
