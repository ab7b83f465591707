#include <cuimg/frame_queue.hpp>

#include <algorithm>
#include <condition_variable>
#include <deque>
#include <future>
#include <memory>
#include <mutex>
#include <optional>
#include <thread>
#include <vector>

#include "src/base/fail.hpp"
#include "src/graph/nodes/records.hpp"
#include "src/graph/run/streaming.hpp"
#include "src/graph/run/variables_in_use.hpp"

namespace cuimg {
namespace {

bool has_argument_in(Memory memory, const InputImages& inputs, const OutputImages& outputs) {
    const auto is_there = [&](const ImageLayout& image) { return image.memory() == memory; };
    const auto is_variable_there = [&](const detail::ValueArgument& value) {
        return value.variable != nullptr && value.variable->memory() == memory;
    };
    return std::any_of(inputs.views.begin(), inputs.views.end(), is_there) ||
           std::any_of(outputs.begin(), outputs.end(), is_there) ||
           std::any_of(inputs.values.begin(), inputs.values.end(), is_variable_there) ||
           std::any_of(outputs.values.begin(), outputs.values.end(), is_variable_there);
}

// The caller may set a Variable on the host for the next frame before this one has started.
InputImages with_present_values(InputImages inputs) {
    for (detail::ValueArgument& value : inputs.values) {
        if (value.variable != nullptr && value.variable->memory() != Memory::device)
            value = {value.position, nullptr, detail::Variables::value_on_host(*value.variable)};
    }
    return inputs;
}

}  // namespace

// The worker threads live as long as the queue, because starting one and its OpenMP team takes as long as a
// small frame.
class FrameQueue::State {
public:
    using Work = std::packaged_task<ImageView(StreamRef)>;

    struct Frame {
        std::future<ImageView> result;
        VariablesInUse variables;
    };

    State(const Pipeline& shared, const Strips& division, const std::optional<gpu::Context>& callers)
        : pipeline(shared), strips(division), context(callers) {}
    State(const State&) = delete;
    State& operator=(const State&) = delete;

    ~State() {
        for (std::size_t i = 0; i < threads_.size(); ++i) hand_over(Work());
        for (std::thread& thread : threads_) thread.join();
    }

    void add_thread() {
        threads_.emplace_back(
            [this, stream = context ? std::make_optional<Stream>(StreamKind::non_blocking) : std::nullopt] {
                for (Work work = next(); work.valid(); work = next())
                    work(stream ? StreamRef(*stream) : StreamRef());
            });
    }

    // What a frame must wait for: the work so far on the caller's stream. It is empty if that has finished,
    // or cannot be using the frame's images.
    detail::Resource marker_after(const char* caller, StreamRef stream, bool is_all_pageable) const {
        if (!stream.given() && is_all_pageable) return {};
        if (!context) {
            if (stream.given()) gpu::wait_for(caller, stream);
            return {};
        }
        const gpu::ContextScope inside(*context);
        detail::Resource marker = gpu::create_marker(caller);
        gpu::place_marker(caller, marker, stream);
        return marker;
    }

    void run(const InputImages& inputs, const OutputImages& outputs, const detail::Resource& marker,
             StreamRef stream) const {
        if (!context) return pipeline.run(inputs, outputs);
        const gpu::ContextScope inside(*context);
        if (marker.get() != nullptr) gpu::wait_for_marker("FrameQueue", marker, stream);
        pipeline.run_on_gpu(inputs, outputs, strips, stream);
        stream.synchronize();
    }

    // Empty work ends a thread.
    void hand_over(Work work) {
        const std::scoped_lock lock(mutex_);
        waiting_.push_back(std::move(work));
        arrived_.notify_one();
    }

    // No frame may still be running after a throw, since unwinding may destroy the caller's images.
    template <class Action>
    auto idle_if_it_throws(Action action) try {
        return action();
    } catch (...) {
        for (const Frame& frame : frames) frame.result.wait();
        throw;
    }

    const Pipeline pipeline;
    const Strips strips;
    const std::optional<gpu::Context> context;  // Empty if the frames run on the CPU.
    std::deque<Frame> frames;

private:
    Work next() {
        std::unique_lock lock(mutex_);
        arrived_.wait(lock, [&] { return !waiting_.empty(); });
        Work work = std::move(waiting_.front());
        waiting_.pop_front();
        return work;
    }

    std::mutex mutex_;
    std::condition_variable arrived_;
    std::deque<Work> waiting_;
    std::vector<std::thread> threads_;
};

FrameQueue::FrameQueue(const Pipeline& pipeline, const FrameQueueOptions& options)
    : FrameQueue(pipeline, options, Processor::gpu) {}

FrameQueue::FrameQueue(const Pipeline& pipeline, const FrameQueueOptions& options, Processor processor) {
    constexpr const char* caller = "FrameQueue";
    check_enum(caller, "processor", processor, Processor::cpu);
    if (options.in_flight < 1 || options.in_flight > max_streams) {
        fail(ErrorCode::invalid_argument, caller, "in_flight is ", options.in_flight, "; accepted: 1 to ",
             max_streams);
    }
    check_strips(caller, options.strips);
    std::optional<gpu::Context> context;
    if (processor == Processor::gpu) {
        context = gpu::current_context(caller);
        pipeline.start_preparing(caller);
    }
    const int streams =
        options.strips.streams > 0 ? options.strips.streams : share_of_streams(options.in_flight);
    auto state = std::make_unique<State>(pipeline, Strips{streams, options.strips.rows}, context);
    for (int i = 0; i < options.in_flight; ++i) state->add_thread();
    state_ = state.release();
}

FrameQueue::~FrameQueue() {
    delete state_;
}

void FrameQueue::push(const InputImages& inputs, const OutputImages& outputs, StreamRef stream) {
    State& state = *state_;
    state.idle_if_it_throws([&] {
        constexpr const char* caller = "FrameQueue::push";
        state.pipeline.check(caller, inputs, outputs, state.strips);
        if (!state.context && has_argument_in(Memory::device, inputs, outputs))
            fail(ErrorCode::memory_mismatch, caller,
                 "an image or a Variable is on the GPU, but the queue is for Processor::cpu");
        for (const State::Frame& frame : state.frames)
            frame.variables.check_apart_from(caller, inputs, outputs);
        const InputImages present = with_present_values(inputs);
        const bool is_all_pageable = !has_argument_in(Memory::device, inputs, outputs) &&
                                     !has_argument_in(Memory::pinned, inputs, outputs);
        // Shared, as some standard libraries copy a task's function.
        const auto marker =
            std::make_shared<detail::Resource>(state.marker_after(caller, stream, is_all_pageable));
        State::Work work([&state, present, outputs, marker](StreamRef own_stream) {
            state.run(present, outputs, *marker, own_stream);
            return outputs.views.empty() ? ImageView() : outputs[0];
        });
        state.frames.push_back({work.get_future(), {present, outputs}});
        state.hand_over(std::move(work));
    });
}

ImageView FrameQueue::pop() {
    if (empty()) fail(ErrorCode::invalid_argument, "FrameQueue::pop", "the queue is empty");
    std::future<ImageView> oldest = std::move(state_->frames.front().result);
    state_->frames.pop_front();
    return state_->idle_if_it_throws([&] { return oldest.get(); });
}

int FrameQueue::size() const noexcept {
    return static_cast<int>(state_->frames.size());
}

}  // namespace cuimg
