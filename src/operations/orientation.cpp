#include <cuimg/orientation.hpp>

#include "kernels/functors/orientation.hpp"
#include "src/base/fail.hpp"
#include "src/engines/orientation/engine.hpp"
#include "src/graph/nodes/setups.hpp"
#include "src/graph/nodes/step.hpp"
#include "src/operations/crop.hpp"

namespace cuimg {
namespace {

template <class Engine>
auto orientation_table() {
    return kernel_table<OrientationKernel<Engine>>(kernels::MovedPixels{}, TypeMatch::by_size);
}

// What the node's one value says, if it has one.
enum class Varying { nothing, flip, region };

class OrientationNode final : public Node {
public:
    OrientationNode(const char* name, kernels::Orientation orientation, Varying varying = Varying::nothing,
                    std::vector<NodeValue> values = {})
        : Node(name, orientation_table<kernels::MirroringEngine>().formats, std::move(values)),
          varying_(varying),
          orientation_(orientation) {}

    Size size_from(Size source) const {
        return orientation_.transposes ? Size{source.height, source.width} : source;
    }

    Footprint footprint() const override { return Footprint::moved(); }

    Rect output_for(Rect region, const WholeSizes& sizes, const AnySource* values) const override {
        return is_stored(values) ? Rect{0, 0, sizes.output.width, sizes.output.height} : region;
    }

    // On that part, the operation is the same as on the whole image.
    Rect input_for(Rect region, const WholeSizes& sizes, const AnySource* values) const override {
        const auto [width, height] = sizes.input;
        if (is_stored(values)) return {0, 0, width, height};
        const Call call{name(), {}, Out{"dst", stand_in({Type::u8, 1})}, {}, {}, {}, {}, nullptr, values};
        const kernels::Orientation known = orientation_in(call, sizes).given;
        const kernels::Bounds bounds = known.transposes
                                           ? kernels::oriented<1>(known, width, height)(bounds_of(region))
                                           : kernels::oriented<0>(known, width, height)(bounds_of(region));
        return {bounds.left, bounds.top, bounds.columns(), bounds.rows()};
    }

    void check_sizes(const Call& call) const override {
        const Size source = call.inputs[0].view.size();
        if (call.output().size() == size_from(source)) return;
        fail(ErrorCode::size_mismatch, name(), "dst is ", call.output().size(), "; where src is ", source,
             " it must be ", size_from(source));
    }

    void bind(const Call& call) override { index_ = formats().match(call); }

    void launch(const Call& call) const override {
        const kernels::OrientationArguments arguments =
            orientation_arguments(call, orientation_in(call, {call.sizes().input, call.sizes().output}));
        const auto kernel = orientation_.transposes
                                ? orientation_table<kernels::TransposingEngine>().gpu_kernel
                                : orientation_table<kernels::MirroringEngine>().gpu_kernel;
        const unsigned warps = orientation_.transposes ? kernels::transposing_warps : 1;
        gpu::launch(name(), kernel(index_, call.output().format().channels),
                    {arguments.grid.runs, warps, &arguments, nullptr}, call.stream);
    }

    void run_on_cpu(const Call& call) const override {
        kernels::OrientationArguments arguments =
            orientation_arguments(call, orientation_in(call, {call.sizes().input, call.sizes().output}));
        const kernels::Orientation& crop = arguments.orientation.given;
        arguments.input.data =
            arguments.input.row(crop.top) + crop.left * pixel_bytes(call.output().format());
        const auto loop = orientation_table<kernels::MirroringEngine>().kernels[index_].cpu_loop;
        cpu::in_shares(call.output().height(), call.bytes(),
                       [&](cpu::Share rows) { loop(&arguments, rows); });
    }

    std::optional<DeviceCode> device_code(const Call& /*call*/) const override {
        if (orientation_.transposes)
            return DeviceCode::for_gathering(FunctorType::of<kernels::Move<1>>(),
                                             GatherRole::transposing_move);
        return DeviceCode::for_gathering(
            has_changing_values() ? FunctorType::of<kernels::ChangingMove>()
                                  : FunctorType::of<kernels::Move<0>>(),
            varying_ == Varying::region ? GatherRole::crop : GatherRole::mirroring_move);
    }

