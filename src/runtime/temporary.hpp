// Device images that last for a part of one run. They come from a pool, in stream order.
#pragma once

#include <cuimg/image_view.hpp>
#include <cuimg/stream.hpp>

#include <memory>

#include "src/runtime/gpu/runtime.hpp"

namespace cuimg {

// Where a run gets its temporaries.
struct Temporaries {
    const char* caller;
    const detail::Resource* pool;  // Null for a run that needs none.
    StreamRef stream;
};

// Its memory goes back to the pool when it is destroyed, behind the work that is on the stream by then.
class Temporary {
public:
    Temporary() = default;
    Temporary(const Temporaries& source, Size size, Format format);

    ImageView view() const { return view_; }
    // The same memory, for a format whose pixels are no larger.
    ImageView view_as(Format format) const;

private:
    struct GiveBack {
        const detail::Resource* pool;
        StreamRef stream;
        void operator()(void* pixels) const { gpu::give_back(*pool, pixels, stream); }
    };

    std::unique_ptr<void, GiveBack> pixels_;
    ImageView view_;
};

}  // namespace cuimg
