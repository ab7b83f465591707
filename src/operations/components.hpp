// What find_blobs() shares with the other operations on components.
#pragma once

#include <cuimg/components.hpp>

#include "src/engines/components/engine.hpp"

namespace cuimg {

// For the components of the set pixels. It checks both parameters.
ComponentTask object_task(const char* operation, ComponentResult result, Connectivity connectivity,
                          AreaRange areas = {});

}  // namespace cuimg
