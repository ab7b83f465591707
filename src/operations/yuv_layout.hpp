// The planes of each YuvLayout.
#pragma once

#include <cuimg/yuv.hpp>

namespace cuimg {

struct YuvPlane {
    const char* name;
    Format format;
};

// The first has the frame's size, and the others chroma_size(). Throws if the layout is no enumerator.
PerChannel<YuvPlane> planes_of(const char* operation, YuvLayout layout);

// Throws if the layout has another number of planes. The error calls their frame by this name.
void check_plane_count(const char* operation, YuvLayout layout, const char* frame, std::size_t given);

// Throws if the layout cannot have a frame of this size.
void check_frame_size(const char* operation, YuvLayout layout, Size size);

}  // namespace cuimg
