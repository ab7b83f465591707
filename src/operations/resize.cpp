#include <cuimg/resize.hpp>

#include "kernels/functors/resize.hpp"
#include "kernels/functors/resize_area.hpp"
#include "src/engines/sampling/engine.hpp"
#include "src/engines/wide_area/engine.hpp"
#include "src/graph/nodes/filter_call.hpp"
#include "src/operations/interpolation.hpp"
#include "src/operations/premultiplied_resize.hpp"
#include "src/operations/resize.hpp"
#include "src/operations/two_pass_resize.hpp"
#include "src/runtime/scratch.hpp"

namespace cuimg {
namespace {

KernelTable<SamplingKernel> resizers_for(Interpolation interpolation) {
    return with_method("resize", interpolation, [](auto method) {
        using Method = decltype(method);
        if constexpr (std::is_same_v<Method, kernels::Nearest>) {
            return kernel_table<SamplingKernel>(kernels::NearestResizes{}, TypeMatch::by_size);
        } else {
            return kernel_table<SamplingKernel>(kernels::BlendingResizes<Method>{});
        }
    });
}

kernels::ResizedAxis resized_axis(int source, int target) {
    return kernels::ResizedAxis::of(source, target, kernels::resize_scale(source, target));
}

// The rows of the whole image, of which the view has those from `part.origin.y` on. The others have no
// memory, so their address is worked out as a number.
template <class View>
auto rows_of_whole(const View& view, const ImagePart& part) {
    auto rows = rows_of(view);
    const std::uintptr_t first = reinterpret_cast<std::uintptr_t>(rows.data) - part.origin.y * rows.pitch;
    rows.data = reinterpret_cast<decltype(rows.data)>(first);  // NOLINT(performance-no-int-to-ptr)
    return rows;
}

// In a pipeline, the call's images may be strips of whole rows.
class ResizeNode final : public Node {
public:
    // `scratch` may be null.
    ResizeNode(Interpolation interpolation, Scratch* scratch)
        : ResizeNode(resizers_for(interpolation), interpolation, scratch) {}

    // Bilinear taps, and the rounding of the nearest pixel's position, reach one pixel past what an output
    // covers.
    Footprint footprint() const override { return Footprint::around({1, 1}); }

    std::size_t scratch_bytes(const PassSizes& sizes) const override {
        const auto wide = wide_grid_for(sizes.whole_input, sizes.whole_output);
        return wide ? ChosenWideArea::scratch_bytes(*wide, max_channels) : 0;
    }

    void check_sizes(const Call& call) const override { check_resized(name(), call); }

    void bind(const Call& call) override {
        sampler_.index = formats().match(call);
        if (scratch_ != nullptr) detail::ScratchAccess::check(name(), *scratch_, call.output().memory());
    }

    void launch(const Call& call) const override {
        const kernels::Resizing resizing = resizing_for(call);
        if (const auto wide = wide_grid_for(call))
            return wide_area().launch(call, *wide, &resizing, scratch_);
        sampler_.launch(call, grid_for(call), &resizing);
    }

    void run_on_cpu(const Call& call) const override {
        const kernels::Resizing resizing = resizing_for(call);
        if (const auto wide = wide_grid_for(call)) return wide_area().run_on_cpu(call, *wide, &resizing);
        sampler_.run_on_cpu(call, grid_for(call), &resizing);
    }

private:
    ResizeNode(const KernelTable<SamplingKernel>& table, Interpolation interpolation, Scratch* scratch)
        : Node("resize", table.formats),
          sampler_{table, 0},
          interpolation_(interpolation),
          scratch_(scratch) {}

    static kernels::Resizing resizing_for(const Call& call) {
        const Size input = call.sizes().whole_input;
        const Size output = call.sizes().whole_output;
        return {rows_of_whole(call.inputs[0].view, call.input_part),
                rows_of_whole(call.output(), call.output_part), resized_axis(input.width, output.width),
                resized_axis(input.height, output.height), call.output_part.origin.y};
    }

    // Tall patches pay only where a pixel takes few instructions for its bytes: with RgbBilinear, and for the
    // nearest of single bytes.
    kernels::PatchGrid grid_for(const Call& call) const {
        using Tuning = kernels::SamplingTuning;
        const auto [width, height] = call.output().size();
        const auto tall = kernels::PatchGrid::of(width, height, 1, Tuning::tall_patch_height);
        const Format format = call.output().format();
        const bool is_quick = (interpolation_ == Interpolation::bilinear && format == Format{Type::u8, 3}) ||
                              (interpolation_ == Interpolation::nearest && format == Format{Type::u8, 1});
        return is_quick && tall.patches >= Tuning::least_tall_patches
                   ? tall
                   : kernels::PatchGrid::of(width, height, 1);
    }

    // Empty if the sampling engine is to do the work.
    std::optional<kernels::WideAreaGrid> wide_grid_for(Size input, Size output) const {
        const kernels::CellAxis x{input.width, output.width};
        const kernels::CellAxis y{input.height, output.height};
        if (interpolation_ != Interpolation::area || !kernels::WideAreaGrid::suits(x, y)) return std::nullopt;
        return kernels::WideAreaGrid::of(x, y);
    }

    std::optional<kernels::WideAreaGrid> wide_grid_for(const Call& call) const {
        const auto whole = wide_grid_for(call.sizes().whole_input, call.sizes().whole_output);
        const int first_row = call.output_part.origin.y;
        return whole ? whole->of_rows(first_row, first_row + call.output().height()) : whole;
    }

    // Both engines have the same list of samplers.
    ChosenWideArea wide_area() const {
        return {kernel_table<WideAreaKernel>(kernels::AreaResizes{}), sampler_.index};
    }

    ChosenSampler sampler_;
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

std::function<Size(Size)> fixed_size(const char* operation, Size size) {
    if (size.width < 1 || size.height < 1)
        fail(ErrorCode::invalid_argument, operation, "size is ", size, "; both sides must be at least 1");
    check_pixel_count(operation, "size", size);
    return [size](Size /*model*/) { return size; };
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

Step resize_step(Interpolation interpolation, std::function<Size(Size)> size_rule) {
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
