#include <cuimg/resize.hpp>

#include "kernels/functors/resize.hpp"
#include "kernels/functors/resize_area.hpp"
#include "src/engines/gather/engine.hpp"
#include "src/engines/wide_area/engine.hpp"
#include "src/graph/nodes/filter_call.hpp"
#include "src/operations/interpolation.hpp"
#include "src/operations/premultiplied_resize.hpp"
#include "src/operations/resize.hpp"
#include "src/operations/two_pass_resize.hpp"
#include "src/runtime/scratch.hpp"

namespace cuimg {
namespace {

KernelTable<GatherKernel> resizers_for(Interpolation interpolation) {
    return with_method("resize", interpolation, [&](auto method) {
        return kernel_table<GatherKernel>(
            kernels::Resizes<decltype(method)>{},
            interpolation == Interpolation::nearest ? TypeMatch::by_size : TypeMatch::exact);
    });
}

class ResizeNode final : public Node {
public:
    // `scratch` may be null.
    ResizeNode(Interpolation interpolation, Scratch* scratch)
        : ResizeNode(resizers_for(interpolation), interpolation, scratch) {}

    // Bilinear taps, and the rounding of the nearest pixel's position, reach one pixel past what an output
    // covers.
    Footprint footprint() const override { return Footprint::around({1, 1}); }

    // The wide area engine makes whole rows.
    Rect output_for(Rect region, const WholeSizes& sizes, const AnySource* /*values*/) const override {
        return fuses_at(sizes) ? region : Rect{0, region.y, sizes.output.width, region.height};
    }

    bool fuses_at(const WholeSizes& sizes) const override {
        return !wide_grid_for(sizes.input, sizes.output);
    }

    std::size_t scratch_bytes(const PassSizes& sizes) const override {
        const auto wide = wide_grid_for(sizes.whole_input, sizes.whole_output);
        return wide ? ChosenWideArea::scratch_bytes(*wide, max_channels) : 0;
    }

    void check_sizes(const Call& call) const override { check_resized(name(), call); }

    void bind(const Call& call) override {
        gather_.index = formats().match(call);
        if (scratch_ != nullptr) detail::ScratchAccess::check(name(), *scratch_, call.output().memory());
    }

    void launch(const Call& call) const override {
        const kernels::WideAreaImages images = images_for(call);
        if (const auto wide = wide_grid_for(call)) return wide_area().launch(call, *wide, &images, scratch_);
        gather_.launch(call, spread_for(call), static_cast<const kernels::ResizedAxes*>(&images));
    }

    void run_on_cpu(const Call& call) const override {
        const kernels::WideAreaImages images = images_for(call);
        if (const auto wide = wide_grid_for(call)) return wide_area().run_on_cpu(call, *wide, &images);
        gather_.run_on_cpu(call, static_cast<const kernels::ResizedAxes*>(&images));
    }

    std::optional<DeviceCode> device_code(const Call& /*call*/) const override {
        return DeviceCode::for_gathering(gather_.table.kernels[gather_.index].settings,
                                         GatherRole::resampling, "kernels/engines/gather/resize.cuh");
    }

    TapSpread write_gather_settings(const Call& call, void* settings) const override {
        write_bytes(settings, axes_for(call));
        return spread_for(call);
    }

private:
    ResizeNode(const KernelTable<GatherKernel>& table, Interpolation interpolation, Scratch* scratch)
        : Node("resize", table.formats), gather_{table}, interpolation_(interpolation), scratch_(scratch) {}

    static kernels::ResizedAxes axes_for(const Call& call) {
        const auto axis = [](int source, int target) {
            return kernels::ResizedAxis::of(source, target, kernels::resize_scale(source, target));
        };
        const PassSizes sizes = call.sizes();
        return {axis(sizes.whole_input.width, sizes.whole_output.width),
                axis(sizes.whole_input.height, sizes.whole_output.height)};
    }

    static kernels::WideAreaImages images_for(const Call& call) {
        const cpu::GatherImages images = gather_images(call);
        return {axes_for(call), images.input, images.output};
    }

    TapSpread spread_for(const Call& call) const {
        return TapSpread::of_resize(call.sizes().whole_input, call.sizes().whole_output,
                                    interpolation_ == Interpolation::nearest ? 1 : 2,
                                    interpolation_ == Interpolation::area);
    }

    // Empty if the gather engine is to do the work.
    std::optional<kernels::WideAreaGrid> wide_grid_for(Size input, Size output) const {
        const kernels::CellAxis x{input.width, output.width};
        const kernels::CellAxis y{input.height, output.height};
        if (interpolation_ != Interpolation::area || output.width == 0 || output.height == 0 ||
            !kernels::WideAreaGrid::suits(x, y))
            return std::nullopt;
        return kernels::WideAreaGrid::of(x, y);
    }

    std::optional<kernels::WideAreaGrid> wide_grid_for(const Call& call) const {
        const auto whole = wide_grid_for(call.sizes().whole_input, call.sizes().whole_output);
        const int first_row = call.output_part.origin.y;
        return whole ? whole->of_rows(first_row, first_row + call.output().height()) : whole;
    }

