#include "src/pipeline/fused_kernel.hpp"

#include <algorithm>

#include "kernels/layout/fused_layout.hpp"

namespace cuimg {
namespace {

using kernels::FusedTuning;
using kernels::pixel_group;

FusedChain chain_of(Steps steps, std::vector<Source> loaded, Steps readers) {
    for (const Pipeline::Input& input : readers.further_inputs()) loaded.emplace_back(input);

    constexpr std::size_t alignment = alignof(FunctorBytes);
    std::vector<std::byte> functors;
    for (const Step& step : steps) {
        const std::byte* bytes = step.functor.bytes.bytes.data();
        functors.insert(functors.end(), bytes, bytes + step.functor.type.bytes);
        functors.resize(kernels::divide_rounding_up(functors.size(), alignment) * alignment);
    }
    functors.resize(functors.size() + alignment);
    return {steps, std::move(loaded), std::move(functors)};
}

// As in the pointwise engine, a lane takes about 48 bytes of the widest image that is moved.
int lane_pixels_of(const FusedShape& shape) {
    const Step& last = shape.steps.back();
    std::size_t widest = pixel_bytes(last.output) * last.outputs;
    for (const FusedChain* chain : {&shape.before, &shape.after}) {
        for (const Source& image : chain->loaded)
            widest = std::max(widest, pixel_bytes(shape.format_of(image)));
    }
    for (const Step& step : shape.steps) widest = std::max<std::size_t>(widest, step.output.channels);
    int pixels = kernels::PointwiseTuning::packet_bytes / static_cast<int>(widest);

    if (shape.filter != nullptr) {
        const int samples = FusedTuning::window_bytes / shape.filter->window_bytes;
        // A power of two makes whole vectors of most formats.
        const int most = std::min(pixels, samples / shape.filter->input.channels);
        for (pixels = pixel_group; 2 * pixels <= most;) pixels *= 2;
    }
    return kernels::whole_groups(pixels);
}

FusedShape shape_of(Steps steps) {
    const Step* filter = steps.filter();
    const Steps before{steps.first, filter};
    const bool has_filter = filter != steps.end();
    FusedShape shape{steps, chain_of(before, {so_far}, before), has_filter ? filter : nullptr,
                     chain_of({has_filter ? filter + 1 : filter, steps.last}, {}, {filter, steps.last}), 0};
    shape.lane_pixels = lane_pixels_of(shape);
    return shape;
}

int wave_warps(const FusedShape& shape, const gpu::LoadedKernel& kernel) {
    const auto row_bytes =
        static_cast<int>(pixel_bytes(shape.format_of(so_far))) * shape.lane_pixels * kernels::warp_size;
    return kernel.multiprocessors * std::min(kernel.resident_warps, FusedTuning::bytes_in_flight / row_bytes);
}

}  // namespace

FusedKernel::FusedKernel(Steps steps) : shape_(shape_of(steps)) {}

void FusedKernel::launch(const char* caller, const gpu::LoadedKernel& kernel, ConstImageView image_so_far,
                         const std::vector<ConstImageView>& pipeline_inputs, const OutputImages& outputs,
                         StreamRef stream) const {
    kernels::FusedImages images{};
    bool contiguous = true;
    kernels::InputRows* input = images.inputs;
    for (const FusedChain* chain : {&shape_.before, &shape_.after}) {
        for (const Source& source : chain->loaded) {
            const ConstImageView image = source ? pipeline_inputs[source->index()] : image_so_far;
            *input++ = rows_of(image);
            contiguous = contiguous && image.contiguous();
        }
    }
    for (int i = 0; i < outputs.size(); ++i) {
        images.outputs[i] = rows_of(outputs[i]);
        contiguous = contiguous && outputs[i].contiguous();
    }

    const Size size = image_so_far.size();
    if (shape_.filter == nullptr) {
        const PixelRows rows = PixelRows::longest(size, contiguous);
        const kernels::FusedPointwiseArguments arguments{
            kernels::RunGrid::of(rows.width, static_cast<kernels::u32>(rows.height),
                                 kernels::warp_size * shape_.lane_pixels),
            images};
        return gpu::launch(caller, kernel, arguments.grid.blocks(),
                           {&arguments, shape_.before.functors.data()}, stream);
    }
    const kernels::FusedStencilArguments arguments{
        kernels::BandGrid::of(size.width, size.height, shape_.lane_pixels,
                              shape_.filter->filter()->window.height - 1, wave_warps(shape_, kernel)),
        images, shape_.filter->borders};
    gpu::launch(caller, kernel, arguments.grid.blocks(),
                {&arguments, shape_.before.functors.data(), &shape_.filter->functor.bytes,
                 shape_.after.functors.data()},
                stream);
}

}  // namespace cuimg
