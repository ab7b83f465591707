// Pipeline::to_tensor().
#include "src/base/fail.hpp"
#include "src/base/tensor_view.hpp"
#include "src/graph/nodes/filter_call.hpp"
#include "src/operations/resize.hpp"
#include "src/operations/tensor/writer.hpp"

namespace cuimg {
namespace {

// The step's second half. A resize step has brought the image to its size in the tensor, so that a large host
// image can go through in strips. This places and normalises it.
class TensorStepNode final : public Node {
public:
    TensorStepNode(ChannelOrder order, const TensorShape& shape, const TensorOptions& options)
        : Node(to_tensor_name, {}), order_(order), shape_(shape), options_(options) {
        options_.interpolation = Interpolation::nearest;
    }

    Footprint footprint() const override {
        return options_.center_crop ? Footprint::centre(shape_.size) : Footprint::whole_image();
    }

    void bind(const Call& call) override {
        check_item_format(call.inputs[0]);
        check_enum(name(), "order", order_, ChannelOrder::bgr);
        check_enum(name(), "shape.order", shape_.order, ChannelOrder::bgr);
        content_size(name(), {1, 1}, shape_.size, options_);  // Checks how they place it.
        writer_.emplace(shape_, options_, ItemGeometry::resized)
            .check_normalization(call.inputs[0].view.format().type);
    }

    void launch(const Call& call) const override { write(call); }
    void run_on_cpu(const Call& call) const override { write(call); }

private:
    void write(const Call& call) const {
        const BatchItem item(call.inputs[0].view, order_);
        if (writer_) writer_->write(call, call.output().pitch(), {{&item, item.image.size(), {}}});
    }

    ChannelOrder order_;
    TensorShape shape_;
    TensorOptions options_;
    std::optional<TensorWriter> writer_;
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
    finishing.gives.size = [size = item.size](Size /*content*/) { return size; };
    finishing.gives.is_final = true;
    Pipeline(output_format()).append(finishing);  // Throws before this pipeline has changed.

    append(resize_step(options.interpolation, [tensor = shape.size, options](Size image) {
        if (image.width == 0 || image.height == 0)
            fail(ErrorCode::invalid_argument, to_tensor_name, "src is empty");
        return content_size(to_tensor_name, image, tensor, options);
    }));
    return append(std::move(finishing));
}

}  // namespace cuimg
