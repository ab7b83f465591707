// Up to 7x7, an erosion or a dilation runs in the tile engine. Past that it takes the rectangle engine or the
// shape engine.
#include "src/operations/morphology.hpp"

#include <cuimg/morphology.hpp>

#include <algorithm>
#include <limits>

#include "kernels/functors/morphology.hpp"
#include "kernels/functors/small_shapes.hpp"
#include "src/engines/rectangle/engine.hpp"
#include "src/engines/shape/engine.hpp"
#include "src/graph/nodes/filter_call.hpp"
#include "src/graph/nodes/filter_node.hpp"
#include "src/graph/nodes/window_node.hpp"

namespace cuimg {
namespace {

static_assert(max_shape_window == kernels::max_shape_side);

// An element as a pass applies it.
struct PlacedElement {
    const ExtremePass& pass;

    Window window() const { return pass.element.window(); }
    bool is_mirrored() const { return pass.side == ElementSide::mirrored; }

    Offset anchor() const {
        const int back = is_mirrored() ? 1 : 0;
        return {(window().width - back) / 2, (window().height - back) / 2};
    }
    bool is_centred() const { return anchor().x == window().width / 2 && anchor().y == window().height / 2; }

    bool has(int x, int y) const {
        return is_mirrored() ? pass.element.has(window().width - 1 - x, window().height - 1 - y)
                             : pass.element.has(x, y);
    }
};

template <class Which>
FilterNode small_rectangle_node(const char* name, Window window, const BorderOptions& options) {
    const auto configure = [window](auto& filter, const Binding& /*binding*/) {
        filter.width = window.width;
        filter.height = window.height;
    };
    return filter_node({name, window, options}, typename kernels::Morphologies<Which>::Filters{}, configure);
}

// The element goes into an odd square around its anchor.
template <class Which>
FilterNode small_shape_node(const char* name, const PlacedElement& element, const BorderOptions& options) {
    const int radius = std::max(element.window().width, element.window().height) / 2;
    kernels::u64 taps = 0;
    for (int y = 0; y <= 2 * radius; ++y) {
        for (int x = 0; x <= 2 * radius; ++x) {
            if (element.has(x - radius + element.anchor().x, y - radius + element.anchor().y))
                taps |= kernels::u64{1} << (8 * y + x);
        }
    }
    const auto configure = [radius, taps](auto& filter, const Binding& /*binding*/) {
        filter.side = 2 * radius + 1;
        filter.taps = taps;
        filter.first = taps & ~(taps - 1);
    };
    return filter_node({name, 2 * radius + 1, options}, typename kernels::SmallShapes<Which>::Filters{},
                       configure);
}

template <class Which>
class LargeRectangleNode final : public WindowNode {
public:
    LargeRectangleNode(const char* name, const PlacedElement& element, const BorderOptions& options)
        : WindowNode(name, element.window(), element.anchor(), options) {}

    std::size_t scratch_bytes(const PassSizes& sizes) const override {
        return rectangle_scratch_bytes(window(), sizes.output, format());
    }
    void launch(const Call& call) const override { launch_rectangle<Which>(job_of(call)); }
    void run_on_cpu(const Call& call) const override { run_rectangle_on_cpu<Which>(job_of(call)); }
};

template <class Which>
class LargeShapeNode final : public WindowNode {
public:
    LargeShapeNode(const char* name, const PlacedElement& element, const BorderOptions& options)
        : WindowNode(name, element.window(), element.anchor(), options),
          look_ups_(look_ups_of(element.window(), [&](int x, int y) { return element.has(x, y); })) {}

    void launch(const Call& call) const override { launch_shape<Which>(job_of(call), look_ups_); }
    void run_on_cpu(const Call& call) const override { run_shape_on_cpu<Which>(job_of(call), look_ups_); }

private:
    kernels::ShapeLookUps look_ups_;
};

template <class Which>
NodeMaker maker_for(const char* name, const PlacedElement& element, const BorderOptions& options) {
    const bool is_rectangle = element.pass.element.is_rectangle();
    if (!fits_tile_engine(element.window())) {
        return is_rectangle ? maker_of(LargeRectangleNode<Which>(name, element, options))
                            : maker_of(LargeShapeNode<Which>(name, element, options));
    }
    return maker_of(is_rectangle && element.is_centred()
                        ? small_rectangle_node<Which>(name, element.window(), options)
                        : small_shape_node<Which>(name, element, options));
}

// A constant that never wins. Infinity saturates to an integer type's limit.
ConstantBorder ignored_by(ExtremeKind kind, Type samples) {
    if (samples == Type::f32) return {std::numeric_limits<double>::quiet_NaN()};
    constexpr double infinity = std::numeric_limits<double>::infinity();
    return {kind == ExtremeKind::least ? infinity : -infinity};
}

}  // namespace

NodeMaker extreme_maker(const char* name, const ExtremePass& pass, Type samples,
                        const PartOf<BorderOptions>& options) {
    check_window(name, pass.element.window(), max_rectangle_window, Parity::any);
    const BorderOptions border = options.border ? BorderOptions(options) : ignored_by(pass.kind, samples);
    return pass.kind == ExtremeKind::least ? maker_for<kernels::Keeps::Least>(name, {pass}, border)
                                           : maker_for<kernels::Keeps::Greatest>(name, {pass}, border);
}

void erode(ConstImageView src, ImageView dst, const StructuringElement& element, StreamRef stream) {
    erode(src, dst, element, FilterOptions(), stream);
}

void erode(ConstImageView src, ImageView dst, const StructuringElement& element, const FilterOptions& options,
           StreamRef stream) {
    run_filter(*extreme_maker("erode", {ExtremeKind::least, element}, src.format().type, options)(),
               In{"src", src}, Out{"dst", dst}, options, stream);
}

Pipeline& Pipeline::erode(const StructuringElement& element, const StepOptions<FilterOptions>& options) {
    return append(filter_step(
        extreme_maker("erode", {ExtremeKind::least, element}, output_format().type, options), options));
}

void dilate(ConstImageView src, ImageView dst, const StructuringElement& element, StreamRef stream) {
    dilate(src, dst, element, FilterOptions(), stream);
}

void dilate(ConstImageView src, ImageView dst, const StructuringElement& element,
            const FilterOptions& options, StreamRef stream) {
    run_filter(*extreme_maker("dilate", {ExtremeKind::greatest, element}, src.format().type, options)(),
               In{"src", src}, Out{"dst", dst}, options, stream);
}

Pipeline& Pipeline::dilate(const StructuringElement& element, const StepOptions<FilterOptions>& options) {
    return append(filter_step(
        extreme_maker("dilate", {ExtremeKind::greatest, element}, output_format().type, options), options));
}

}  // namespace cuimg
