#include "src/runtime/workspace.hpp"

namespace cuimg {

void* BufferedStream::buffer(const char* caller, Memory memory, std::size_t image, std::size_t bytes) {
    Buffer& buffer = buffers_[{memory, image}];
    if (buffer.bytes < bytes) {
        buffer = {};
        buffer = {gpu::allocate(caller, bytes, memory), bytes};
    }
    return buffer.memory.get();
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
