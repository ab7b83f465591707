// What the files of NPP's peers share.
#pragma once

#include <npp.h>

#include <stdexcept>

#include "bench/case.hpp"

namespace cuimg::bench {

inline void check(NppStatus status) {
    if (status != NPP_SUCCESS) throw std::runtime_error("NPP returned status " + std::to_string(status));
}

// For an operation as the sweep names it. Empty if NPP has none for such images.
Call npp_function(const std::string& operation, const Frame& model, const NppStreamContext& context);
Call npp_job_peer(const std::string& name, const std::vector<Frame>& frames, const NppStreamContext& context);

}  // namespace cuimg::bench
