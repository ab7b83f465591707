#pragma once

#include "src/runtime/gpu/cuda_error.hpp"

namespace cuimg::gpu {

// While any thread captures a graph in CUDA's default, global mode, no thread may allocate, free or wait: the
// call fails, and the capture is lost. That guards against work that was meant for the graph. The library's
// own housekeeping never is, so it runs inside one of these, which lifts the rule for the calling thread.
class OutsideCapture {
public:
    OutsideCapture() noexcept { exchange_modes(); }
    ~OutsideCapture() { exchange_modes(); }
    OutsideCapture(const OutsideCapture&) = delete;
    OutsideCapture& operator=(const OutsideCapture&) = delete;

private:
    void exchange_modes() noexcept { forget(cudaThreadExchangeStreamCaptureMode(&other_mode_)); }

    cudaStreamCaptureMode other_mode_ = cudaStreamCaptureModeRelaxed;
};

}  // namespace cuimg::gpu
