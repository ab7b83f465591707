#include "src/operations/two_pass_resize.hpp"

#include "kernels/functors/two_pass_resize.hpp"
#include "src/engines/two_pass/engine.hpp"
#include "src/operations/resize.hpp"
#include "src/runtime/scratch.hpp"

namespace cuimg {
namespace {

ChosenTwoPass two_pass_for(Interpolation interpolation) {
    using Shape = kernels::ResizeFilter::Shape;
    const auto of_opencv = [](Shape shape, int radius) {
        return ChosenTwoPass{
            kernel_table<TwoPassResizer>(kernels::FloatResizers{}), 0, {shape, radius, false}, {}};
    };
    const auto of_pillow = [](Shape shape, int radius) {
        return ChosenTwoPass{
            kernel_table<TwoPassResizer>(kernels::PillowResizers{}), 0, {shape, radius, true}, {}};
    };
    switch (interpolation) {
        case Interpolation::cubic: return of_opencv(Shape::cubic, 2);
        case Interpolation::lanczos: return of_opencv(Shape::lanczos, 4);
        case Interpolation::pillow_bilinear: return of_pillow(Shape::triangle, 1);
        case Interpolation::pillow_cubic: return of_pillow(Shape::cubic, 2);
        default: return of_pillow(Shape::lanczos, 3);
    }
}

class TwoPassNode final : public Node {
public:
    TwoPassNode(const ChosenTwoPass& resizer, Scratch* scratch)
        : Node("resize", resizer.table.formats), resizer_(resizer), scratch_(scratch) {}

    Footprint footprint() const override {
        const int radius = resizer_.filter.radius;
        return Footprint::around_outputs({radius + 1, radius + 1}, resizer_.filter.is_pillows ? radius : 0);
    }

    Rect input_for(Rect region, const WholeSizes& sizes, const AnySource* values) const override {
        const Rect whole_rows{0, region.y, sizes.output.width, region.height};
        return Node::input_for(fuses_at(sizes) ? region : whole_rows, sizes, values);
    }

    bool fuses_at(const WholeSizes& sizes) const override {
        return resizer_.patches_for(sizes.input, sizes.output).has_value();
    }

    std::size_t scratch_bytes(const PassSizes& sizes) const override { return resizer_.scratch_bytes(sizes); }
    void check_sizes(const Call& call) const override { check_resized(name(), call); }

    void bind(const Call& call) override {
        resizer_.index = formats().match(call);
        resizer_.format = call.output().format();
        if (scratch_ != nullptr) detail::ScratchAccess::check(name(), *scratch_, call.output().memory());
    }

    void launch(const Call& call) const override {
        std::optional<detail::WorkingMemory> memory;
        const auto take_memory = [&] {
            return memory.emplace(name(), scratch_, scratch_bytes(call.sizes()), call.stream).get();
        };
        // A Scratch grows to this size in any case, so that it is ready for a capture.
        void* const given = call.scratch == nullptr && scratch_ != nullptr ? take_memory() : call.scratch;
        resizer_for(call).launch(call, [&] { return given != nullptr ? given : take_memory(); });
    }

    void run_on_cpu(const Call& call) const override { resizer_for(call).run_on_cpu(call); }

    std::optional<DeviceCode> device_code(const Call& call) const override {
        const KernelTable<PatchKernel> table =
            patch_kernels(resizer_.table.kernels[resizer_.index].takes_pixels);
        DeviceCode code =
            DeviceCode::for_gathering(table.kernels[table.formats.match(call)].settings,
                                      GatherRole::resampling, "kernels/engines/gather/two_pass.cuh");
        code.needs_unbroken_patch = true;
        return code;
    }

    TapSpread write_gather_settings(const Call& call, void* settings) const override {
        PatchPlan plan = resizer_.patches_for(call.sizes().whole_input, call.sizes().whole_output).value();
        resizer_.give_weights(call, plan.settings.x, plan.settings.y, [&] { return call.scratch; });
        write_bytes(settings, plan.settings);
        return plan.spread;
    }

private:
    // Either needs the same working memory.
    ChosenTwoPass resizer_for(const Call& call) const {
        if (call.output().format().type == Type::u8 ||
            resizer_.most_taps(call.sizes()) <= kernels::most_plainly_summed_taps)
            return resizer_;
        const auto table = kernel_table<TwoPassResizer>(kernels::CompensatedResizers{});
        return {table, table.formats.match(call), resizer_.filter, resizer_.format};
    }

    ChosenTwoPass resizer_;
    Scratch* scratch_;
};

}  // namespace

std::unique_ptr<Node> two_pass_resize_node(Interpolation interpolation, Scratch* scratch) {
    return std::make_unique<TwoPassNode>(two_pass_for(interpolation), scratch);
}

}  // namespace cuimg
