#include "kernels/functors/components.hpp"
#include "src/graph/nodes/setups.hpp"
#include "src/operations/components.hpp"

#include <algorithm>

#include "src/base/fail.hpp"
#include "src/graph/nodes/filter_call.hpp"
#include "src/graph/nodes/whole_image_node.hpp"

namespace cuimg {
namespace {

class ComponentNode final : public WholeImageNode {
public:
    // Any values are the least and the greatest area, and take the place of the task's.
    ComponentNode(const char* name, const ComponentTask& task, std::vector<NodeValue> values = {})
        : WholeImageNode(name, std::move(values)), task_(task) {}

    Format result() const { return {task_.result == ComponentResult::labels ? Type::s32 : Type::u8, 1}; }

    std::size_t scratch_bytes(const PassSizes& sizes) const override {
        return task_.scratch_bytes(sizes.input);
    }
    void check_input_size(Size size) const override { ComponentTask::check_size(name(), "mask", size); }

    void bind(const Call& call) override {
        check_mask_format(name(), call.inputs[0].view);
        check_output_format(call, result());
    }

    void launch(const Call& call) const override { task_.launch(name(), arguments_of(call), call.stream); }
    void run_on_cpu(const Call& call) const override { task_.run_on_cpu(arguments_of(call)); }

private:
    kernels::ComponentArguments arguments_of(const Call& call) const {
        kernels::ComponentArguments arguments =
            task_.arguments(call.inputs[0].view, call.output(), call.scratch);
        if (!values().empty())
            arguments.bounds = settings_for(*this, call, kernels::AreaSetup{}, kernels::AreaBounds{});
        return arguments;
    }

    ComponentTask task_;
};

ComponentNode labelling_node(Connectivity connectivity) {
    constexpr const char* name = "label_components";
    return {name, object_task(name, ComponentResult::labels, connectivity)};
}

ComponentNode keeping_node(AreaRange areas, Connectivity connectivity) {
    constexpr const char* name = "keep_components";
    return {name, object_task(name, ComponentResult::mask, connectivity, areas)};
}

ComponentNode filling_node(Connectivity connectivity) {
    constexpr const char* name = "fill_holes";
    const bool objects_join_diagonals =
        object_task(name, ComponentResult::mask, connectivity).joins_diagonals;
    return {name, {kernels::ComponentGoal::holes, ComponentResult::mask, !objects_join_diagonals}};
}

Step component_step(const ComponentNode& node, const ComponentOptions& options) {
    check_no_scratch(node.name(), options.scratch);
    return whole_image_step(maker_of(node), node.result());
}

}  // namespace

ComponentTask object_task(const char* operation, ComponentResult result, Connectivity connectivity,
                          AreaRange areas) {
    check_enum(operation, "connectivity", connectivity, Connectivity::eight);
    if (areas.least < 0 || areas.greatest < areas.least) {
        fail(ErrorCode::invalid_argument, operation, "the areas are ", areas.least, " to ", areas.greatest,
             "; accepted: a least of 0 or more, and a greatest that is not below it");
    }
    const auto bound = [](std::int64_t area) {
        return static_cast<kernels::u32>(std::min<std::int64_t>(area, ~0U));
    };
    return {kernels::ComponentGoal::objects,
            result,
            connectivity == Connectivity::eight,
            {bound(areas.least), bound(areas.greatest)}};
}

void label_components(ConstImageView mask, ImageView labels, StreamRef stream) {
    label_components(mask, labels, ComponentOptions(), stream);
}

void label_components(ConstImageView mask, ImageView labels, const ComponentOptions& options,
                      StreamRef stream) {
    run_filter(labelling_node(options.connectivity), In{"mask", mask}, Out{"labels", labels}, options,
               stream);
}

void keep_components(ConstImageView mask, ImageView dst, AreaRange areas, StreamRef stream) {
    keep_components(mask, dst, areas, ComponentOptions(), stream);
}

void keep_components(ConstImageView mask, ImageView dst, AreaRange areas, const ComponentOptions& options,
                     StreamRef stream) {
    run_filter(keeping_node(areas, options.connectivity), In{"mask", mask}, Out{"dst", dst}, options, stream);
}

void fill_holes(ConstImageView mask, ImageView dst, StreamRef stream) {
    fill_holes(mask, dst, ComponentOptions(), stream);
}

void fill_holes(ConstImageView mask, ImageView dst, const ComponentOptions& options, StreamRef stream) {
    run_filter(filling_node(options.connectivity), In{"mask", mask}, Out{"dst", dst}, options, stream);
}

Pipeline& Pipeline::label_components(const StepOptions<ComponentOptions>& options) {
    return append(component_step(labelling_node(options.connectivity), options));
}

Pipeline& Pipeline::keep_components(AreaRange areas, const StepOptions<ComponentOptions>& options) {
    return append(component_step(keeping_node(areas, options.connectivity), options));
}

Pipeline& Pipeline::keep_components(const Expr& least_area, const Expr& greatest_area,
                                    const StepOptions<ComponentOptions>& options) {
    const auto check_area = [](const Binding& binding, const char* name, const AnySource& source) {
        const double area = NumberCheck(binding, name).not_nan(given_in<double>(source));
        if (area < 0)
            fail(ErrorCode::invalid_argument, binding.operation, name, " is ", area, "; accepted: 0 or more");
    };
    constexpr const char* name = "keep_components";
    constexpr AreaRange any_that_needs_the_areas{2};
    const ComponentNode node(
        name, object_task(name, ComponentResult::mask, options.connectivity, any_that_needs_the_areas),
        {{"least_area", least_area, check_area}, {"greatest_area", greatest_area, check_area}});
    return append(component_step(node, options));
}

Pipeline& Pipeline::fill_holes(const StepOptions<ComponentOptions>& options) {
    return append(component_step(filling_node(options.connectivity), options));
}

}  // namespace cuimg
