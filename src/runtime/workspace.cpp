#include "src/runtime/workspace.hpp"

#include <algorithm>

namespace cuimg {
namespace {

struct Workspaces {
    std::mutex mutex;
    std::map<unsigned long long, std::weak_ptr<Workspace>> held;  // By context.

    struct Kept {
        unsigned long long context = 0;
        std::shared_ptr<Workspace> workspace;
    };
    std::map<int, Kept> kept;  // By GPU.
};

// Never destroyed, so that pipelines still work in the destructors of a user's globals.
Workspaces& workspaces() {
    static auto& all = *new Workspaces;
    return all;
}

}  // namespace

std::size_t BufferedStream::bytes() const {
    std::size_t bytes = 0;
    for (const auto& [place, buffer] : buffers_) bytes += buffer.bytes;
    return bytes;
}

void* BufferedStream::buffer(const char* caller, Memory memory, std::size_t slot, std::size_t bytes) {
    Buffer& buffer = buffers_[{memory, slot}];
    if (buffer.bytes < bytes) {
        // Strips differ a little, as those at an edge have less halo. Growing again would wait for the GPU.
        const std::size_t ample = bytes + bytes / 8;
        buffer = {};
        buffer = {gpu::allocate(caller, ample, memory), ample};
    }
    return buffer.memory.get();
}

std::shared_ptr<Workspace> Workspace::of(const gpu::Context& context) {
    Workspaces& all = workspaces();
    const std::scoped_lock lock(all.mutex);
    for (auto entry = all.held.begin(); entry != all.held.end();)
        entry = entry->second.expired() ? all.held.erase(entry) : std::next(entry);
    if (std::shared_ptr<Workspace> held = all.held[context.id].lock()) return held;

    Workspaces::Kept& kept = all.kept[context.gpu];
    if (!kept.workspace || kept.context != context.id) kept = {context.id, std::make_shared<Workspace>()};
    std::shared_ptr<Workspace> held(kept.workspace.get(),
                                    [owner = kept.workspace](Workspace* workspace) mutable {
                                        workspace->keep_at_most(kept_staging_bytes);
                                        owner.reset();
                                    });
    all.held[context.id] = held;
    return held;
}

void Workspace::release_idle_buffers() {
    Workspaces& all = workspaces();
    const std::scoped_lock lock(all.mutex);
    all.kept.clear();
    for (const auto& [context, entry] : all.held) {
        if (const std::shared_ptr<Workspace> workspace = entry.lock()) workspace->keep_at_most(0);
    }
}

void Workspace::keep_at_most(std::size_t bytes) {
    const std::scoped_lock lock(mutex_);
    std::size_t total = 0;
    const auto is_too_much = [&](const std::unique_ptr<BufferedStream>& stream) {
        return (total += stream->bytes()) > bytes;
    };
    idle_.erase(std::find_if(idle_.begin(), idle_.end(), is_too_much), idle_.end());
}

void release_cached_memory() {
    Workspace::release_idle_buffers();
    gpu::trim_pools();
}

Workspace::BorrowedStream Workspace::borrow_stream() {
    const std::scoped_lock lock(mutex_);
    if (idle_.empty()) return {new BufferedStream, Return{this}};
    BorrowedStream borrowed(idle_.back().release(), Return{this});
    idle_.pop_back();
    return borrowed;
}

void Workspace::Return::operator()(BufferedStream* borrowed) const {
    std::unique_ptr<BufferedStream> owner(borrowed);
    try {
        borrowed->stream().synchronize();
        const std::scoped_lock lock(workspace->mutex_);
        workspace->idle_.push_back(std::move(owner));
    } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch)
        // The run has reported the failure, or is throwing an earlier one. The stream is not used again.
    }
}

}  // namespace cuimg
