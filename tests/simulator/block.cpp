#include "tests/simulator/block.hpp"

#include <boost/context/fiber.hpp>

#include <algorithm>
#include <cstdlib>
#include <mutex>

#include "tests/simulator/failure.hpp"

namespace cuimg::simulator {

Index thread_index;
Index block_index;
Index block_size;
Index grid_size;

namespace {

namespace context = boost::context;

constexpr unsigned most_threads = 1024;

enum class State { running, waits_for_warp, waits_for_block, exited };

struct Thread {
    context::fiber fiber;
    context::fiber scheduler;
    State state = State::exited;
    std::uint64_t given = 0;  // To the wait that it is in.
};

std::array<Thread, most_threads> threads;
LaneValues lane_values;
bool any_vote = false;

// Each thread has the same stack in every block.
struct OwnStack {
    static constexpr std::size_t bytes = 256 << 10;
    unsigned thread;

    context::stack_context allocate() const {
        static auto* const all = static_cast<char*>(std::malloc(most_threads * bytes));
        // The tops are staggered, so that they do not all fall into one set of the cache.
        const std::size_t size = bytes - thread % warp_size * 2048;
        return {size, all + thread * bytes + size};
    }
    static void deallocate(context::stack_context& /*stack*/) noexcept {}
};

void wait_as(State state, std::uint64_t given) {
    Thread& thread = threads[thread_index.x];
    thread.state = state;
    thread.given = given;
    thread.scheduler = std::move(thread.scheduler).resume();
}

// Runs a warp until each of its lanes has exited, or waits for the block. So the warps are as far apart as
// the barriers let them be, and a missing barrier shows.
void run_warp(unsigned first) {
    while (true) {
        for (unsigned index = first; index < first + warp_size; ++index) {
            Thread& thread = threads[thread_index.x = index];
            if (thread.state == State::running) thread.fiber = std::move(thread.fiber).resume();
        }
        const auto any_lane = [&](State state) {
            return std::any_of(&threads[first], &threads[first] + warp_size,
                               [&](const Thread& lane) { return lane.state == state; });
        };
        if (!any_lane(State::waits_for_warp)) return;
        if (any_lane(State::waits_for_block))
            abort_with("some lanes of a warp wait for the block, and others for the warp");
        for (unsigned lane = 0; lane < warp_size; ++lane) {
            Thread& thread = threads[first + lane];
            lane_values[lane] = thread.state == State::exited ? 0 : thread.given;
            if (thread.state != State::exited) thread.state = State::running;
        }
    }
}

void run_block(Kernel kernel, void** parameters) {
    for (unsigned index = 0; index < block_size.x; ++index) {
        Thread& thread = threads[index];
        thread.state = State::running;
        thread.fiber = {std::allocator_arg, OwnStack{index},
                        [&thread, kernel, parameters](context::fiber&& scheduler) {
                            thread.scheduler = std::move(scheduler);
                            kernel(parameters);
                            thread.state = State::exited;
                            return std::move(thread.scheduler);
                        }};
    }
    for (bool any_waits = true; any_waits;) {
        for (unsigned first = 0; first < block_size.x; first += warp_size) run_warp(first);
        any_waits = any_vote = false;
        for (unsigned index = 0; index < block_size.x; ++index) {
            Thread& thread = threads[index];
            if (thread.state == State::exited) continue;
            thread.state = State::running;
            any_waits = true;
            any_vote |= thread.given != 0;
        }
    }
}

}  // namespace

void run_grid(Kernel kernel, void** parameters, unsigned blocks, unsigned threads_per_block,
              const SharedMemory& shared_memory, std::size_t dynamic_shared_bytes) {
    static std::mutex mutex;
    const std::scoped_lock lock(mutex);
    grid_size.x = blocks;
    block_size.x = threads_per_block;
    shared_memory.prepare(dynamic_shared_bytes);
    for (block_index.x = 0; block_index.x < blocks; ++block_index.x) run_block(kernel, parameters);
}

bool wait_for_block(bool vote) {
    wait_as(State::waits_for_block, vote ? 1 : 0);
    return any_vote;
}

const LaneValues& exchange_in_warp(std::uint64_t value) {
    wait_as(State::waits_for_warp, value);
    return lane_values;
}

}  // namespace cuimg::simulator
