#pragma once

#include <cstddef>

#include "kernels/core/base.hpp"

namespace cuimg {

// Cuts a call's working memory into arrays. Without any memory it gives null, and only adds up their sizes.
class ScratchParts {
public:
    explicit ScratchParts(void* memory) : memory_(static_cast<std::byte*>(memory)) {}

    template <class T>
    T* take(std::size_t count) {
        constexpr std::size_t cache_line = 128;
        T* const part = memory_ == nullptr ? nullptr : reinterpret_cast<T*>(memory_ + bytes_);
        bytes_ += kernels::round_up(count * sizeof(T), cache_line);
        return part;
    }

    std::size_t bytes() const { return bytes_; }

private:
    std::byte* memory_;
    std::size_t bytes_ = 0;
};

}  // namespace cuimg
