// What these cases and their peers share.
#pragma once

#include "bench/harness/case.hpp"

namespace cuimg::bench {

inline constexpr Normalization imagenet{{0.485, 0.456, 0.406}, {0.229, 0.224, 0.225}};

// 64 of them, with sides from 64 pixels to half the frame's height more.
std::vector<Rect> crops_of(Size frame);

std::vector<Case> job_cases();

}  // namespace cuimg::bench
