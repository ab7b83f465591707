#pragma once

#include <cstdlib>
#include <iostream>
#include <string>

namespace cuimg::simulator {

// An error status or an exception would not do, as the library may recover from those and let the test pass.
[[noreturn]] inline void abort_with(const std::string& cause) {
    std::cerr << "simulator: " << cause << '\n';
    std::abort();
}

}  // namespace cuimg::simulator
