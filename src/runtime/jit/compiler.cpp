#include "src/runtime/jit/compiler.hpp"

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <map>
#include <mutex>
#include <thread>

#include "src/base/fail.hpp"
#include "src/runtime/gpu/description.hpp"
#include "src/runtime/jit/disk_cache.hpp"
#include "src/runtime/jit/headers.hpp"
#include "src/runtime/jit/nvrtc.hpp"
#include "src/runtime/system.hpp"

namespace cuimg::jit {
namespace {

using Clock = std::chrono::steady_clock;

std::chrono::milliseconds time_since(Clock::time_point start) {
    return std::chrono::ceil<std::chrono::milliseconds>(Clock::now() - start);
}

// Limits how many compilations run at once.
class Turns {
public:
    // False if the process has started to exit before there was one.
    bool take() {
        std::unique_lock lock(mutex_);
        changed_.wait(lock, [&] { return free_ > 0 || has_ended_; });
        --free_;
        return !has_ended_;
    }
    void give_back() {
        const std::scoped_lock lock(mutex_);
        ++free_;
        changed_.notify_one();
    }
    void end() {
        const std::scoped_lock lock(mutex_);
        has_ended_ = true;
        changed_.notify_all();
    }
    bool have_ended() const { return has_ended_; }

private:
    static constexpr unsigned most = 8;

    std::mutex mutex_;
    std::condition_variable changed_;
    int free_ = static_cast<int>(std::clamp(std::thread::hardware_concurrency(), 1U, most));
    std::atomic<bool> has_ended_ = false;
};

struct Entry {
    std::string code;  // Set before the result is ready, and then never changed.
    std::shared_future<Compilation> result;
};

// A compilation's thread touches only its entry's code and the turns, so it can be awaited under the mutex.
struct Kernels {
    std::mutex mutex;
    std::map<std::string, Entry> by_key;
    Turns turns;

    void wait_for_threads() const {
        for (const auto& [key, entry] : by_key) {
            if (entry.result.valid() &&
                entry.result.wait_for(std::chrono::seconds(0)) != std::future_status::deferred)
                entry.result.wait();
        }
    }
};

// Never destroyed, so that pipelines still work in the destructors of a user's globals.
Kernels& kernels() {
    static auto& all = *new Kernels;
    return all;
}

// NVRTC's static objects must not be destroyed under a thread that is using them. Nor may a forked child get
// them half changed.
[[maybe_unused]] const bool guards_process = [] {
    os::before_exit([] {
        kernels().turns.end();
        const std::scoped_lock lock(kernels().mutex);
        kernels().wait_for_threads();
    });
    os::around_fork(
        [] {
            kernels().mutex.lock();
            kernels().wait_for_threads();
        },
        [] { kernels().mutex.unlock(); });
    return true;
}();

// NVRTC's own version is no part of it: any gives right code, and a cache must serve where there is none.
std::string key_of(const std::string& source, ComputeCapability gpu) {
    return "CUDA " + describe(CUIMG_CUDA_VERSION / 1000) + "\nheaders " + headers_digest() +
           "\narchitecture " + describe(gpu.major * 10 + gpu.minor) +
           (gpu::pretended_gpu() ? " as PTX\n" : "\n") + nvrtc_settings + "\n" + source;
}

Compilation compile(const std::string& source, ComputeCapability gpu, const std::string& key,
                    const std::string& cache_remark, std::string& code) try {
    const Clock::time_point start = Clock::now();
    code = nvrtc_compile(source, gpu);
    const std::chrono::milliseconds time = time_since(start);
    const std::string not_written = write_cached(key, code);
    return {&code, Origin::compiler, time, cache_remark.empty() ? not_written : cache_remark};
} catch (const Unavailable& cause) {
    throw Unavailable(cause.what() +
                      ("; and the disk cache was passed over: " +
                       (cache_remark.empty() ? "it has no kernel for this pipeline, GPU and build of cuimg"
                                             : cache_remark)));
}

bool has_failed(const Entry& entry) {
    return entry.result.wait_for(std::chrono::seconds(0)) == std::future_status::ready && entry.code.empty();
}

}  // namespace

bool PendingCompilation::is_ready() const {
    return result_.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
}

Compilation PendingCompilation::get() const {
    Compilation compilation = result_.get();
    if (was_requested_before_) compilation.origin = Origin::process;
    return compilation;
}

PendingCompilation start_compiling(const std::string& source, ComputeCapability gpu, Urgency urgency) {
    const Clock::time_point start = Clock::now();
    const std::string key = key_of(source, gpu);
    const std::scoped_lock lock(kernels().mutex);
    Entry& entry = kernels().by_key[key];
    if (entry.result.valid() && !has_failed(entry)) return {entry.result, true};

    CachedCode cached = read_cached(key);
    if (!cached.code.empty()) {
        entry.code = std::move(cached.code);
        std::promise<Compilation> found;
        found.set_value({&entry.code, Origin::disk, time_since(start)});
        return {entry.result = found.get_future(), false};
    }
    // While the process exits, a kernel is compiled only by a thread that waits for it.
    Turns& turns = kernels().turns;
    const bool has_thread = !turns.have_ended();
    const bool takes_turns = has_thread && urgency == Urgency::background;
    const auto work = [=, &turns, &code = entry.code, remark = cached.remark] {
        if (takes_turns && !turns.take()) throw Unavailable("the process is exiting");
        const std::unique_ptr<Turns, void (*)(Turns*)> turn(takes_turns ? &turns : nullptr,
                                                            [](Turns* taken) { taken->give_back(); });
        return compile(source, gpu, key, remark, code);
    };
    entry.result = std::async(has_thread ? std::launch::async : std::launch::deferred, work);
    return {entry.result, false};
}

std::size_t parameter_bytes(ComputeCapability gpu) {
    return CUIMG_CUDA_VERSION >= 12010 && gpu.major >= 7 ? 32764 : 4096;
}

}  // namespace cuimg::jit
