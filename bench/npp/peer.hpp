// NPP as the peer of the GPU's cases.
#pragma once

#include "bench/harness/case.hpp"

namespace cuimg::bench {

// NPP's ways to a case's result. Empty where it has none, or is not installed.
std::vector<Route> npp_routes(const std::string& name, const std::vector<Frame>& frames,
                              const Stream& stream);

}  // namespace cuimg::bench
