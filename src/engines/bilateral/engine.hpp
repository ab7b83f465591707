// The host's side of the bilateral engine.
#pragma once

#include "kernels/functors/bilateral.hpp"
#include "src/engines/window/job.hpp"

namespace cuimg {

struct BilateralJob {
    WindowJob window;
    kernels::GivenOrStored<kernels::Bilateral> filter;
    kernels::WindowSource guide;  // The call's last input, which may be its only one.

    bool is_guided() const { return window.call.inputs.size() > 1; }

    void launch() const;
    void run_on_cpu() const;
};

}  // namespace cuimg
