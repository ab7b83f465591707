// NPP's fastest way to each case's result. An unaligned case has the peer of its aligned twin.
#include "bench/npp_peers.hpp"

#include <cuda_runtime_api.h>

#include <algorithm>
#include <array>
#include <map>
#include <memory>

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

// A frame in NPP's terms.
struct Args {
    const Frame& frame;
    NppStreamContext context;
    ImageView scratch;  // Room for four bytes a pixel, for a chain's temporaries.

    template <class T = Npp8u>
    const T* src(int index = 0) const {
        return frame.in.at(index).row<T>(0);
    }
    template <class T = Npp8u>
    T* dst() const {
        return frame.out.row<T>(0);
    }
    int src_step(int index = 0) const { return static_cast<int>(frame.in.at(index).pitch()); }
    int dst_step() const { return static_cast<int>(frame.out.pitch()); }
    NppiSize size() const { return {frame.out.width(), frame.out.height()}; }
};

using Peer = NppStatus (*)(const Args&);

// For the many functions whose parameters are (src, step, dst, step, size).
template <auto Function, class Out = Npp8u, int... Scale>
NppStatus unary(const Args& a) {
    return Function(a.src(), a.src_step(), a.dst<Out>(), a.dst_step(), a.size(), Scale..., a.context);
}

// The same with two sources, or with constants, and with a scale factor if the function takes one.
template <auto Function, class T, int... Scale>
NppStatus binary(const Args& a) {
    return Function(a.src<T>(0), a.src_step(0), a.src<T>(1), a.src_step(1), a.dst<T>(), a.dst_step(),
                    a.size(), Scale..., a.context);
}

template <auto Function, int Scale>
NppStatus with_constants(const Args& a) {
    const std::array<Npp8u, 3> constants{10, 20, 30};
    return Function(a.src(), a.src_step(), constants.data(), a.dst(), a.dst_step(), a.size(), Scale,
                    a.context);
}

NppStatus masked_average(const Args& a) {
    return nppiAddWeighted_8u32f_C1IMR_Ctx(a.src(0), a.src_step(0), a.src(1), a.src_step(1), a.dst<Npp32f>(),
                                           a.dst_step(), a.size(), 0.1F, a.context);
}

NppStatus compare_greater(const Args& a) {
    return nppiCompareC_8u_C1R_Ctx(a.src(), a.src_step(), 100, a.dst(), a.dst_step(), a.size(),
                                   NPP_CMP_GREATER, a.context);
}

NppStatus swap_channels(const Args& a) {
    const std::array order{2, 1, 0};
    return nppiSwapChannels_8u_C3R_Ctx(a.src(), a.src_step(), a.dst(), a.dst_step(), a.size(), order.data(),
                                       a.context);
}

NppStatus gradient_magnitude(const Args& a) {
    return nppiGradientVectorSobelBorder_8u16s_C1R_Ctx(
        a.src(), a.src_step(), a.size(), {0, 0}, nullptr, 0, nullptr, 0, a.dst<Npp16s>(), a.dst_step(),
        nullptr, 0, a.size(), NPP_MASK_SIZE_3_X_3, nppiNormL1, NPP_BORDER_REPLICATE, a.context);
}

// For the filters whose parameters are (src, step, size, offset, dst, step, size, a mask size if any,
// border).
template <auto Function, class In, class Out, NppiMaskSize... MaskSize>
NppStatus bordered(const Args& a) {
    return Function(a.src<In>(), a.src_step(), a.size(), {0, 0}, a.dst<Out>(), a.dst_step(), a.size(),
                    MaskSize..., NPP_BORDER_REPLICATE, a.context);
}

// The same with a window and its anchor.
template <auto Function, int Side>
NppStatus windowed(const Args& a) {
    return Function(a.src(), a.src_step(), a.size(), {0, 0}, a.dst(), a.dst_step(), a.size(), {Side, Side},
                    {Side / 2, Side / 2}, NPP_BORDER_REPLICATE, a.context);
}

// The first status that is not a success.
NppStatus all_of(std::initializer_list<NppStatus> statuses) {
    const auto* failure = std::find_if(statuses.begin(), statuses.end(),
                                       [](NppStatus status) { return status != NPP_SUCCESS; });
    return failure == statuses.end() ? NPP_SUCCESS : *failure;
}

