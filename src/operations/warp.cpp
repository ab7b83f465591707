#include <cuimg/warp.hpp>

#include <algorithm>
#include <cmath>

#include "kernels/functors/parts/homography.hpp"
#include "src/base/fail.hpp"
#include "src/engines/gather/engine.hpp"
#include "src/graph/nodes/setups.hpp"
#include "src/graph/nodes/step.hpp"
#include "src/operations/resize.hpp"
#include "src/operations/surround.hpp"
#include "src/operations/transforms.hpp"

namespace cuimg {
namespace {

// The kernels of one method, and how many taps it has along an axis.
struct WarpKernels {
    KernelTable<GatherKernel> table;
    int taps;
};

// `Warp` is kernels::MatrixWarp or kernels::TableWarp.
template <template <class> class Warp>
WarpKernels warp_kernels(const char* operation, Interpolation interpolation) {
    const auto of = [](auto method, TypeMatch match) {
        return WarpKernels{kernel_table<GatherKernel>(kernels::Warps<Warp, decltype(method)>{}, match),
                           decltype(method)::taps};
    };
    switch (interpolation) {
        case Interpolation::nearest: return of(kernels::NearestTaps{}, TypeMatch::by_size);
        case Interpolation::bilinear: return of(kernels::BilinearTaps{}, TypeMatch::exact);
        case Interpolation::cubic: return of(kernels::CubicTaps{}, TypeMatch::exact);
        default:
            fail(ErrorCode::invalid_argument, operation, "interpolation must be nearest, bilinear or cubic");
    }
}

// What warps and remaps share. `Settings` is kernels::WarpMatrix or kernels::WarpTable.
template <class Settings>
class AnyWarpNode : public Node {
public:
    void check_sizes(const Call& call) const override {
        check_resized(name(), call);
        for (int i = 1; i < call.inputs.size(); ++i)
            check_same_size(name(), call.inputs[i], In{"dst", call.output()});
    }

    void bind(const Call& call) override {
        gather_.index =
            gather_.table.formats.match({name(), PerChannel<In>(call.inputs[0]), call.outputs, {}, {}});
        for (int i = 1; i < call.inputs.size(); ++i)
            check_format_among(name(), call.inputs[i], {{Type::f32, call.inputs.size() == 2 ? 2 : 1}});
        surround_ = checked_surround(name(), options_, call.output().format());
    }

    void launch(const Call& call) const final {
        const Settings settings = settings_in(call, around_input(surround_, call));
        gather_.launch(call, spread_of(settings, taps_), &settings);
    }

    void run_on_cpu(const Call& call) const final {
        const Settings settings = settings_in(call, around_input(surround_, call));
        gather_.run_on_cpu(call, &settings);
    }

    std::optional<DeviceCode> device_code(const Call& /*call*/) const final {
        return DeviceCode::for_gathering(
            gather_.table.kernels[gather_.index].settings, GatherRole::resampling,
            std::is_same_v<Settings, kernels::WarpTable> ? "kernels/engines/gather/remap.cuh"
                                                         : "kernels/engines/gather/warp.cuh");
    }

    TapSpread write_gather_settings(const Call& call, void* target) const final {
        const Settings settings = settings_in(call, around_input(surround_, call));
        write_bytes(target, settings);
        return spread_of(settings, taps_);
    }

protected:
    AnyWarpNode(const char* name, const WarpKernels& kernels, const PartOf<RemapOptions>& options,
                std::vector<NodeValue> values = {})
        : Node(name, {}, std::move(values)), gather_{kernels.table}, taps_(kernels.taps), options_(options) {}

    kernels::BorderRule rule() const { return surround_.rule; }

private:
    virtual Settings settings_in(const Call& call, const kernels::Surround& input) const = 0;
    virtual TapSpread spread_of(const Settings& settings, int taps) const = 0;

    ChosenGather gather_;
    int taps_;
    RemapOptions options_;
    kernels::Surround surround_{};
};

class WarpNode final : public AnyWarpNode<kernels::WarpMatrix> {
public:
    // How a warp gets its matrix from its one value.
    using MatrixMaker = kernels::GivenOrStored<kernels::MapMatrix> (*)(const Node& node, const Call& call);

    WarpNode(const char* name, const PartOf<RemapOptions>& options, std::vector<NodeValue> matrix,
             MatrixMaker make_matrix)
        : AnyWarpNode(name, warp_kernels<kernels::MatrixWarp>(name, options.interpolation), options,
                      std::move(matrix)),
          make_matrix_(make_matrix) {}

    Footprint footprint() const override { return Footprint::moved(); }

