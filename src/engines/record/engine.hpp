// The host's side of the record engine.
#pragma once

#include "src/engines/shared/kernel_table.hpp"

namespace cuimg {

// `tasks` is the list that was compiled with this task in it.
template <class Tasks, class Task>
void launch_task(const char* operation, Tasks tasks, const Task& task, StreamRef stream) {
    gpu::launch(operation, kernel_among<kernels::RecordEngine, Task>(tasks), {1, 1, &task, nullptr}, stream);
}

// Brings a few bytes from the GPU once the stream has reached this point, and waits for them.
inline void fetch_bytes(const char* operation, const void* on_gpu, void* on_host, int bytes,
                        StreamRef stream) {
    constexpr Format byte{Type::u8, 1};
    gpu::start_copy(operation, ConstImageView(on_gpu, {bytes, 1}, bytes, byte, Memory::device),
                    ImageView(on_host, {bytes, 1}, bytes, byte, Memory::host), stream);
    gpu::wait_for(operation, stream);
}

}  // namespace cuimg
