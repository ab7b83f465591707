// Finds NPP's routes for a case. An unaligned case, or one on a plain stream, has those of its twin.
#include "bench/npp/routes.hpp"

#include <cuda_runtime_api.h>

#include <map>
#include <regex>

#include "bench/npp/peer.hpp"

namespace cuimg::bench {
namespace {

NppStreamContext context_of(const Stream& stream) {
    static const GpuInfo gpu = list_gpus().at(current_gpu());
    NppStreamContext context{};
    context.hStream = stream.handle();
    context.nCudaDeviceId = gpu.index;
    context.nMultiProcessorCount = gpu.multiprocessors;
    context.nMaxThreadsPerMultiProcessor = gpu.threads_per_multiprocessor;
    context.nMaxThreadsPerBlock = gpu.threads_per_block;
    context.nSharedMemPerBlock = gpu.shared_memory_per_block;
    context.nCudaDevAttrComputeCapabilityMajor = gpu.compute_capability.major;
    context.nCudaDevAttrComputeCapabilityMinor = gpu.compute_capability.minor;
    context.nStreamFlags = cudaStreamNonBlocking;
    return context;
}

// The cases that do what one of the sweep's operations does.
const std::map<std::string, std::string> operations{
    {"gray_u8c3", "to_gray"},
    {"hsv_u8c3", "to_hsv"},
    {"from_hsv_u8c3", "from_hsv"},
    {"invert_u8c3", "bitwise_not"},
    {"convert_u8c3_f32c3", "convert"},
    {"swap_channels_u8c3", "reverse_channels"},
    {"sobel_x_u8c3", "sobel"},
    {"sobel_x_f32c1", "sobel"},
    {"sobel5_x_u8_s16", "sobel5"},
    {"laplacian_u8c1", "laplacian"},
    {"gaussian3_u8c3", "gaussian3"},
    {"gaussian5_u8c3", "gaussian5"},
    {"gaussian5_f32c1", "gaussian5"},
    {"gaussian7_u8c3", "gaussian7"},
    {"gaussian15_u8c1", "gaussian15"},
    {"gaussian31_u8c1", "gaussian31"},
    {"gaussian63_u8c1", "gaussian63"},
    {"gaussian15_u8c3", "gaussian15"},
    {"gaussian15_u8c4", "gaussian15"},
    {"gaussian31_f32c1", "gaussian31"},
    {"box127_u8c1", "box127"},
    {"erode31_u8c1", "erode31"},
    {"erode151_u8c1", "erode151"},
    {"filter7_u8c1", "filter7"},
    {"median3_u8c1", "median3"},
    {"median5_u8c1", "median5"},
    {"median7_u8c1", "median7"},
    {"median15_u8c1", "median15"},
    {"erode_ellipse15_u8c1", "ellipse15"},
    {"box3_u8c3", "box3"},
    {"box31_u8c1", "box31"},
    {"erode3_u8c1", "erode3"},
    {"erode5_u8c1", "erode5"},
    {"absdiff_u8c3", "absdiff"},
    {"sqrt_u8c1", "sqrt"},
    {"divide_u8c3", "divide"},
    {"divide_u16c1", "divide"},
    {"add_f32c1", "add"},
    {"nv12_to_rgb_u8", "from_nv12"},
    {"rgb_to_nv12_u8", "to_nv12"},
    {"resize_bilinear_u8c3", "bilinear"},
    {"resize_area_u8c3", "area"},
    {"min_max_u8c1", "min_max"},
    {"histogram_u8c1", "histogram"},
    {"mean_deviation_u8c1", "mean_and_deviation"},
};

}  // namespace

std::vector<Route> npp_routes(const std::string& name, const std::vector<Frame>& frames,
                              const Stream& stream) {
    const NppStreamContext context = context_of(stream);
    static const std::regex swept("sweep:[a-z]+:(\\w+):.*");
    if (std::smatch parts; std::regex_match(name, parts, swept))
        return routes_of_operation(parts[1], frames[0], context);

    static const std::regex variant("^stream_|_unaligned$|_noise$");
    const std::string twin = std::regex_replace(name, variant, "");
    if (operations.count(twin) > 0) return routes_of_operation(operations.at(twin), frames[0], context);
    if (const Call call = named_call(twin, context)) {
        // Its bilateral filter fails in a capture.
        const bool can_be_captured = twin != "bilateral5_u8c3";
        return {{"one call", call, can_be_captured ? Launching::in_a_graph : Launching::on_a_plain_stream}};
    }
    if (const Call call = chain_of_calls(twin, frames[0], stream, context))
        return {{"a chain of calls", call}};
    if (const Call call = tensor_job(twin, frames, context)) return {{"batched calls", call}};
    if (twin.rfind("job_", 0) == 0) return recipe_routes(twin, frames[0], stream, context);
    return object_routes(twin, context);
}

}  // namespace cuimg::bench
