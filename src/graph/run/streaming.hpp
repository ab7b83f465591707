// Carries images that are not on the GPU through it, in strips.
#pragma once

#include "src/graph/plan/program.hpp"
#include "src/graph/run/argument_rules.hpp"
#include "src/runtime/workspace.hpp"

namespace cuimg {

void check_strips(const char* caller, const Strips& strips);

// How many streams a run should take if so many go on at once.
int share_of_streams(int runs);

// One run of a program on the current GPU, with some of its images on the host.
struct HostRun {
    const char* caller;
    const Program& program;
    gpu::Context context;
    Workspace& workspace;
    Strips strips;
};

// The images have been checked. When it returns or throws, nothing touches them any more.
void stream_section(const HostRun& run, const Section& section, const Arguments& images);

}  // namespace cuimg
