// From an industrial camera's raw frame to a list of the bright parts in it.
#pragma once

#include <cuimg/cuimg.hpp>

namespace recipes {

// The window is larger than a part, so that the middle of a part is still brighter than its surroundings.
inline constexpr cuimg::AdaptiveLevel part_level{127, -12};
inline constexpr int speck_side = 5;
inline constexpr cuimg::AreaRange part_areas{200};

// Its inputs are an RGGB frame of u16, the sensor's frame in the dark, and for each pixel the f32 gain that
// takes white to 255. Its output is a mask for find_blobs().
inline cuimg::Pipeline parts_mask() {
    cuimg::Pipeline p({cuimg::Type::u16, 1});
    const auto raw = p.source();
    const auto dark = p.add_input({cuimg::Type::u16, 1});
    const auto gain = p.add_input({cuimg::Type::f32, 1});
    p.compute(cuimg::Type::u8, {(raw[0] - dark[0]) * gain[0]})
        .demosaic(cuimg::BayerPattern::rggb, cuimg::ChannelOrder::rgb)
        .to_gray(cuimg::ChannelOrder::rgb)
        .median(3)
        .adaptive_threshold(part_level, 255, cuimg::ThresholdMode::binary)
        .open(speck_side);
    return p;
}

}  // namespace recipes