// Gray goes through the output, and the magnitude through the scratch image.
NppStatus edges_chain(const Args& a) {
    auto* magnitude = a.scratch.row<Npp16s>(0);
    const int step = (2 * a.size().width + 15) / 16 * 16;
    return all_of({unary<nppiRGBToGray_8u_C3C1R_Ctx>(a),
                   nppiGradientVectorSobelBorder_8u16s_C1R_Ctx(a.dst(), a.dst_step(), a.size(), {0, 0},
                                                               nullptr, 0, nullptr, 0, magnitude, step,
                                                               nullptr, 0, a.size(), NPP_MASK_SIZE_3_X_3,
                                                               nppiNormL1, NPP_BORDER_REPLICATE, a.context),
                   nppiCompareC_16s_C1R_Ctx(magnitude, step, 100, a.dst(), a.dst_step(), a.size(),
                                            NPP_CMP_GREATER, a.context)});
}

// NPP has no test for a range, so it takes one comparison for each end.
NppStatus color_key_chain(const Args& a) {
    const int width = a.size().width;
    auto* hsv = a.scratch.row<Npp8u>(0);
    Npp8u* below_upper = hsv + 3 * static_cast<std::size_t>(width) * a.size().height;
    const std::array<Npp8u, 3> lower{50, 60, 70};
    const std::array<Npp8u, 3> upper{120, 240, 250};
    return all_of({nppiRGBToHSV_8u_C3R_Ctx(a.src(), a.src_step(), hsv, 3 * width, a.size(), a.context),
                   nppiCompareC_8u_C3R_Ctx(hsv, 3 * width, lower.data(), a.dst(), a.dst_step(), a.size(),
                                           NPP_CMP_GREATER_EQ, a.context),
                   nppiCompareC_8u_C3R_Ctx(hsv, 3 * width, upper.data(), below_upper, width, a.size(),
                                           NPP_CMP_LESS_EQ, a.context),
                   nppiAnd_8u_C1IR_Ctx(below_upper, width, a.dst(), a.dst_step(), a.size(), a.context)});
}

NppStatus arithmetic_chain(const Args& a) {
    const std::array<Npp8u, 3> constants{10, 20, 30};
    return all_of({with_constants<nppiSubC_8u_C3RSfs_Ctx, 0>(a),
                   nppiMulC_8u_C3IRSfs_Ctx(constants.data(), a.dst(), a.dst_step(), a.size(), 4, a.context),
                   nppiAddC_8u_C3IRSfs_Ctx(constants.data(), a.dst(), a.dst_step(), a.size(), 0, a.context),
                   nppiNot_8u_C3IR_Ctx(a.dst(), a.dst_step(), a.size(), a.context)});
}