    // Unless a horizon crosses the region, its source lies between those of its corners.
    Rect input_for(Rect region, const WholeSizes& sizes, const AnySource* values) const override {
        const Rect whole{0, 0, sizes.input.width, sizes.input.height};
        if (values != nullptr && values->stored != nullptr) return whole;
        const kernels::MapMatrix matrix =
            make_matrix_(*this,
                         {name(), {}, Out{"dst", stand_in({Type::u8, 1})}, {}, {}, {}, {}, nullptr, values})
                .given;
        constexpr double too_far = 0x1p30;
        std::array<double, 2> least{too_far, too_far};
        std::array<double, 2> most{-too_far, -too_far};
        for (const int y : {region.y, region.y + region.height - 1}) {
            for (const int x : {region.x, region.x + region.width - 1}) {
                const double w = matrix.row_at(2, x, y);
                for (int axis = 0; axis < 2; ++axis) {
                    const double position = matrix.row_at(axis, x, y) / w;
                    // NaN fails both tests.
                    const bool is_bounded =
                        w * matrix.row_at(2, region.x, region.y) > 0 && std::abs(position) < too_far;
                    if (!is_bounded) return whole;
                    least.at(axis) = std::min(least.at(axis), position);
                    most.at(axis) = std::max(most.at(axis), position);
                }
            }
        }
        // A cubic's taps reach two pixels from their position, and one more allows for rounding.
        constexpr int reach = 3;
        const auto taps = [&](int axis) {
            return TapRange{static_cast<std::int64_t>(std::floor(least.at(axis))) - reach,
                            static_cast<std::int64_t>(std::floor(most.at(axis))) + reach + 1};
        };
        return pixels_read_by(taps(0), taps(1), sizes.input, rule());
    }

private:
    kernels::WarpMatrix settings_in(const Call& call, const kernels::Surround& input) const override {
        return {make_matrix_(*this, call), input};
    }
    TapSpread spread_of(const kernels::WarpMatrix& settings, int taps) const override {
        return TapSpread::of_matrix(settings.matrix, taps);
    }

    MatrixMaker make_matrix_;
};

// A call's inputs are the source, and then the maps.
class RemapNode final : public AnyWarpNode<kernels::WarpTable> {
public:
    explicit RemapNode(const RemapOptions& options)
        : AnyWarpNode("remap", warp_kernels<kernels::TableWarp>("remap", options.interpolation), options) {}

    Footprint footprint() const override { return Footprint::whole_image(); }