    TapSpread write_gather_settings(const Call& call, void* settings) const override {
        const auto [width, height] = call.sizes().whole_input;
        const auto orientation = orientation_in(call, {{width, height}, call.sizes().whole_output});
        if (has_changing_values()) {
            write_bytes(settings, kernels::ChangingMove{orientation, width, height});
        } else {
            // One that transposes has the same members.
            write_bytes(settings, kernels::oriented<0>(orientation.given, width, height));
        }
        return {};
    }

private:
    static bool is_stored(const AnySource* values) { return values != nullptr && values->stored != nullptr; }

    kernels::GivenOrStored<kernels::Orientation> orientation_in(const Call& call,
                                                                const WholeSizes& sizes) const {
        if (varying_ == Varying::nothing) return {orientation_};
        if (varying_ == Varying::flip) return settings_for(*this, call, kernels::FlipSetup{}, orientation_);
        const kernels::CropSetup setup{sizes.input.width - sizes.output.width,
                                       sizes.input.height - sizes.output.height};
        return settings_for(*this, call, setup, orientation_);
    }

    Varying varying_;
    kernels::Orientation orientation_;
    int index_ = 0;
};

static_assert(static_cast<int>(Flip::left_right) == kernels::FlipSetup::left_right &&
              static_cast<int>(Flip::up_down) == kernels::FlipSetup::up_down &&
              static_cast<int>(Flip::both) == kernels::FlipSetup::both);

OrientationNode flip_node(const GivenValue& sides) {
    const auto check = [](const Binding& binding, const char* name, const AnySource& source) {
        check_enum(binding.operation, name, given_in<Flip>(source), Flip::none);
    };
    return {"flip", {}, Varying::flip, {{"sides", sides, check}}};
}

// A stored region is moved inside the image, so only its size has to fit.
Size size_of_region(Size image, const AnySource& source) {
    Rect region = given_in<Rect>(source);
    if (source.stored != nullptr) region.x = region.y = 0;
    check_crop_region(region);
    check_crop_fits(region, image);
    return {region.width, region.height};
}

OrientationNode rotate_node(Turn turn) {
    check_enum("rotate", "turn", turn, Turn::counterclockwise);
    return {"rotate", {turn != Turn::clockwise, turn != Turn::counterclockwise, turn != Turn::half}};
}

OrientationNode transpose_node() {
    return {"transpose", {false, false, true}};
}

Step orientation_step(const OrientationNode& node) {
    Step moving = step(node, {});
    moving.gives.size = [node](Size source) { return node.size_from(source); };
    return moving;
}

}  // namespace

void flip(ConstImageView src, ImageView dst, Flip sides, StreamRef stream) {
    run(flip_node(sides), In{"src", src}, Out{"dst", dst}, {}, stream);
}

void rotate(ConstImageView src, ImageView dst, Turn turn, StreamRef stream) {
    run(rotate_node(turn), In{"src", src}, Out{"dst", dst}, {}, stream);
}

void transpose(ConstImageView src, ImageView dst, StreamRef stream) {
    run(transpose_node(), In{"src", src}, Out{"dst", dst}, {}, stream);
}

Pipeline& Pipeline::flip(Flip sides) {
    return append(orientation_step(flip_node(sides)));
}

Pipeline& Pipeline::flip(Value<Flip> sides) {
    return append(orientation_step(flip_node(sides)));
}

Pipeline& Pipeline::crop(Value<Rect> region) {
    Step cropping = step(OrientationNode("crop", {}, Varying::region, {{"region", region, nullptr}}), {});
    cropping.gives.size_from_region = size_of_region;
    return append(std::move(cropping));
}

Pipeline& Pipeline::rotate(Turn turn) {
    return append(orientation_step(rotate_node(turn)));
}

Pipeline& Pipeline::transpose() {
    return append(orientation_step(transpose_node()));
}

}  // namespace cuimg