const std::map<std::string, Peer> peers{
    {"invert_u8c3", unary<nppiNot_8u_C3R_Ctx>},
    {"invert_u8c4", unary<nppiNot_8u_AC4R_Ctx>},
    {"gray_u8c3", unary<nppiRGBToGray_8u_C3C1R_Ctx>},
    {"hsv_u8c3", unary<nppiRGBToHSV_8u_C3R_Ctx>},
    {"from_hsv_u8c3", unary<nppiHSVToRGB_8u_C3R_Ctx>},
    {"threshold_u8c1", compare_greater},
    {"convert_u8c3_f32c3", unary<nppiConvert_8u32f_C3R_Ctx, Npp32f>},
    {"swap_channels_u8c3", swap_channels},
    {"sobel_magnitude_u8_s16", gradient_magnitude},
    {"sobel_x_u8c3", bordered<nppiFilterSobelVertBorder_8u_C3R_Ctx, Npp8u, Npp8u>},
    {"sobel_x_u8_s16", bordered<nppiFilterSobelVertBorder_8u16s_C1R_Ctx, Npp8u, Npp16s, NPP_MASK_SIZE_3_X_3>},
    {"sobel5_x_u8_s16",
     bordered<nppiFilterSobelVertBorder_8u16s_C1R_Ctx, Npp8u, Npp16s, NPP_MASK_SIZE_5_X_5>},
    {"sobel_x_f32c1", bordered<nppiFilterSobelVertBorder_32f_C1R_Ctx, Npp32f, Npp32f>},
    {"laplacian_u8c1", bordered<nppiFilterLaplaceBorder_8u_C1R_Ctx, Npp8u, Npp8u, NPP_MASK_SIZE_3_X_3>},
    {"gaussian3_u8c3", bordered<nppiFilterGaussBorder_8u_C3R_Ctx, Npp8u, Npp8u, NPP_MASK_SIZE_3_X_3>},
    {"gaussian5_u8c3", bordered<nppiFilterGaussBorder_8u_C3R_Ctx, Npp8u, Npp8u, NPP_MASK_SIZE_5_X_5>},
    {"gaussian5_f32c1", bordered<nppiFilterGaussBorder_32f_C1R_Ctx, Npp32f, Npp32f, NPP_MASK_SIZE_5_X_5>},
    {"gaussian7_u8c3", bordered<nppiFilterGaussBorder_8u_C3R_Ctx, Npp8u, Npp8u, NPP_MASK_SIZE_7_X_7>},
    {"gaussian15_u8c1", bordered<nppiFilterGaussBorder_8u_C1R_Ctx, Npp8u, Npp8u, NPP_MASK_SIZE_15_X_15>},
    {"box3_u8c3", windowed<nppiFilterBoxBorder_8u_C3R_Ctx, 3>},
    {"box31_u8c1", windowed<nppiFilterBoxBorder_8u_C1R_Ctx, 31>},
    {"erode3_u8c1", bordered<nppiErode3x3Border_8u_C1R_Ctx, Npp8u, Npp8u>},
    {"erode5_u8c1", windowed<nppiFilterMinBorder_8u_C1R_Ctx, 5>},
    {"add_constant_u8c3", with_constants<nppiAddC_8u_C3RSfs_Ctx, 1>},
    {"multiply_constant_u8c3", with_constants<nppiMulC_8u_C3RSfs_Ctx, 4>},
    {"divide_constant_u8c3", with_constants<nppiDivC_8u_C3RSfs_Ctx, 0>},
    {"add_u8c3", binary<nppiAdd_8u_C3RSfs_Ctx, Npp8u, 1>},
    {"multiply_u8c3", binary<nppiMul_8u_C3RSfs_Ctx, Npp8u, 8>},
    {"divide_u8c3", binary<nppiDiv_8u_C3RSfs_Ctx, Npp8u, 0>},
    {"absdiff_u8c3", binary<nppiAbsDiff_8u_C3R_Ctx, Npp8u>},
    {"sqrt_u8c1", unary<nppiSqrt_8u_C1RSfs_Ctx, Npp8u, 0>},
    {"ln_u8c3", unary<nppiLn_8u_C3RSfs_Ctx, Npp8u, -4>},
    {"add_u16c1", binary<nppiAdd_16u_C1RSfs_Ctx, Npp16u, 1>},
    {"multiply_u16c1", binary<nppiMul_16u_C1RSfs_Ctx, Npp16u, 16>},
    {"divide_u16c1", binary<nppiDiv_16u_C1RSfs_Ctx, Npp16u, 0>},
    {"add_f32c1", binary<nppiAdd_32f_C1R_Ctx, Npp32f>},
    {"accumulate_weighted_masked_u8_f32", masked_average},
    {"fused_edges_u8c3", edges_chain},
    {"fused_color_key_u8c3", color_key_chain},
    {"fused_arithmetic_u8c3", arithmetic_chain},
    {"host_pageable_hsv_u8c3", unary<nppiRGBToHSV_8u_C3R_Ctx>},
    {"host_pinned_hsv_u8c3", unary<nppiRGBToHSV_8u_C3R_Ctx>},
    {"host_pageable_edges_u8c3", edges_chain},
    {"host_pinned_edges_u8c3", edges_chain},
};

}  // namespace

Call npp_peer(const std::string& name, const std::vector<Frame>& frames, const Stream& stream) {
    if (name.rfind("sweep:", 0) == 0) {
        const std::string without_format = name.substr(0, name.rfind(':'));
        return npp_function(without_format.substr(without_format.rfind(':') + 1), frames[0],
                            context_of(stream));
    }
    const auto found = peers.find(name.substr(0, name.find("_unaligned")));
    if (found == peers.end()) return npp_job_peer(name, frames, context_of(stream));
    return [peer = found->second, context = context_of(stream),
            scratch = std::make_shared<Image>(frames[0].out.size(), Format{Type::u8, 4}, Memory::device)](
               const Frame& frame) {
        check(peer(Args{frame, context, *scratch}));
    };
}

}  // namespace cuimg::bench
