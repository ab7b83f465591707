#include "src/operations/yuv_layout.hpp"

#include "src/base/fail.hpp"

namespace cuimg {

PerChannel<YuvPlane> planes_of(const char* operation, YuvLayout layout) {
    check_enum(operation, "layout", layout, YuvLayout::uyvy);
    const Type type = layout == YuvLayout::p010 ? Type::u16 : Type::u8;
    const YuvPlane luma{"luma", {type, 1}};
    switch (layout) {
        case YuvLayout::i420:
            return {luma, YuvPlane{"the U plane", {type, 1}}, YuvPlane{"the V plane", {type, 1}}};
        case YuvLayout::yuyv:
        case YuvLayout::uyvy: return {YuvPlane{"the packed plane", {type, 2}}};
        default: return {luma, YuvPlane{"chroma", {type, 2}}};
    }
}

void check_plane_count(const char* operation, YuvLayout layout, const char* frame, std::size_t given) {
    const int wanted = planes_of(operation, layout).size();
    if (given == static_cast<std::size_t>(wanted)) return;
    fail(ErrorCode::invalid_argument, operation, "the layout has ", wanted,
         wanted == 1 ? " plane" : " planes", ", but ", frame, " has ", given);
}

void check_frame_size(const char* operation, YuvLayout layout, Size size) {
    if (planes_of(operation, layout).size() > 1 || size.width % 2 == 0) return;
    fail(ErrorCode::size_mismatch, operation, "the frame is ", size,
         "; in yuyv and uyvy the width must be even");
}

YuvView yuv_view(void* data, const YuvBuffer& buffer, Memory memory) {
    constexpr const char* caller = "yuv_view";
    const PerChannel<YuvPlane> planes = planes_of(caller, buffer.layout);
    const Size size = buffer.size;
    if (size.width < 1 || size.height < 1)
        fail(ErrorCode::invalid_argument, caller, "size is ", size, "; both sides must be at least 1");
    check_frame_size(caller, buffer.layout, size);
    if (buffer.padded_height != 0 && buffer.padded_height < size.height) {
        fail(ErrorCode::invalid_argument, caller, "padded_height is ", buffer.padded_height,
             ", but the frame has ", size.height, " rows");
    }
    const Size padded{size.width, buffer.padded_height != 0 ? buffer.padded_height : size.height};

    YuvView view{buffer.layout, {}};
    auto* next = static_cast<char*>(data);
    for (const YuvPlane& plane : planes) {
        const bool is_chroma = &plane != planes.begin();
        const Size plane_size = is_chroma ? chroma_size(size) : size;
        const std::size_t given_pitch =
            is_chroma && plane.format.channels == 1 ? (buffer.pitch + 1) / 2 : buffer.pitch;
        const std::size_t pitch =
            buffer.pitch != 0 ? given_pitch : plane_size.width * pixel_bytes(plane.format);
        try {
            view.planes.push_back({next, plane_size, pitch, plane.format, memory});
        } catch (const Error& error) {
            fail(error.code(), caller, plane.name, " is no sound ", error.what());
        }
        if (&plane + 1 != planes.end()) next += pitch * (is_chroma ? chroma_size(padded) : padded).height;
    }
    return view;
}

ConstYuvView yuv_view(const void* data, const YuvBuffer& buffer, Memory memory) {
    return yuv_view(const_cast<void*>(data), buffer, memory);
}

}  // namespace cuimg