    // Both engines have the same list.
    ChosenWideArea wide_area() const {
        return {kernel_table<WideAreaKernel>(kernels::Resizes<kernels::Area>{}), gather_.index};
    }

    ChosenGather gather_;
    Interpolation interpolation_;
    Scratch* scratch_;
};

std::unique_ptr<Node> resize_node(Interpolation interpolation, Scratch* scratch) {
    check_enum("resize", "interpolation", interpolation, Interpolation::pillow_lanczos);
    if (interpolation > Interpolation::area) return two_pass_resize_node(interpolation, scratch);
    return std::make_unique<ResizeNode>(interpolation, scratch);
}

// Whether the colours are resized premultiplied. Throws if the caller has to say, and has not.
bool premultiplies(Format format, Interpolation interpolation, std::optional<FourthChannel> fourth) {
    if (fourth) check_enum("resize", "fourth_channel", *fourth, FourthChannel::other);
    if (format.channels == 2 && fourth == FourthChannel::alpha)
        fail(ErrorCode::unsupported_format, "resize", "src is ", format,
             ", which has no fourth channel to be alpha; map gray and alpha to four channels first");
    if (format.channels != 4 || interpolation == Interpolation::nearest) return false;
    if (!fourth && interpolation >= Interpolation::pillow_bilinear) {
        fail(ErrorCode::invalid_argument, "resize", "src is ", format,
             ", and Pillow's methods depend on what the fourth channel is; give the option "
             "FourthChannel::alpha, as for RGBA, or FourthChannel::other");
    }
    if (fourth != FourthChannel::alpha) return false;
    if (format.type == Type::u8 || format.type == Type::u16 || format.type == Type::f32) return true;
    fail(ErrorCode::unsupported_format, "resize", "src is ", format,
         "; accepted with FourthChannel::alpha: u8c4, u16c4, f32c4");
}

std::unique_ptr<Node> resize_node_for_alpha(Interpolation interpolation) {
    const bool is_pillows = interpolation >= Interpolation::pillow_bilinear;
    return premultiplied_resize_node(resize_node(interpolation, nullptr),
                                     is_pillows ? Unpremultiplied::down : Unpremultiplied::half_up);
}

}  // namespace

void check_pixel_count(const char* operation, const char* argument, Size size) {
    if (kernels::s64{size.width} * size.height > kernels::PatchGrid::most_pixels)
        fail(ErrorCode::invalid_argument, operation, argument, " is ", size, "; accepted: up to 2^38 pixels");
}

void check_resized(const char* operation, const Call& call) {
    const ConstImageView& src = call.inputs[0].view;
    check_pixel_count(operation, "dst", call.output().size());
    if (src.empty() == call.output().empty()) return;
    fail(ErrorCode::size_mismatch, operation, "src is ", src.size(), " and dst is ", call.output().size(),
         "; either both are empty, or neither");
}

SizeRule fixed_size(const char* operation, Size size) {
    if (size.width < 1 || size.height < 1)
        fail(ErrorCode::invalid_argument, operation, "size is ", size, "; both sides must be at least 1");
    check_pixel_count(operation, "size", size);
    return SizeRule::always(size);
}

void resize(ConstImageView src, ImageView dst, Interpolation interpolation, StreamRef stream) {
    resize(src, dst, interpolation, ResizeOptions(), stream);
}

void resize(ConstImageView src, ImageView dst, Interpolation interpolation, const ResizeOptions& options,
            StreamRef stream) {
    if (src.empty() || !premultiplies(src.format(), interpolation, options.fourth_channel))
        return run(*resize_node(interpolation, options.scratch), In{"src", src}, Out{"dst", dst}, {}, stream);
    run_filter(*resize_node_for_alpha(interpolation), In{"src", src}, Out{"dst", dst}, options, stream);
}

Step resize_step(Interpolation interpolation, SizeRule size_rule) {
    Step resizing([interpolation] { return resize_node(interpolation, nullptr); }, {},
                  Operand{"src", current_image});
    resizing.gives.size = std::move(size_rule);
    return resizing;
}

Pipeline& Pipeline::append_resize(Step resizing, Interpolation interpolation, const ResizeOptions& options) {
    check_no_scratch("resize", options.scratch);
    if (premultiplies(output_format(), interpolation, options.fourth_channel))
        resizing.make_node = [interpolation] { return resize_node_for_alpha(interpolation); };
    return append(std::move(resizing));
}

Pipeline& Pipeline::resize(Size size, Interpolation interpolation,
                           const StepOptions<ResizeOptions>& options) {
    return append_resize(resize_step(interpolation, fixed_size("resize", size)), interpolation, options);
}

Pipeline& Pipeline::resize(Input like, Interpolation interpolation,
                           const StepOptions<ResizeOptions>& options) {
    Step resizing = resize_step(interpolation, [](Size of_like) {
        check_pixel_count("resize", "like", of_like);
        return of_like;
    });
    resizing.gives.size_model = like;
    return append_resize(std::move(resizing), interpolation, options);
}

}  // namespace cuimg
