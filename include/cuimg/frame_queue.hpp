/// @file
/// A sequence of frames through a pipeline, several at a time.
#pragma once

#include <cuimg/detail/export.hpp>
#include <cuimg/pipeline.hpp>

namespace cuimg {

/// The options of a FrameQueue.
struct FrameQueueOptions {
    int in_flight = 3;  ///< The most frames that are worked on at once: 1 to max_streams.
    Strips strips{};    ///< For each frame on the GPU.
};

/// Where a FrameQueue does its work.
enum class Processor {
    gpu,  ///< By Pipeline::run_on_gpu().
    cpu,  ///< By Pipeline::run(), on host images. It needs no GPU, so a frame loop can be tested anywhere.
};

/// Runs a pipeline on each frame in the background, and hands the frames back in order.
///
/// A frame's images are in use from push() until it is popped. When push() or pop() throws, and when the
/// queue is destroyed, no frame's images are in use. One thread at a time may call it.
class CUIMG_API FrameQueue {
public:
    /// Takes a copy of the pipeline to the current GPU. Like a run, it does not wait for the fused kernels.
    explicit FrameQueue(const Pipeline& pipeline, const FrameQueueOptions& options = {});
    /// The same on either processor, with the same bytes: `FrameQueue(pipeline, {}, Processor::cpu)`.
    FrameQueue(const Pipeline& pipeline, const FrameQueueOptions& options, Processor processor);
    FrameQueue(const FrameQueue&) = delete;
    FrameQueue& operator=(const FrameQueue&) = delete;
    ~FrameQueue();

    /// Adds a frame, and returns at once. The frame starts after the work that the stream has so far. A queue
    /// on the CPU waits here for a stream that it is given.
    ///
    /// The frame gets the values that its parameters have now. A Variable on the GPU, or among the outputs,
    /// is in use like an image.
    /// @throws Error if the arguments do not suit the pipeline, or if this frame and one that has not been
    /// popped use one Variable, and either writes it. Then the frame is not queued.
    void push(const InputImages& inputs, const OutputImages& outputs, StreamRef stream = {});

    /// Waits for the oldest frame, and returns its first output that is an image.
    /// @throws Error if the queue is empty, or that frame failed. The frames after it can still be popped.
    ImageView pop();

    /// How many frames have been pushed and not popped.
    int size() const noexcept;
    bool empty() const noexcept { return size() == 0; }

private:
    class State;
    State* state_;
};

}  // namespace cuimg
