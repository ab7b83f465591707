// Pipeline::to_tensor().
#include "src/base/fail.hpp"
#include "src/base/tensor_view.hpp"
#include "src/engines/gather/engine.hpp"
#include "src/engines/gather/tensor_loop.hpp"
#include "src/graph/nodes/filter_call.hpp"
#include "src/operations/resize.hpp"
#include "src/operations/tensor/writer.hpp"

namespace cuimg {
namespace {

template <class... Elements>
constexpr std::array<cpu::GatherLoop, sizeof...(Elements)> tensor_step_loops{
    cpu::vectorised<cpu::tensor_step_loop<Elements>>...};

// For a format that check_item_format() takes.
cpu::GatherLoop tensor_step_loop_for(Format format) {
    using kernels::f32, kernels::Pixel, kernels::u16, kernels::u8;
    constexpr auto loops =
        tensor_step_loops<Pixel<u8, 1>, Pixel<u8, 3>, Pixel<u8, 4>, Pixel<u16, 1>, Pixel<u16, 3>,
                          Pixel<u16, 4>, Pixel<f32, 1>, Pixel<f32, 3>, Pixel<f32, 4>>;
    return loops.at(sample_bytes(format.type) / 2 * 3 + std::max(format.channels - 2, 0));
}

// The step's second half. A resize step has brought the image to its size in the tensor, so that a large host
// image can go through in strips. This places and normalises it.
class TensorStepNode final : public Node {
public:
    TensorStepNode(ChannelOrder order, const TensorShape& shape, const TensorOptions& options)
        : Node(to_tensor_name, {}), order_(order), shape_(shape), options_(options) {
        options_.interpolation = Interpolation::nearest;
    }

    Footprint footprint() const override { return Footprint::whole_image(); }

    // A centre crop needs only the middle.
    Rect input_for(Rect /*region*/, const WholeSizes& sizes, const AnySource* /*values*/) const override {
        const auto [width, height] = sizes.input;
        const kernels::Bounds part = placing_for(sizes.input).straight()(all()).within({0, 0, width, height});
        return {part.left, part.top, part.columns(), part.rows()};
    }

    void bind(const Call& call) override {
        check_item_format(call.inputs[0]);
        check_enum(name(), "order", order_, ChannelOrder::bgr);
        check_enum(name(), "shape.order", shape_.order, ChannelOrder::bgr);
        content_size(name(), {1, 1}, shape_.size, options_);  // Checks how they place it.
        const Type type = call.inputs[0].view.format().type;
        const TensorWriter& writer = writer_.emplace(shape_, options_, ItemGeometry::resized);
        writer.check_normalization(type);
        output_ = writer.output_for(type);
    }

    // The input is just the part that input_for() gives. As an item that is not resized, it goes to the same
    // place.
    void launch(const Call& call) const override {
        const BatchItem item(call.inputs[0].view, order_);
        if (writer_) writer_->write(call, call.output().pitch(), {{&item, item.image.size(), {}}});
    }

    void run_on_cpu(const Call& call) const override {
        const kernels::TensorSink sink = sink_for(call);
        const cpu::GatherImages images = gather_images(call);
        const cpu::GatherLoop loop = tensor_step_loop_for(call.inputs[0].view.format());
        cpu::in_shares(shape_.size.height, call.bytes(), [&](cpu::Share rows) {
            cpu::GatherImages share = images;
            share.wanted = {0, static_cast<int>(rows.first), shape_.size.width, static_cast<int>(rows.end)};
            loop(&sink, &share);
        });
    }

    std::optional<DeviceCode> device_code(const Call& /*call*/) const override {
        DeviceCode code =
            DeviceCode::for_gathering(FunctorType::of<kernels::TensorSink>(), GatherRole::tensor_sink);
        code.tensor_size = shape_.size;
        return code;
    }

    TapSpread write_gather_settings(const Call& call, void* settings) const override {
        write_bytes(settings, sink_for(call));
        return {};
    }

private:
    kernels::Bounds all() const { return {0, 0, shape_.size.width, shape_.size.height}; }

    kernels::PaddingMove placing_for(Size content) const {
        return kernels::placing_move(content.width, content.height, shape_.size.width, shape_.size.height,
                                     placing_of(options_));
    }

    kernels::TensorSink sink_for(const Call& call) const {
        return {placing_for(call.sizes().whole_input), output_, order_ == ChannelOrder::bgr};
    }

    ChannelOrder order_;
    TensorShape shape_;
    TensorOptions options_;
    std::optional<TensorWriter> writer_;
    kernels::TensorOutput output_{};
};

}  // namespace

Pipeline& Pipeline::to_tensor(ChannelOrder order, const TensorShape& shape,
                              const StepOptions<TensorOptions>& options) {
    checked_bytes(to_tensor_name, {nullptr, 0, shape.size, shape.format, shape.layout});
    check_enum(to_tensor_name, "interpolation", options.interpolation, Interpolation::pillow_lanczos);
    check_no_scratch(to_tensor_name, options.scratch);
    const ItemImage item(shape);
    Step finishing = step(TensorStepNode(order, shape, options), {});
    finishing.gives.fixed_images = {{0, item.format}};
    finishing.gives.size = SizeRule::always(item.size);
    finishing.gives.is_final = true;
    Pipeline(output_format()).append(finishing);  // Throws before this pipeline has changed.

    const auto content_size_for = [tensor = shape.size, options](Size image) {
        if (image.width == 0 || image.height == 0)
            fail(ErrorCode::invalid_argument, to_tensor_name, "src is empty");
        return content_size(to_tensor_name, image, tensor, options);
    };
    // Without a second resampling, the steps before can share the tensor's kernel.
    const std::optional<Size> known = fixed_size_of_current_image();
    if (!known || content_size_for(*known) != *known)
        append(resize_step(options.interpolation, content_size_for));
    return append(std::move(finishing));
}

}  // namespace cuimg
