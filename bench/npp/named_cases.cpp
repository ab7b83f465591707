// The cases that are one call of NPP, with other parameters than the sweep's.
#include <array>
#include <map>

#include "bench/cases/camera_cases.hpp"
#include "bench/cases/window_cases.hpp"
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
    NppiSize src_size() const { return size_of(frame.in.at(0)); }
    NppiRect src_region() const { return all_of(frame.in.at(0)); }
    NppiRect region() const { return all_of(frame.out); }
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

NppStatus mirror(const Args& a) {
    return nppiMirror_8u_C3R_Ctx(a.src(), a.src_step(), a.dst(), a.dst_step(), a.size(), NPP_VERTICAL_AXIS,
                                 a.context);
}

NppStatus quarter_turn(const Args& a) {
    return nppiRotate_8u_C3R_Ctx(a.src(), a.src_size(), a.src_step(), a.src_region(), a.dst(), a.dst_step(),
                                 a.region(), 90, 0, a.src_size().width - 1, NPPI_INTER_NN, a.context);
}

NppStatus transposition(const Args& a) {
    return nppiTranspose_8u_C1R_Ctx(a.src(), a.src_step(), a.dst(), a.dst_step(), a.src_size(), a.context);
}

// NPP's warps leave the pixels alone that come from outside the source, so they write less than cuimg's.
template <int Degrees, int Mode>
NppStatus rotation(const Args& a) {
    return nppiWarpAffine_8u_C3R_Ctx(a.src(), a.size(), a.src_step(), a.region(), a.dst(), a.dst_step(),
                                     a.region(), rotation_about(centre_of(a.frame.out.size()), Degrees).rows,
                                     Mode, a.context);
}

NppStatus perspective(const Args& a) {
    return nppiWarpPerspective_8u_C3R_Ctx(a.src(), a.size(), a.src_step(), a.region(), a.dst(), a.dst_step(),
                                          a.region(), keystone(a.frame.out.size()).rows, NPPI_INTER_LINEAR,
                                          a.context);
}

NppStatus remapping(const Args& a) {
    return nppiRemap_8u_C3R_Ctx(a.src(), a.size(), a.src_step(), a.region(), a.src<Npp32f>(1), a.src_step(1),
                                a.src<Npp32f>(2), a.src_step(2), a.dst(), a.dst_step(), a.size(),
                                NPPI_INTER_LINEAR, a.context);
}

NppStatus from_bayer(const Args& a) {
    return nppiCFAToRGB_8u_C1C3R_Ctx(a.src(), a.src_step(), a.size(), a.region(), a.dst(), a.dst_step(),
                                     NPPI_BAYER_RGGB, NPPI_INTER_UNDEFINED, a.context);
}

NppStatus from_i420(const Args& a) {
    const std::array planes{a.src(0), a.src(1), a.src(2)};
    std::array steps{a.src_step(0), a.src_step(1), a.src_step(2)};
    return nppiYCbCr420ToRGB_8u_P3C3R_Ctx(planes.data(), steps.data(), a.dst(), a.dst_step(), a.size(),
                                          a.context);
}

NppStatus color_twist(const Args& a) {
    Npp32f matrix[3][4];
    for (int i = 0; i < 12; ++i)
        matrix[i / 4][i % 4] = static_cast<Npp32f>(color_correction.rows[i / 4][i % 4]);
    return nppiColorTwist32f_8u_C3R_Ctx(a.src(), a.src_step(), a.dst(), a.dst_step(), a.size(), matrix,
                                        a.context);
}

// NPP's window is a square, and it weighs each channel by its own difference.
NppStatus smoothing(const Args& a) {
    const auto squared = [](double sigma) { return static_cast<Npp32f>(sigma * sigma); };
    return nppiFilterBilateralGaussBorder_8u_C3R_Ctx(
        a.src(), a.src_step(), a.size(), {0, 0}, a.dst(), a.dst_step(), a.size(),
        bilateral_weights.diameter / 2, 1, squared(bilateral_weights.sigma_color),
        squared(bilateral_weights.sigma_space), NPP_BORDER_REPLICATE, a.context);
}

const std::map<std::string, Peer> peers{
    {"bilateral5_u8c3", smoothing},
    {"flip_u8c3", mirror},
    {"rotate90_u8c3", quarter_turn},
    {"transpose_u8c1", transposition},
    {"warp_affine_u8c3", rotation<15, NPPI_INTER_LINEAR>},
    {"warp_affine_45_u8c3", rotation<45, NPPI_INTER_LINEAR>},
    {"warp_affine_cubic_u8c3", rotation<15, NPPI_INTER_CUBIC>},
    {"warp_perspective_u8c3", perspective},
    {"remap_u8c3", remapping},
    {"demosaic_u8", from_bayer},
    {"yuyv_to_rgb_u8", unary<nppiYCbCr422ToRGB_8u_C2C3R_Ctx>},
    {"i420_to_rgb_u8", from_i420},
    {"color_matrix_u8c3", color_twist},
    {"lab_u8c3", unary<nppiBGRToLab_8u_C3R_Ctx>},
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
