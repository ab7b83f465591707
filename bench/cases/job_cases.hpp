// What these cases and their peers share.
#pragma once

#include "bench/harness/case.hpp"

namespace cuimg::bench {

// 64 of them, with sides from 64 pixels to half the frame's height more.
std::vector<Rect> crops_of(Size frame);

std::vector<Case> job_cases();

}  // namespace cuimg::bench
