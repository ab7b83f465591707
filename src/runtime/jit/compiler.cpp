#include "src/runtime/jit/compiler.hpp"

#include <map>
#include <mutex>

#include "src/runtime/jit/disk_cache.hpp"
#include "src/runtime/jit/headers.hpp"
#include "src/runtime/jit/nvrtc.hpp"

namespace cuimg::jit {
namespace {

struct Entry {
    std::mutex mutex;  // Threads that want the same kernel wait for the first; others go on.
    std::string code;
};

Entry& entry_for(const std::string& key) {
    // Never destroyed, so that pipelines still work in the destructors of a user's globals.
    static auto& mutex = *new std::mutex;
    static auto& entries = *new std::map<std::string, Entry>;
    const std::scoped_lock lock(mutex);
    return entries[key];
}

Origin fill(Entry& entry, const std::string& key, const std::string& source,
            const std::vector<std::string>& options) {
    const std::scoped_lock lock(entry.mutex);
    if (!entry.code.empty()) return Origin::process;
    if (auto cached = read_cached(key)) {
        entry.code = std::move(*cached);
        return Origin::disk;
    }
    entry.code = nvrtc_compile(source, options);
    write_cached(key, entry.code);
    return Origin::compiler;
}

}  // namespace

Compilation compile(const std::string& source, ComputeCapability gpu) {
    const auto start = std::chrono::steady_clock::now();
    const std::vector<std::string> options = nvrtc_options(gpu);
    std::string key = "NVRTC " + nvrtc_version() + "\nheaders " + headers_digest() + "\n";
    for (const std::string& option : options) key += option + "\n";
    key += source;

    Entry& entry = entry_for(key);
    const Origin origin = fill(entry, key, source, options);
    return {&entry.code, origin,
            std::chrono::ceil<std::chrono::milliseconds>(std::chrono::steady_clock::now() - start)};
}

std::size_t parameter_bytes(ComputeCapability gpu) {
    return CUIMG_CUDA_VERSION >= 12010 && gpu.major >= 7 ? 32764 : 4096;
}

}  // namespace cuimg::jit
