// Images that last for a part of one run. On the GPU they come from a pool, in stream order.
#pragma once

#include <cuimg/image.hpp>
#include <cuimg/stream.hpp>

#include <memory>

#include "src/gpu/runtime.hpp"

namespace cuimg {

class Temporary {
public:
    Temporary() = default;

    ImageView view() const { return view_; }

private:
    friend struct Temporaries;

    struct GiveBack {
        const detail::Resource* pool;
        StreamRef stream;
        void operator()(void* pixels) const { gpu::give_back(*pool, pixels, stream); }
    };

    std::unique_ptr<void, GiveBack> on_gpu_;
    Image on_host_;
    ImageView view_;
};

// Where a run gets them.
struct Temporaries {
    const char* caller;
    const detail::Resource* pool;  // Null on the CPU.
    StreamRef stream;

    Temporary make(Size size, Format format) const;
};

}  // namespace cuimg
