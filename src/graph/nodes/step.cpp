#include "src/graph/nodes/step.hpp"

#include <algorithm>
#include <utility>

#include "src/base/fail.hpp"
#include "src/runtime/float_state.hpp"

namespace cuimg {
namespace {

// A call of the step that has no outputs yet.
Call call_without_outputs(const Step& step) {
    Call call{step.name(), {}, {}, step.options, {}};
    for (std::size_t i = 0; i < step.operands.size(); ++i)
        call.inputs.push_back({step.operands[i].name, stand_in(step.images.operands[i].format)});
    if (step.images.mask) call.options.mask = stand_in(step.images.mask->format);
    return call;
}

// A Scalar whose size is known must suit the channels, whatever its numbers will be.
void check_record_sizes(const Step& step) {
    for (std::size_t i = 0; i < step.record_uses.size(); ++i) {
        const NodeValue& value = step.node->values()[i];
        if (value.check == nullptr || step.record_uses[i].size() <= 1) continue;
        AnySource ones{};
        set_given(ones, {{1, 1, 1, 1}, step.record_uses[i].size(), 0});
        value.check(step.binding, value.name, ones);
    }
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
    results = gives.images_of(*node, call, frame().format);
    record_results = gives.records;
    int id = first_result_id;
    for (GraphImage& result : results) result.id = id++;
    for (GraphRecord& result : record_results) result.id = id++;
    for (const GraphImage& result : results) call.outputs.push_back({"dst", stand_in(result.format)});

    std::unique_ptr<Node> bound = make_node();
    bound->bind(call);
    binding = Binding::of(call);
    bound->check_constants(binding);
    check_record_sizes(*this);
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
