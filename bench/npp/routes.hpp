// What the files of NPP's peers share.
#pragma once

#include <npp.h>

#include <stdexcept>

#include "bench/harness/case.hpp"

namespace cuimg::bench {

inline void check(NppStatus status) {
    if (status != NPP_SUCCESS) throw std::runtime_error("NPP returned status " + std::to_string(status));
}

// NPP's name for the pitch.
inline int step(const ImageLayout& image) {
    return static_cast<int>(image.pitch());
}

inline NppiSize size_of(const ImageLayout& image) {
    return {image.width(), image.height()};
}

inline NppiRect all_of(const ImageLayout& image) {
    return {0, 0, image.width(), image.height()};
}

// Each of these is empty if NPP has nothing for the name or for such images.

// For an operation as the sweep names it, such as `box5`.
std::vector<Route> routes_of_operation(const std::string& operation, const Frame& model,
                                       const NppStreamContext& context);

std::vector<Route> object_routes(const std::string& name, const NppStreamContext& context);
std::vector<Route> recipe_routes(const std::string& name, const Frame& model, const Stream& stream,
                                 const NppStreamContext& context);

// For a case that has parameters of its own.
Call named_call(const std::string& name, const NppStreamContext& context);
Call chain_of_calls(const std::string& name, const Frame& model, const Stream& stream,
                    const NppStreamContext& context);
Call tensor_job(const std::string& name, const std::vector<Frame>& frames, const NppStreamContext& context);

}  // namespace cuimg::bench