    void check_operand_sizes(const std::vector<Size>& sizes) const override {
        if (sizes.size() < 3 || sizes[1] == sizes[2]) return;
        fail(ErrorCode::size_mismatch, name(), "map_y is ", sizes[2], ", but map_x is ", sizes[1],
             "; they must have one size");
    }

private:
    kernels::WarpTable settings_in(const Call& call, const kernels::Surround& input) const override {
        const kernels::InputRows first = rows_of(call.inputs[1].view);
        if (call.inputs.size() == 3) return {first, rows_of(call.inputs[2].view), 1, input};
        return {first, {first.data + sizeof(float), first.pitch}, 2, input};
    }
    TapSpread spread_of(const kernels::WarpTable& /*settings*/, int taps) const override {
        return TapSpread::of_table(taps);
    }
};

template <class Record, bool Inverts>
WarpNode warp_node(const char* name, const GivenValue& matrix, const PartOf<RemapOptions>& options) {
    const auto check = [](const Binding& binding, const char* /*name*/, const AnySource& source) {
        const auto square = kernels::bit_cast<Homography>(kernels::as_homography(given_in<Record>(source)));
        Inverts ? static_cast<void>(inverse_for(binding.operation, square))
                : check_finite(binding.operation, square);
    };
    const auto make_matrix = [](const Node& node, const Call& call) {
        return settings_for(node, call, kernels::WarpSetup<Record>{Inverts}, kernels::MapMatrix{});
    };
    return {name, options, {{"matrix", matrix, check}}, make_matrix};
}

template <class Record>
WarpNode warp_node(const char* name, const GivenValue& matrix, const WarpOptions& options) {
    check_enum(name, "direction", options.direction, MapDirection::output_to_source);
    return options.direction == MapDirection::output_to_source
               ? warp_node<Record, false>(name, matrix, options)
               : warp_node<Record, true>(name, matrix, options);
}

WarpNode affine_node(const GivenValue& matrix, const WarpOptions& options) {
    return warp_node<kernels::AffineRecord>("warp_affine", matrix, options);
}

WarpNode perspective_node(const GivenValue& matrix, const WarpOptions& options) {
    return warp_node<kernels::HomographyRecord>("warp_perspective", matrix, options);
}

template <class AnyWarp>
Step warp_step(const AnyWarp& node, Format format, const SizeRule& size_rule,
               const PerChannel<Operand>& operands = Operand{"src", current_image}) {
    Step warping = step(node, {}, operands);
    warping.gives.fixed_images = {{0, format}};
    warping.gives.size = size_rule;
    if (!size_rule.constant()) {
        warping.gives.size = [name = node.name(), size_rule](Size model) {
            check_pixel_count(name, "the result", size_rule(model));
            return size_rule(model);
        };
    }
    if (operands.size() > 1) warping.gives.size_model = operands[1].view;
    return warping;
}

Size same_size(Size model) {
    return model;
}

}  // namespace

void warp_affine(ConstImageView src, ImageView dst, const AffineMatrix& matrix, StreamRef stream) {
    warp_affine(src, dst, matrix, WarpOptions(), stream);
}

void warp_affine(ConstImageView src, ImageView dst, const AffineMatrix& matrix, const WarpOptions& options,
                 StreamRef stream) {
    run(affine_node(matrix, options), In{"src", src}, Out{"dst", dst}, {}, stream);
}

void warp_perspective(ConstImageView src, ImageView dst, const Homography& matrix, StreamRef stream) {
    warp_perspective(src, dst, matrix, WarpOptions(), stream);
}

void warp_perspective(ConstImageView src, ImageView dst, const Homography& matrix, const WarpOptions& options,
                      StreamRef stream) {
    run(perspective_node(matrix, options), In{"src", src}, Out{"dst", dst}, {}, stream);
}

void remap(ConstImageView src, ConstImageView map_x, ConstImageView map_y, ImageView dst, StreamRef stream) {
    remap(src, map_x, map_y, dst, RemapOptions(), stream);
}

void remap(ConstImageView src, ConstImageView map_x, ConstImageView map_y, ImageView dst,
           const RemapOptions& options, StreamRef stream) {
    run(RemapNode(options), {In{"src", src}, In{"map_x", map_x}, In{"map_y", map_y}}, Out{"dst", dst}, {},
        stream);
}

void remap(ConstImageView src, ConstImageView map, ImageView dst, StreamRef stream) {
    remap(src, map, dst, RemapOptions(), stream);
}

void remap(ConstImageView src, ConstImageView map, ImageView dst, const RemapOptions& options,
           StreamRef stream) {
    run(RemapNode(options), {In{"src", src}, In{"map", map}}, Out{"dst", dst}, {}, stream);
}

Pipeline& Pipeline::warp_affine(const AffineMatrix& matrix, const WarpOptions& options) {
    return append(warp_step(affine_node(matrix, options), output_format(), same_size));
}

Pipeline& Pipeline::warp_affine(const AffineMatrix& matrix, Size size, const WarpOptions& options) {
    return append(warp_step(affine_node(matrix, options), output_format(), fixed_size("warp_affine", size)));
}

Pipeline& Pipeline::warp_perspective(const Homography& matrix, const WarpOptions& options) {
    return append(warp_step(perspective_node(matrix, options), output_format(), same_size));
}

Pipeline& Pipeline::warp_perspective(const Homography& matrix, Size size, const WarpOptions& options) {
    return append(
        warp_step(perspective_node(matrix, options), output_format(), fixed_size("warp_perspective", size)));
}

Pipeline& Pipeline::warp_affine(Value<AffineMatrix> matrix, const WarpOptions& options) {
    return append(warp_step(affine_node(matrix, options), output_format(), same_size));
}

Pipeline& Pipeline::warp_affine(Value<AffineMatrix> matrix, Size size, const WarpOptions& options) {
    return append(warp_step(affine_node(matrix, options), output_format(), fixed_size("warp_affine", size)));
}

Pipeline& Pipeline::warp_perspective(Value<Homography> matrix, const WarpOptions& options) {
    return append(warp_step(perspective_node(matrix, options), output_format(), same_size));
}

Pipeline& Pipeline::warp_perspective(Value<Homography> matrix, Size size, const WarpOptions& options) {
    return append(
        warp_step(perspective_node(matrix, options), output_format(), fixed_size("warp_perspective", size)));
}

Pipeline& Pipeline::remap(Input map_x, Input map_y, const RemapOptions& options) {
    return append(warp_step(RemapNode(options), output_format(), same_size,
                            {Operand{"src", current_image}, Operand{"map_x", map_x, Resolution::own},
                             Operand{"map_y", map_y, Resolution::own}}));
}

Pipeline& Pipeline::remap(Input map, const RemapOptions& options) {
    return append(warp_step(RemapNode(options), output_format(), same_size,
                            {Operand{"src", current_image}, Operand{"map", map, Resolution::own}}));
}

}  // namespace cuimg
