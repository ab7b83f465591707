// A stream's work as a CUDA graph.
#pragma once

#include <cuda_runtime_api.h>
#include <gtest/gtest.h>
#include <cuimg/stream.hpp>

#include <functional>

namespace cuimg::test {

class Captured {
public:
    // The stream must outlive it.
    Captured(const Stream& stream, const std::function<void()>& work) : stream_(stream) {
        EXPECT_EQ(cudaStreamBeginCapture(stream.handle(), cudaStreamCaptureModeGlobal), cudaSuccess);
        work();
        EXPECT_EQ(cudaStreamEndCapture(stream.handle(), &graph_), cudaSuccess);
        EXPECT_EQ(cudaGraphInstantiate(&executable_, graph_, 0), cudaSuccess);
    }
    Captured(const Captured&) = delete;
    Captured& operator=(const Captured&) = delete;
    ~Captured() {
        cudaGraphExecDestroy(executable_);
        cudaGraphDestroy(graph_);
    }

    // Waits for it.
    void replay() const {
        EXPECT_EQ(cudaGraphLaunch(executable_, stream_.handle()), cudaSuccess);
        stream_.synchronize();
    }

private:
    const Stream& stream_;
    cudaGraph_t graph_ = nullptr;
    cudaGraphExec_t executable_ = nullptr;
};

}  // namespace cuimg::test
