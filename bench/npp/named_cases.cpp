// The cases that are one call of NPP, with other parameters than the sweep's.
#include <array>
#include <map>

#include "bench/npp/routes.hpp"

namespace cuimg::bench {
namespace {

// A frame in NPP's terms.
struct Args {
    const Frame& frame;
    NppStreamContext context;

    template <class T = Npp8u>
    const T* src(int index = 0) const {
        return frame.in.at(index).row<T>(0);
    }
    template <class T = Npp8u>
    T* dst() const {
        return frame.out.row<T>(0);
    }
    int src_step(int index = 0) const { return bench::step(frame.in.at(index)); }
    int dst_step() const { return bench::step(frame.out); }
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

NppStatus gradient_magnitude(const Args& a) {
    return nppiGradientVectorSobelBorder_8u16s_C1R_Ctx(
        a.src(), a.src_step(), a.size(), {0, 0}, nullptr, 0, nullptr, 0, a.dst<Npp16s>(), a.dst_step(),
        nullptr, 0, a.size(), NPP_MASK_SIZE_3_X_3, nppiNormL1, NPP_BORDER_REPLICATE, a.context);
}

NppStatus sobel_x(const Args& a) {
    return nppiFilterSobelVertBorder_8u16s_C1R_Ctx(a.src(), a.src_step(), a.size(), {0, 0}, a.dst<Npp16s>(),
                                                   a.dst_step(), a.size(), NPP_MASK_SIZE_3_X_3,
                                                   NPP_BORDER_REPLICATE, a.context);
}

const std::map<std::string, Peer> peers{
    {"invert_u8c4", unary<nppiNot_8u_AC4R_Ctx>},
    {"threshold_u8c1", compare_greater},
    {"sobel_magnitude_u8_s16", gradient_magnitude},
    {"sobel_x_u8_s16", sobel_x},
    {"add_constant_u8c3", with_constants<nppiAddC_8u_C3RSfs_Ctx, 1>},
    {"multiply_constant_u8c3", with_constants<nppiMulC_8u_C3RSfs_Ctx, 4>},
    {"divide_constant_u8c3", with_constants<nppiDivC_8u_C3RSfs_Ctx, 0>},
    {"add_u8c3", binary<nppiAdd_8u_C3RSfs_Ctx, Npp8u, 1>},
    {"multiply_u8c3", binary<nppiMul_8u_C3RSfs_Ctx, Npp8u, 8>},
    {"ln_u8c3", unary<nppiLn_8u_C3RSfs_Ctx, Npp8u, -4>},
    {"add_u16c1", binary<nppiAdd_16u_C1RSfs_Ctx, Npp16u, 1>},
    {"multiply_u16c1", binary<nppiMul_16u_C1RSfs_Ctx, Npp16u, 16>},
    {"accumulate_weighted_masked_u8_f32", masked_average},
    {"host_pageable_hsv_u8c3", unary<nppiRGBToHSV_8u_C3R_Ctx>},
    {"host_pinned_hsv_u8c3", unary<nppiRGBToHSV_8u_C3R_Ctx>},
};

}  // namespace

Call named_call(const std::string& name, const NppStreamContext& context) {
    const auto found = peers.find(name);
    if (found == peers.end()) return {};
    return [peer = found->second, context](const Frame& frame) { check(peer(Args{frame, context})); };
}

}  // namespace cuimg::bench
