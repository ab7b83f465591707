// A frame's work as a CUDA graph, which the host starts with one call however many kernels it has.
#pragma once

#include <cuimg/image_view.hpp>
#include <cuimg/stream.hpp>

#include <functional>
#include <memory>
#include <optional>
#include <stdexcept>
#include <utility>

#if CUIMG_WITH_CUDA
#include <cuda_runtime_api.h>
#endif

namespace examples {

class FrameGraph {
public:
    // `work` queues its calls on the stream that it gets. For images on the host, each replay simply calls
    // it.
    FrameGraph(cuimg::Memory memory, std::function<void(cuimg::StreamRef)> work) : replay_(std::move(work)) {
        if (memory != cuimg::Memory::device) return;
        stream_.emplace();
#if CUIMG_WITH_CUDA
        check(cudaStreamBeginCapture(stream_->handle(), cudaStreamCaptureModeGlobal));
        replay_(*stream_);
        cudaGraph_t graph = nullptr;
        check(cudaStreamEndCapture(stream_->handle(), &graph));
        const std::unique_ptr<CUgraph_st, decltype(&cudaGraphDestroy)> owned(graph, cudaGraphDestroy);
        cudaGraphExec_t executable = nullptr;
        check(cudaGraphInstantiate(&executable, graph, 0));
        replay_ = [shared = std::shared_ptr<CUgraphExec_st>(executable, cudaGraphExecDestroy)](
                      cuimg::StreamRef stream) { check(cudaGraphLaunch(shared.get(), stream.handle())); };
#endif
    }

    // It runs on the stream that was captured, which is the one that a Pending waits for.
    void replay() const {
        replay_(stream_ ? cuimg::StreamRef(*stream_) : cuimg::StreamRef());
    }

private:
#if CUIMG_WITH_CUDA
    static void check(cudaError_t status) {
        if (status != cudaSuccess) throw std::runtime_error(cudaGetErrorString(status));
    }
#endif

    std::optional<cuimg::Stream> stream_;
    std::function<void(cuimg::StreamRef)> replay_;
};

}  // namespace examples
