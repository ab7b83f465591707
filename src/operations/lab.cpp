#include <cuimg/color.hpp>

#include <array>

#include "kernels/functors/lab.hpp"
#include "src/base/number_check.hpp"
#include "src/graph/nodes/pointwise_node.hpp"
#include "src/graph/nodes/step.hpp"

namespace cuimg {
namespace {

using Matrix3 = std::array<std::array<double, 3>, 3>;

// Of sRGB's primaries and the D65 white, with the digits that OpenCV uses.
constexpr Matrix3 xyz_of_rgb{
    {{0.412453, 0.357580, 0.180423}, {0.212671, 0.715160, 0.072169}, {0.019334, 0.119193, 0.950227}}};
constexpr Matrix3 rgb_of_xyz{
    {{3.240479, -1.53715, -0.498535}, {-0.969256, 1.875991, 0.041556}, {0.055648, -0.204043, 1.057311}}};
constexpr std::array<double, 3> white_xyz{0.950456, 1, 1.088754};

// Which of red, green and blue a channel is.
int primary_of(const Binding& binding, ChannelOrder order, int channel) {
    check_enum(binding.operation, "order", order, ChannelOrder::bgr);
    return order == ChannelOrder::rgb ? channel : 2 - channel;
}

PointwiseNode to_lab_node(ChannelOrder order) {
    return pointwise<kernels::ToLabFunctors>("to_lab", [=](auto& lab, const Binding& binding) {
        for (int axis = 0; axis < 3; ++axis) {
            for (int c = 0; c < 3; ++c)
                lab.to_xyz[axis].weights[c] =
                    static_cast<float>(xyz_of_rgb[axis][primary_of(binding, order, c)] / white_xyz[axis]);
        }
    });
}

PointwiseNode from_lab_node(ChannelOrder order) {
    return pointwise<kernels::FromLabFunctors>("from_lab", [=](auto& lab, const Binding& binding) {
        for (int c = 0; c < 3; ++c) {
            for (int axis = 0; axis < 3; ++axis)
                lab.from_xyz[c].weights[axis] =
                    static_cast<float>(rgb_of_xyz[primary_of(binding, order, c)][axis] * white_xyz[axis]);
        }
    });
}

}  // namespace

void to_lab(ConstImageView src, ImageView dst, ChannelOrder order, StreamRef stream) {
    to_lab(src, dst, order, WriteOptions(), stream);
}

void to_lab(ConstImageView src, ImageView dst, ChannelOrder order, const WriteOptions& options,
            StreamRef stream) {
    run(to_lab_node(order), In{"src", src}, Out{"dst", dst}, options, stream);
}

void from_lab(ConstImageView src, ImageView dst, ChannelOrder order, StreamRef stream) {
    from_lab(src, dst, order, WriteOptions(), stream);
}

void from_lab(ConstImageView src, ImageView dst, ChannelOrder order, const WriteOptions& options,
              StreamRef stream) {
    run(from_lab_node(order), In{"src", src}, Out{"dst", dst}, options, stream);
}

Pipeline& Pipeline::to_lab(ChannelOrder order, const StepOptions<WriteOptions>& options) {
    return append(step(to_lab_node(order), options));
}

Pipeline& Pipeline::from_lab(ChannelOrder order, const StepOptions<WriteOptions>& options) {
    return append(step(from_lab_node(order), options));
}

}  // namespace cuimg
