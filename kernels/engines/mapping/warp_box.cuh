// A table may turn the image as a matrix does, but only its entries say where the pixels come from. So each
// warp finds the box around its own entries' taps, and puts that in shared memory if it is small.
#pragma once

#include "kernels/engines/mapping/cell_box.cuh"
#include "kernels/engines/shared/collectives.cuh"

namespace cuimg::kernels {

// The least and the greatest of a warp's offsets along one axis. They are compared as bits, which orders
// positive floats rightly, and makes a negative one or a NaN the greatest.
struct OffsetRange {
    float least;
    float greatest;

    template <int Count>
    CUIMG_DEVICE static OffsetRange of(const SourceOffset (&offsets)[Count], float SourceOffset::*axis) {
        u32 least = ~0U;
        u32 greatest = 0;
        CUIMG_UNROLL
        for (const SourceOffset& offset : offsets) {
            least = lesser(least, bit_cast<u32>(offset.*axis));
            greatest = greater(greatest, bit_cast<u32>(offset.*axis));
        }
        return {bit_cast<float>(warp_minimum(least)), bit_cast<float>(warp_maximum(greatest))};
    }
};

// False, and nothing is loaded, unless the taps are all well inside the image and their box fits.
template <class Mapper>
CUIMG_DEVICE bool load_warp_box(const MappingArguments& arguments, int warp,
                                const SourceOffset (&offsets)[rows_per_mapping_lane], LoadedBox& loaded) {
    const MappedImage& image = arguments.source;
    const OffsetRange x = OffsetRange::of(offsets, &SourceOffset::x);
    const OffsetRange y = OffsetRange::of(offsets, &SourceOffset::y);
    const InnerOffsets inner(image, {});
    if (!inner.has({x.least, y.least}) || !inner.has({x.greatest, y.greatest})) return false;

    const int pixel_bytes = Mapper::pixel_bytes_of(image);
    const typename Mapper::Position first({x.least, y.least});
    const typename Mapper::Position last({x.greatest, y.greatest});
    const SourceBox box{image.rows,
                        s64{image.width} * pixel_bytes,
                        first.column() * pixel_bytes,
                        (last.column() - first.column() + Mapper::taps) * pixel_bytes,
                        static_cast<u32>(first.row()),
                        last.row() - first.row() + Mapper::taps};
    const int stride = box_stride(box.row_bytes, image.rows.pitch);
    if (!box_fits<Mapper>(arguments, box.rows, stride)) return false;

    const int start = warp * arguments.box_room;
    const int corner = start + start_box_copy<warp_size>(box, stride, shared_byte(start));
    finish_vector_copies();
    __syncwarp();
    loaded = {corner - first.row() * stride - first.column() * pixel_bytes, stride, false};
    return true;
}

}  // namespace cuimg::kernels
