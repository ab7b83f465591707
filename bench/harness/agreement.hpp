// Checks that what is timed does the job.
#pragma once

#include "bench/harness/case.hpp"

namespace cuimg::bench {

// Throws unless the GPU's result, fused and apart, is the CPU's. The tests hold that to independent
// references.
void check_against_cpu(const Case& test, const Frame& frame);

// How far a peer's result is from cuimg's: 0 if they are equal, and about 1 if they are unrelated. Peers
// round and define some things in their own ways, so it is often a little above 0.
double peer_difference(const Case& test, const Route& route, const Frame& frame);

// A route that is further off than this does some other job, and is not timed.
inline constexpr double most_peer_difference = 0.5;

}  // namespace cuimg::bench
