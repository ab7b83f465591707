#include "src/graph/step.hpp"

#include <algorithm>
#include <utility>

#include "src/base/fail.hpp"
#include "src/runtime/float_state.hpp"

namespace cuimg {
namespace {

// An image of which only the format matters.
ImageView stand_in(Format format) {
    return {nullptr, Size{}, 0, format, Memory::host};
}

// A call of the step that has no outputs yet.
Call call_without_outputs(const Step& step) {
    Call call{step.name(), {}, {}, step.options, {}};
    for (std::size_t i = 0; i < step.operands.size(); ++i)
        call.inputs.push_back({step.operands[i].name, stand_in(step.images.operands[i].format)});
    if (step.images.mask) call.options.mask = stand_in(step.images.mask->format);
    return call;
}

// The accepted output format that is nearest to the first input's. If there is none, binding will say why.
Format output_of(const Step& step, Call call) {
    const Format first = step.frame().format;
    const Format wanted{step.wanted_type.value_or(first.type), step.wanted_channels.value_or(first.channels)};
    for (const int channels : {wanted.channels, step.wanted_channels.value_or(1)}) {
        const auto accepts = [&](Type type) {
            call.outputs = {};
            for (int i = 0; i < step.outputs; ++i)
                call.outputs.push_back({"dst", stand_in({type, channels})});
            return step.node->formats().find(call);
        };
        if (accepts(wanted.type)) return {wanted.type, channels};
        for (const Type type : all_types) {
            if (!step.wanted_type && accepts(type)) return {type, channels};
        }
    }
    return wanted;
}

std::vector<GraphImage> results_of(const Step& step, const Call& call) {
    std::vector<GraphImage> results = step.fixed_results;
    if (results.empty()) results.assign(step.outputs, {0, output_of(step, call)});
    const Format first = results[0].format;
    const Format wanted{step.wanted_type.value_or(first.type), step.wanted_channels.value_or(first.channels)};
    if (wanted != first)
        fail(ErrorCode::unsupported_format, step.name(), "dst is ", wanted, "; accepted: ", first);
    int id = step.images.first_result_id;
    for (GraphImage& result : results) result.id = id++;
    return results;
}

void check_passing_on(const Step& step) {
    const char* cause = step.mask ? "a mask" : "Alpha::leave";
    if (step.resizes() || step.has_half_image())
        fail(ErrorCode::invalid_argument, step.name(), "it moves pixels, so it cannot have ", cause);
    const Format passed_on = step.images.passed_on.format;
    if (step.results.size() == 1 && step.output() == passed_on) return;
    fail(ErrorCode::unsupported_format, step.name(), "it turns ", passed_on, " into ",
         step.results.size() > 1 ? "several of " : "", step.output(), "; with ", cause,
         ", a step must keep the format");
}

// A strip has each image once, and could not have it both whole and in part.
void check_own_sized_images(const Step& step) {
    for (const GraphImage& whole : step.reads) {
        const auto is_part_of_it = [&](const GraphImage& other) {
            return other.id == whole.id && other.resolution != Resolution::own;
        };
        if (whole.resolution == Resolution::own &&
            std::any_of(step.reads.begin(), step.reads.end(), is_part_of_it))
            fail(ErrorCode::invalid_argument, step.name(),
                 "one image cannot be both its table or map and its pixels");
    }
}

}  // namespace

int index_of(const std::vector<GraphImage>& images, const GraphImage& image) {
    const auto is_it = [&](const GraphImage& other) { return other.id == image.id; };
    return static_cast<int>(std::find_if(images.begin(), images.end(), is_it) - images.begin());
}

Step::Step(NodeMaker maker, const PartOf<WriteOptions>& write_options, const PerChannel<Operand>& inputs)
    : make_node(std::move(maker)),
      options(write_options),
      operands(inputs.begin(), inputs.end()),
      node(make_node()) {}

// Defined here, so that they are not compiled again into each of Pipeline's functions.
Step::Step(const Step& other) = default;
Step::Step(Step&& other) noexcept = default;
Step& Step::operator=(Step&& other) noexcept = default;
Step::~Step() = default;

void Step::bind() {
    if (options.mask) {
        fail(ErrorCode::invalid_argument, name(),
             "the options have a Mask; a step gets its mask from where()");
    }
    const StandardFloatState standard_floats;
    Call call = call_without_outputs(*this);
    results = results_of(*this, call);
    for (const GraphImage& result : results) call.outputs.push_back({"dst", stand_in(result.format)});

    std::unique_ptr<Node> bound = make_node();
    bound->bind(call);
    call.check_options();
    alpha = call.selection().alpha;
    reads = images.operands;
    if (images.mask) reads.push_back(*images.mask);
    if (passes_samples_on()) {
        check_passing_on(*this);
        reads.push_back(images.passed_on);
    }

    check_own_sized_images(*this);

    std::optional<DeviceCode> offered = bound->device_code(call);
    code = offered ? std::make_shared<DeviceCode>(std::move(*offered)) : nullptr;
    node = std::move(bound);
}

bool Step::has_image_of(Resolution resolution) const {
    const auto has_it = [&](const GraphImage& image) { return image.resolution == resolution; };
    return std::any_of(images.operands.begin(), images.operands.end(), has_it) ||
           std::any_of(results.begin(), results.end(), has_it);
}

}  // namespace cuimg
