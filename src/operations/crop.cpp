// The step that cuts out a region. A direct call needs none, as it can take a roi().
#include "src/operations/crop.hpp"

#include "src/base/fail.hpp"
#include "src/graph/nodes/pointwise_node.hpp"
#include "src/graph/nodes/step.hpp"

namespace cuimg {
namespace {

constexpr const char* crop_name = "crop";

class CropNode final : public Node {
public:
    explicit CropNode(Rect region) : Node(crop_name, copy_node(crop_name).formats()), region_(region) {}

    Footprint footprint() const override { return Footprint::moved(); }

    Rect input_for(Rect region, const WholeSizes& /*sizes*/, const AnySource* /*values*/) const override {
        return {region.x + region_.x, region.y + region_.y, region.width, region.height};
    }

    void check_operand_sizes(const std::vector<Size>& sizes) const override {
        check_crop_fits(region_, sizes[0]);
    }

    void bind(const Call& call) override { formats().match(call); }

    // Its input is just the footprint of its output.
    void launch(const Call& call) const override {
        copy_image(name(), call.inputs[0].view, call.output(), call.stream);
    }
    void run_on_cpu(const Call& call) const override {
        copy_image(name(), call.inputs[0].view, call.output(), {});
    }

    std::optional<DeviceCode> device_code(const Call& /*call*/) const override {
        return DeviceCode::for_gathering(FunctorType::of<kernels::Move<0>>(), GatherRole::crop);
    }

    TapSpread write_gather_settings(const Call& /*call*/, void* settings) const override {
        write_bytes(settings, kernels::Move<0>{{region_.x, 1}, {region_.y, 1}});
        return {};
    }

private:
    Rect region_;
};

}  // namespace

void check_crop_region(Rect region) {
    if (region.x >= 0 && region.y >= 0 && region.width >= 1 && region.height >= 1) return;
    fail(ErrorCode::invalid_argument, crop_name, "the region is ", region,
         "; it must not be empty, or start outside the image");
}

void check_crop_fits(Rect region, Size image) {
    if (region.width <= image.width - region.x && region.height <= image.height - region.y) return;
    fail(ErrorCode::size_mismatch, crop_name, "the region is ", region,
         "; it must lie inside the image, which is ", image);
}

Pipeline& Pipeline::crop(Rect region) {
    check_crop_region(region);
    Step cropping = step(CropNode(region), {});
    cropping.gives.size = SizeRule::always({region.width, region.height});
    return append(std::move(cropping));
}

}  // namespace cuimg
