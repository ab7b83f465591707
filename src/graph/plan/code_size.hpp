// Keeps a generated kernel short enough to compile within two seconds.
//
// NVRTC's time grows with the size of the code once its loops are unrolled. So the planner cuts a long kernel
// that has several windows. One with a single window first gives each lane fewer pixels. cuimg_compile_times
// measures the outcome.
#pragma once

#include "src/graph/plan/source_text.hpp"

namespace cuimg {

// The most pixels that a lane should take through these steps. Each pointwise step is unrolled over them. A
// chain that this limits is bound by its instructions, and loses nothing by it.
int most_unrolled_pixels(Steps steps);

// Whether a stage of the tile engine has a copy of its code for each row of its window. See kernels::RowLoop.
bool unrolls_rows(Steps stage, LaneWidth lanes);

// For a kernel of the tile engine. One of the pointwise engine is short enough with most_unrolled_pixels().
bool compiles_quickly(const Subgraph& group, LaneWidth lanes);

}  // namespace cuimg
