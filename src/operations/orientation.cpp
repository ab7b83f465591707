#include <cuimg/orientation.hpp>

#include "kernels/functors/orientation.hpp"
#include "src/base/fail.hpp"
#include "src/engines/orientation/engine.hpp"
#include "src/graph/step.hpp"

namespace cuimg {
namespace {

template <class Engine>
auto orientation_table() {
    return kernel_table<OrientationKernel<Engine>>(kernels::MovedPixels{}, TypeMatch::by_size);
}

class OrientationNode final : public Node {
public:
    OrientationNode(const char* name, kernels::Orientation orientation)
        : Node(name, orientation_table<kernels::MirroringEngine>().formats), orientation_(orientation) {}

    Size size_from(Size source) const {
        return orientation_.transposes ? Size{source.height, source.width} : source;
    }

    Footprint footprint() const override { return Footprint::whole_image(); }

    void check_sizes(const Call& call) const override {
        const Size source = call.inputs[0].view.size();
        if (call.output().size() == size_from(source)) return;
        fail(ErrorCode::size_mismatch, name(), "dst is ", call.output().size(), "; where src is ", source,
             " it must be ", size_from(source));
    }

    void bind(const Call& call) override { index_ = formats().match(call); }

    void launch(const Call& call) const override {
        const kernels::OrientationArguments arguments = orientation_arguments(call, orientation_);
        const auto kernel = orientation_.transposes
                                ? orientation_table<kernels::TransposingEngine>().gpu_kernel
                                : orientation_table<kernels::MirroringEngine>().gpu_kernel;
        const unsigned warps = orientation_.transposes ? kernels::transposing_warps : 1;
        gpu::launch(name(), kernel(index_, call.output().format().channels),
                    {arguments.grid.runs, warps, &arguments, nullptr}, call.stream);
    }

    void run_on_cpu(const Call& call) const override {
        const kernels::OrientationArguments arguments = orientation_arguments(call, orientation_);
        const auto loop = orientation_table<kernels::MirroringEngine>().kernels[index_].cpu_loop;
        cpu::in_shares(call.output().height(), call.bytes(),
                       [&](cpu::Share rows) { loop(&arguments, rows); });
    }

private:
    kernels::Orientation orientation_;
    int index_ = 0;
};

OrientationNode flip_node(Flip sides) {
    check_enum("flip", "sides", sides, Flip::both);
    return {"flip", {sides != Flip::up_down, sides != Flip::left_right, false}};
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
    moving.size_rule = [node](Size source) { return node.size_from(source); };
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

Pipeline& Pipeline::rotate(Turn turn) {
    return append(orientation_step(rotate_node(turn)));
}

Pipeline& Pipeline::transpose() {
    return append(orientation_step(transpose_node()));
}

}  // namespace cuimg
