#pragma once

#include <cuimg/detail/export.hpp>

#include <utility>

namespace cuimg::detail {

// What is needed to release a resource.
struct Origin {
    enum class Kind { host_memory, pinned_memory, device_memory, stream, event };

    Kind kind = Kind::host_memory;
    int gpu = 0;
    unsigned long long context = 0;  // The id of its CUDA context.
};

// Owns memory, a stream or an event. std::unique_ptr would do, but <memory> makes cuimg.hpp a third
// slower to compile.
class CUIMG_API Resource {
public:
    Resource() = default;
    Resource(void* handle, Origin origin) noexcept : handle_(handle), origin_(origin) {}
    Resource(Resource&& other) noexcept
        : handle_(std::exchange(other.handle_, nullptr)), origin_(other.origin_) {}
    Resource& operator=(Resource&& other) noexcept {
        Resource taken(std::move(other));
        std::swap(handle_, taken.handle_);
        std::swap(origin_, taken.origin_);
        return *this;
    }
    Resource(const Resource&) = delete;
    Resource& operator=(const Resource&) = delete;
    ~Resource() { release(); }

    void* get() const noexcept { return handle_; }
    Origin origin() const noexcept { return origin_; }

private:
    void release() noexcept;

    void* handle_ = nullptr;
    Origin origin_;
};

}  // namespace cuimg::detail
