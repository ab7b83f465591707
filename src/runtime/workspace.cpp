#include "src/runtime/workspace.hpp"

namespace cuimg {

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
    // Never destroyed, so that pipelines still work in the destructors of a user's globals.
    static auto& mutex = *new std::mutex;
    static auto& by_context = *new std::map<unsigned long long, std::weak_ptr<Workspace>>;

    const std::scoped_lock lock(mutex);
    for (auto entry = by_context.begin(); entry != by_context.end();)
        entry = entry->second.expired() ? by_context.erase(entry) : std::next(entry);
    std::shared_ptr<Workspace> workspace = by_context[context.id].lock();
    if (!workspace) by_context[context.id] = workspace = std::make_shared<Workspace>();
    return workspace;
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
