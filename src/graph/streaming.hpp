// Carries images that are not on the GPU through it, in strips.
#pragma once

#include "src/graph/program.hpp"
#include "src/runtime/workspace.hpp"

namespace cuimg {

void check_strips(const char* caller, const Strips& strips);

// How many streams a run should take if so many go on at once.
int share_of_streams(int runs);

// The images have been checked, and are not empty. When it returns or throws, nothing touches them any more.
void stream_through_gpu(const char* caller, const Recipe& recipe, const Program& program,
                        const gpu::Context& context, Workspace& workspace, const Images& images,
                        const Strips& strips);

}  // namespace cuimg
