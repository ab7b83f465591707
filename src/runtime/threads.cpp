#include "src/runtime/threads.hpp"

#include <omp.h>
#ifndef _WIN32
#include <pthread.h>
#endif

#include <cuimg/cpu.hpp>

#include <atomic>
#include <exception>
#include <utility>

#include "src/base/fail.hpp"
#include "src/runtime/float_state.hpp"

namespace cuimg {
namespace {

// One thread finishes less work than this before the others have woken up.
constexpr std::size_t least_shared_bytes = 256 << 10;

std::atomic<int> chosen_threads = 0;

// Whether this thread is doing its part of on_threads().
thread_local bool is_in_team = false;

// A forked child has none of the parent's other threads, and GCC's OpenMP would wait for them for ever. So
// the forking thread's team ends before each fork, and both processes start a new one when they need it.
// LLVM's OpenMP sees to forks itself.
#if !defined(_WIN32) && !defined(KMP_VERSION_MAJOR)
[[maybe_unused]] const int fork_handler_status =
    pthread_atfork([] { omp_pause_resource_all(omp_pause_soft); }, nullptr, nullptr);
#endif

}  // namespace

int cpu_threads() noexcept {
    const int chosen = chosen_threads;
    return chosen > 0 ? chosen : omp_get_max_threads();
}

void set_cpu_threads(int count) {
    if (count < 0 || count > max_cpu_threads) {
        fail(ErrorCode::invalid_argument, "set_cpu_threads", "count is ", count, "; accepted: 0 to ",
             max_cpu_threads);
    }
    chosen_threads = count;
}

void cpu::on_threads(int count, const std::function<void(int)>& work) {
    const auto do_part = [&](int thread) {
        const StandardFloatState standard_floats;
        work(thread);
    };
    if (count == 1) return do_part(0);
    std::exception_ptr failure;
#pragma omp parallel for num_threads(count)
    for (int thread = 0; thread < count; ++thread) {
        const bool was_in_team = std::exchange(is_in_team, true);
        try {
            do_part(thread);
        } catch (...) {
#pragma omp critical(cuimg_failure)
            failure = failure ? failure : std::current_exception();
        }
        is_in_team = was_in_team;
    }
    if (failure) std::rethrow_exception(failure);
}

int cpu::threads_for(std::size_t bytes) {
    // It is one thread or all, because OpenMP ends the threads that a smaller team leaves idle.
    return is_in_team || bytes < least_shared_bytes ? 1 : cpu_threads();
}

cpu::Share cpu::share_of(std::size_t items, int thread, int threads) {
    return {items * thread / threads, items * (thread + 1) / threads};
}

void cpu::in_shares(std::size_t items, std::size_t bytes, const std::function<void(Share)>& work) {
    const int threads = items == 1 ? 1 : threads_for(bytes);
    on_threads(threads, [&](int thread) {
        const Share share = share_of(items, thread, threads);
        if (share.first < share.end) work(share);
    });
}

}  // namespace cuimg
