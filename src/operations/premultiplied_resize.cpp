#include "src/operations/premultiplied_resize.hpp"

#include <cuimg/image.hpp>

#include <utility>

namespace cuimg {
namespace {

class PremultipliedResizeNode final : public Node {
public:
    PremultipliedResizeNode(std::unique_ptr<Node> resize, Unpremultiplied rounding)
        : Node(resize->name(), resize->formats()),
          resize_(std::move(resize)),
          unpremultiply_(unpremultiply_node(rounding)) {}

    Footprint footprint() const override { return resize_->footprint(); }
    Rect output_for(Rect region, const WholeSizes& sizes, const AnySource* values) const override {
        return resize_->output_for(region, sizes, values);
    }
    Rect input_for(Rect region, const WholeSizes& sizes, const AnySource* values) const override {
        return resize_->input_for(region, sizes, values);
    }
    void check_sizes(const Call& call) const override { resize_->check_sizes(call); }

    // The premultiplied input comes first, and then what the resize needs.
    std::size_t scratch_bytes(const PassSizes& sizes) const override {
        return premultiplied_bytes(sizes.input) + resize_->scratch_bytes(sizes);
    }

    void bind(const Call& call) override {
        resize_->bind(call);
        premultiply_.bind(call);
        unpremultiply_.bind(call);
        format_ = call.output().format();
    }

    void launch(const Call& call) const override {
        const Size size = call.inputs[0].view.size();
        Call inner = call;
        inner.scratch = static_cast<char*>(call.scratch) + premultiplied_bytes(size);
        start_all(inner, {call.scratch, size, size.width * pixel_bytes(format_), format_, Memory::device});
    }

    void run_on_cpu(const Call& call) const override {
        Image premultiplied(call.inputs[0].view.size(), format_, Memory::host);
        start_all(call, premultiplied);
    }

private:
    std::size_t premultiplied_bytes(Size size) const {
        constexpr std::size_t alignment = 256;
        return kernels::round_up(pixel_bytes(format_) * size.width * size.height, alignment);
    }

    void start_all(Call call, ImageView premultiplied) const {
        // At the same size no pixels mix, and premultiplying would only cost faint ones their colours.
        if (call.sizes().whole_input == call.sizes().whole_output) return start(*resize_, call);

        const auto start_pointwise = [&](const Node& node, ConstImageView src, ImageView dst) {
            start(node, {name(), PerChannel<In>(In{"src", src}), Out{"dst", dst}, {}, call.stream});
        };
        start_pointwise(premultiply_, call.inputs[0].view, premultiplied);
        call.inputs = PerChannel<In>(In{"src", premultiplied});
        start(*resize_, call);
        start_pointwise(unpremultiply_, call.output(), call.output());
    }

    std::unique_ptr<Node> resize_;
    PointwiseNode premultiply_ = premultiply_node();
    PointwiseNode unpremultiply_;
    Format format_{};
};

}  // namespace

std::unique_ptr<Node> premultiplied_resize_node(std::unique_ptr<Node> resize, Unpremultiplied rounding) {
    return std::make_unique<PremultipliedResizeNode>(std::move(resize), rounding);
}

}  // namespace cuimg
