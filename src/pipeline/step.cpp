#include "src/pipeline/step.hpp"

#include <algorithm>
#include <utility>

#include "src/core/fail.hpp"

namespace cuimg {
namespace {

// Only its format matters.
ImageView stand_in(Format format) {
    return {nullptr, Size{}, 0, format, Memory::host};
}

PerChannel<Out> named(const OutputImages& images) {
    PerChannel<Out> outputs;
    for (const ImageView& image : images) outputs.push_back({"dst", image});
    return outputs;
}

Call call_with(const Step& step, Format output) {
    Call call{step.name(), {}, {}, step.options, {}};
    for (const Operand& operand : step.operands) {
        call.inputs.push_back({operand.name, stand_in(operand.view ? operand.view->format() : step.input)});
    }
    for (int i = 0; i < step.outputs; ++i) call.outputs.push_back({"dst", stand_in(output)});
    return call;
}

// The accepted format that is nearest to the first input's. If there is none, binding says why.
template <class Kernel>
Format output_of(const Step& step, const Operation<Kernel>& operation, Format first) {
    const Format wanted{step.wanted_type.value_or(first.type), step.wanted_channels.value_or(first.channels)};
    for (const int channels : {wanted.channels, step.wanted_channels.value_or(1)}) {
        const auto accepts = [&](Type type) {
            return find_rule(call_with(step, {type, channels}), operation.table->rules, operation.type_match);
        };
        if (accepts(wanted.type)) return {wanted.type, channels};
        for (const Type type : all_types) {
            if (!step.wanted_type && accepts(type)) return {type, channels};
        }
    }
    return wanted;
}

void check_passing_on(const Step& step) {
    const Format kept = step.kept ? step.kept->format() : step.input;
    if (step.outputs == 1 && step.output == kept) return;
    fail(ErrorCode::unsupported_format, step.name(), "it turns ", kept, " into ",
         step.outputs > 1 ? "several of " : "", step.output, "; with ", step.mask ? "a mask" : "Alpha::leave",
         ", a step must keep the format");
}

}  // namespace

void Step::bind(Format format_so_far) {
    if (options.mask) {
        fail(ErrorCode::invalid_argument, name(),
             "the options have a Mask; a step gets its mask from where()");
    }
    input = format_so_far;
    const auto first_view = operands.size() > 0 ? operands[0].view : std::nullopt;
    const Format first = first_view ? first_view->format() : input;
    const auto* pointwise = std::get_if<PointwiseOperation>(&operation);
    output = pointwise != nullptr ? output_of(*this, *pointwise, first)
                                  : output_of(*this, filter()->general, first);

    Call call = call_with(*this, output);
    if (mask) call.options.mask = stand_in(mask->format());
    if (pointwise != nullptr) {
        pointwise->bind(call, InPlace::accepted, functor);
    } else {
        const BoundFilter bound = filter()->bind(call, options, Compiled::at_run_time, functor);
        borders = bound.borders;
        const int value_bytes = bound.tuned != nullptr && bound.tuned->computes_pairs ? 2 : 4;
        window_bytes = value_bytes * std::max(bound.general->words_per_result, 1) *
                       std::max(filter()->window.height - 1, 2);
    }
    alpha = call.selection().alpha;
    if (passes_on()) check_passing_on(*this);
}

const char* Step::name() const {
    return filter() != nullptr ? filter()->general.name : std::get<PointwiseOperation>(operation).name;
}

std::vector<Pipeline::Input> Step::further_inputs() const {
    std::vector<Pipeline::Input> inputs;
    for (const Operand& operand : operands) {
        if (operand.view) inputs.push_back(*operand.view);
    }
    if (mask) inputs.push_back(*mask);
    return inputs;
}

void Step::run(const PerChannel<In>& inputs, const OutputImages& images, const FilterOptions& with_mask,
               StreamRef stream) const {
    if (filter() != nullptr) return cuimg::run(*filter(), inputs[0].view, named(images), with_mask, stream);
    cuimg::run(std::get<PointwiseOperation>(operation), inputs, named(images), with_mask, stream);
}

Step step(PointwiseOperation operation, const WriteOptions& options, const PerChannel<Operand>& operands) {
    Step made{std::move(operation), {}, operands};
    static_cast<WriteOptions&>(made.options) = options;
    return made;
}

Step step(StencilOperation operation, const FilterOptions& options) {
    return {std::move(operation), options, Operand{"src", so_far}};
}

Step step(PointwiseOperation operation, const WriteOptions& options) {
    return step(std::move(operation), options, Operand{"src", so_far});
}

Step step(PointwiseOperation operation, const WriteOptions& options, Pipeline::Input b) {
    return step(std::move(operation), options, {Operand{"a", so_far}, Operand{"b", b}});
}

}  // namespace cuimg
