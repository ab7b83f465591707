// Resizes a YUV frame plane by plane.
#include <cuimg/yuv.hpp>

#include "src/base/fail.hpp"
#include "src/operations/resize.hpp"
#include "src/operations/yuv_encoding.hpp"
#include "src/operations/yuv_layout.hpp"

namespace cuimg {
namespace {

constexpr const char* yuv_resize_name = "resize_yuv";

void check_planes(const char* side, const ConstYuvView& frame) {
    const PerChannel<YuvPlane> planes = planes_of(yuv_resize_name, frame.layout);
    if (planes.size() == 1)
        fail(ErrorCode::unsupported_format, yuv_resize_name, side,
             " is yuyv or uyvy, which has no planes to resize; use a Pipeline with from_yuv, resize and "
             "to_yuv");
    check_plane_count(yuv_resize_name, frame.layout, side, frame.planes.size());
    const In luma{planes[0].name, frame.planes[0]};
    for (int i = 0; i < planes.size(); ++i) {
        const In plane{planes[i].name, frame.planes[i]};
        if (i > 0) check_chroma_size(yuv_resize_name, luma, plane);
        if (luma.view.empty()) continue;
        check_format_among(yuv_resize_name, plane, {planes[i].format});
        check_same_side(yuv_resize_name, plane, luma);
    }
}

}  // namespace

void resize_yuv(const ConstYuvView& src, const YuvView& dst, Interpolation interpolation, StreamRef stream) {
    resize_yuv(src, dst, interpolation, YuvResizeOptions(), stream);
}

void resize_yuv(const ConstYuvView& src, const YuvView& dst, Interpolation interpolation,
                const YuvResizeOptions& options, StreamRef stream) {
    check_planes("src", src);
    check_planes("dst", dst);
    if (src.layout != dst.layout)
        fail(ErrorCode::unsupported_format, yuv_resize_name, "src and dst must have one layout");
    check_enum(yuv_resize_name, "interpolation", interpolation, Interpolation::pillow_lanczos);
    check_resized(yuv_resize_name,
                  {yuv_resize_name, {In{"src", src.planes[0]}}, Out{"dst", dst.planes[0]}, {}, {}});
    for (int i = 0; i < dst.planes.size(); ++i) {
        const In written{"a plane of dst", dst.planes[i]};
        for (const ConstImageView& plane : src.planes)
            check_apart(yuv_resize_name, written, {"a plane of src", plane}, InPlace::refused);
        for (int j = 0; j < i; ++j)
            check_apart(yuv_resize_name, written, {"another plane of dst", dst.planes[j]}, InPlace::refused);
    }
    // Whatever else could be wrong, the luma's call finds before it writes.
    for (int i = 0; i < dst.planes.size(); ++i)
        resize(src.planes[i], dst.planes[i], interpolation, ResizeOptions(options), stream);
}

}  // namespace cuimg
