#include "src/pipeline/workspace.hpp"

namespace cuimg {

void* Lane::buffer(const char* caller, Memory memory, std::size_t image, std::size_t bytes) {
    Buffer& buffer = buffers_[{memory, image}];
    if (buffer.bytes < bytes) {
        buffer = {};
        buffer = {gpu::allocate(caller, bytes, memory), bytes};
    }
    return buffer.memory.get();
}

Workspace::BorrowedLane Workspace::borrow_lane() {
    const std::scoped_lock lock(mutex_);
    if (idle_.empty()) return {new Lane, Return{this}};
    BorrowedLane lane(idle_.back().release(), Return{this});
    idle_.pop_back();
    return lane;
}

void Workspace::Return::operator()(Lane* lane) const {
    std::unique_ptr<Lane> owner(lane);
    try {
        lane->stream().synchronize();
        const std::scoped_lock lock(workspace->mutex_);
        workspace->idle_.push_back(std::move(owner));
    } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch)
        // The run has reported the failure, or is throwing an earlier one. The lane is not used again.
    }
}

}  // namespace cuimg
