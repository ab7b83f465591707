// NPP's way to the results of cases/chains.cpp. Each step takes its fastest route.
#include <array>
#include <cmath>
#include <map>
#include <memory>

#include "bench/cases/window_cases.hpp"
#include "bench/npp/chain.hpp"

namespace cuimg::bench {
namespace {

void find_edges(Chain& chain) {
    chain.then(named_call("sobel_magnitude_u8_s16", chain.context()), s16c1);
    chain.then(
        [context = chain.context()](const Frame& f) {
            check(nppiCompareC_16s_C1R_Ctx(f.in[0].row<Npp16s>(0), step(f.in[0]), 100, f.out.row<Npp8u>(0),
                                           step(f.out), size_of(f.out), NPP_CMP_GREATER, context));
        },
        u8c1);
}

void edges(Chain& chain) {
    find_edges(chain.then("to_gray", u8c1));
}

void blur_edges(Chain& chain) {
    find_edges(chain.then("to_gray", u8c1).then("gaussian5", u8c1));
}

// NPP has no test for a range, so it takes one comparison for each end.
void color_key(Chain& chain) {
    chain.then("to_hsv", u8c3);
    chain.then(
        [context = chain.context(), below = std::make_shared<Image>(chain.image(u8c1))](const Frame& f) {
            const auto compare = [&](std::array<Npp8u, 3> bounds, ImageView result, NppCmpOp comparison) {
                check(nppiCompareC_8u_C3R_Ctx(f.in[0].row<Npp8u>(0), step(f.in[0]), bounds.data(),
                                              result.row<Npp8u>(0), step(result), size_of(f.out), comparison,
                                              context));
            };
            compare({50, 60, 70}, f.out, NPP_CMP_GREATER_EQ);
            compare({120, 240, 250}, *below, NPP_CMP_LESS_EQ);
            check(nppiAnd_8u_C1IR_Ctx(below->row<Npp8u>(0), step(*below), f.out.row<Npp8u>(0), step(f.out),
                                      size_of(f.out), context));
        },
        u8c1);
}

void key_clean(Chain& chain) {
    color_key(chain);
    chain.then("erode3", u8c1).then("dilate3", u8c1).then("dilate5", u8c1).then("erode5", u8c1);
}

void blur7_threshold(Chain& chain) {
    chain.then("gaussian7", u8c1).then(named_call("threshold_u8c1", chain.context()), u8c1);
}

// In place, after the first call.
void arithmetic(Chain& chain) {
    chain.then(
        [context = chain.context()](const Frame& f) {
            const std::array<Npp8u, 3> constants{10, 20, 30};
            auto* out = f.out.row<Npp8u>(0);
            check(nppiSubC_8u_C3RSfs_Ctx(f.in[0].row<Npp8u>(0), step(f.in[0]), constants.data(), out,
                                         step(f.out), size_of(f.out), 0, context));
            check(nppiMulC_8u_C3IRSfs_Ctx(constants.data(), out, step(f.out), size_of(f.out), 4, context));
            check(nppiAddC_8u_C3IRSfs_Ctx(constants.data(), out, step(f.out), size_of(f.out), 0, context));
            check(nppiNot_8u_C3IR_Ctx(out, step(f.out), size_of(f.out), context));
        },
        u8c3);
}

const std::map<std::string, void (*)(Chain&)> builders{
    {"adaptive31_u8c1", [](Chain& chain) { threshold_adaptively(chain, adaptive_level); }},
    {"fused_edges_u8c3", edges},
    {"fused_blur_edges_u8c3", blur_edges},
    {"fused_color_key_u8c3", color_key},
    {"fused_key_clean_u8c3", key_clean},
    {"fused_blur7_threshold_u8c1", blur7_threshold},
    {"fused_arithmetic_u8c3", arithmetic},
    {"host_pageable_edges_u8c3", edges},
    {"host_pinned_edges_u8c3", edges},
};

}  // namespace

void threshold_adaptively(Chain& chain, const AdaptiveLevel& level) {
    const auto mean = std::make_shared<Image>(chain.image(u8c1));
    const auto blur =
        std::make_shared<Chain>(Frame{{*mean}, *mean, chain.stream()}, chain.stream(), chain.context());
    blur->then(("box" + std::to_string(level.window.width)).c_str(), u8c1);
    const auto shift = level.offset < 0 ? nppiAddC_8u_C1IRSfs_Ctx : nppiSubC_8u_C1IRSfs_Ctx;
    chain.then(
        [=, context = chain.context()](const Frame& f) {
            blur->run({f.in, *mean, f.stream});
            check(shift(static_cast<Npp8u>(std::abs(level.offset)), mean->row<Npp8u>(0), step(*mean),
                        size_of(*mean), 0, context));
            check(nppiCompare_8u_C1R_Ctx(f.in[0].row<Npp8u>(0), step(f.in[0]), mean->row<Npp8u>(0),
                                         step(*mean), f.out.row<Npp8u>(0), step(f.out), size_of(f.out),
                                         NPP_CMP_GREATER, context));
        },
        u8c1);
}

Call chain_of_calls(const std::string& name, const Frame& model, const Stream& stream,
                    const NppStreamContext& context) {
    const auto found = builders.find(name);
    if (found == builders.end()) return {};
    const auto chain = std::make_shared<Chain>(model, stream, context);
    found->second(*chain);
    return [chain](const Frame& frame) { chain->run(frame); };
}

}  // namespace cuimg::bench
