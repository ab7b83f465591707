#include "src/engines/shape/engine.hpp"

#include <algorithm>

namespace cuimg {

kernels::ShapeLookUps look_ups_of(Window window, const std::function<bool(int x, int y)>& has) {
    kernels::ShapeLookUps shape{};
    for (int x = 0; x < window.width; ++x) {
        for (int top = 0, end = 0; top < window.height; top = end + 1) {
            for (end = top; end < window.height && has(x, end);) ++end;
            if (end == top) continue;
            int level = 0;
            while (2 << level <= end - top) ++level;
            shape.rows[level][x] |= kernels::u64{1} << top | kernels::u64{1} << (end - (1 << level));
            shape.columns[level] |= kernels::u64{1} << x;
            shape.levels = std::max(shape.levels, level + 1);
        }
    }
    return shape;
}

template <class Which>
void launch_shape(const WindowJob& job, const kernels::ShapeLookUps& shape) {
    using kernels::shape_tile_side;
    using kernels::ShapeWords;
    using kernels::WindowGrid;
    const kernels::WindowTarget& target = job.images.target;
    const bool of_bytes = target.kind == kernels::SampleKind::unsigned_8;
    const ShapeWords words = of_bytes ? ShapeWords::of_bytes : ShapeWords::floats;
    const kernels::ShapeArguments arguments{
        job.images, of_bytes ? WindowGrid::of(target.row_samples(), target.height,
                                              shape_tile_side * kernels::word_bytes, shape_tile_side)
                             : WindowGrid::of(target.width, target.height, shape_tile_side, shape_tile_side)};
    job.launch(
        kernel_among<kernels::ShapeEngine, Which>(kernels::BothExtremes{}, static_cast<int>(words)),
        {arguments.grid.tiles * (of_bytes ? 1 : job.images.source.channels), kernels::shape_warps, &arguments,
         &shape, static_cast<std::size_t>(arguments.pitch(words)) * arguments.input_rows()});
}
template void launch_shape<kernels::Keeps::Least>(const WindowJob&, const kernels::ShapeLookUps&);
template void launch_shape<kernels::Keeps::Greatest>(const WindowJob&, const kernels::ShapeLookUps&);

}  // namespace cuimg
