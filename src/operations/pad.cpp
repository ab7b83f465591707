#include <cuimg/warp.hpp>

#include <algorithm>
#include <climits>

#include "kernels/functors/pad.hpp"
#include "src/engines/gather/engine.hpp"
#include "src/operations/resize.hpp"
#include "src/operations/surround.hpp"

namespace cuimg {
namespace {

constexpr const char* pad_name = "pad";

class PadNode final : public Node {
public:
    PadNode(const Padding& padding, const BorderOptions& border)
        : Node(pad_name, table().formats), padding_(padding), border_(border), gather_{table()} {
        const int least = std::min({padding.left, padding.top, padding.right, padding.bottom});
        if (least < 0)
            fail(ErrorCode::invalid_argument, name(), "padding has ", least, "; it must not be negative");
    }

    Size size_from(Size source) const {
        const auto padded = [&](std::int64_t length, int before, int after) {
            if (length + before + after > INT_MAX)
                fail(ErrorCode::invalid_argument, name(), "a side would have more than 2^31 - 1 pixels");
            return static_cast<int>(length + before + after);
        };
        return {padded(source.width, padding_.left, padding_.right),
                padded(source.height, padding_.top, padding_.bottom)};
    }

    Footprint footprint() const override { return Footprint::moved(); }

    Rect input_for(Rect region, const WholeSizes& sizes, const AnySource* /*values*/) const override {
        const kernels::Bounds taps =
            bounds_of({region.x - padding_.left, region.y - padding_.top, region.width, region.height});
        return pixels_read_by({taps.left, taps.right}, {taps.top, taps.bottom}, sizes.input, surround_.rule);
    }

    void check_sizes(const Call& call) const override {
        const Size wanted = size_from(call.inputs[0].view.size());
        if (call.output().size() != wanted)
            fail(ErrorCode::size_mismatch, name(), "dst is ", call.output().size(),
                 "; with that padding it must be ", wanted);
        check_resized(name(), call);
    }

    void bind(const Call& call) override {
        gather_.index = formats().match(call);
        surround_ = checked_surround(name(), border_, call.output().format());
    }

    void launch(const Call& call) const override {
        const kernels::PaddingMove move = move_for(call);
        gather_.launch(call, {}, &move);
    }

    void run_on_cpu(const Call& call) const override {
        const kernels::PaddingMove move = move_for(call);
        gather_.run_on_cpu(call, &move);
    }

    std::optional<DeviceCode> device_code(const Call& /*call*/) const override {
        DeviceCode code =
            DeviceCode::for_gathering(FunctorType::of<kernels::PaddingMove>(), GatherRole::padding_move);
        code.wraps = surround_.rule == kernels::BorderRule::wrap;
        return code;
    }

    TapSpread write_gather_settings(const Call& call, void* settings) const override {
        write_bytes(settings, move_for(call));
        return {};
    }

private:
    static KernelTable<GatherKernel> table() {
        return kernel_table<GatherKernel>(kernels::Pads{}, TypeMatch::by_size);
    }

    kernels::PaddingMove move_for(const Call& call) const {
        return {{-padding_.left, -padding_.top}, around_input(surround_, call)};
    }

    Padding padding_;
    BorderOptions border_;
    ChosenGather gather_;
    kernels::Surround surround_{};
};

}  // namespace

void pad(ConstImageView src, ImageView dst, const Padding& padding, StreamRef stream) {
    pad(src, dst, padding, BorderOptions(), stream);
}

void pad(ConstImageView src, ImageView dst, const Padding& padding, const BorderOptions& options,
         StreamRef stream) {
    run(PadNode(padding, options), In{"src", src}, Out{"dst", dst}, {}, stream);
}

Pipeline& Pipeline::pad(const Padding& padding, const BorderOptions& options) {
    const PadNode node(padding, options);
    Step padding_step = step(node, {});
    padding_step.gives.fixed_images = {{0, output_format()}};
    padding_step.gives.size = [node](Size source) {
        check_pixel_count(pad_name, "the result", node.size_from(source));
        return node.size_from(source);
    };
    return append(std::move(padding_step));
}

}  // namespace cuimg
