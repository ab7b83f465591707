// Flips and turns compute nothing, so their list is one of pixels.
#pragma once

#include "kernels/core/pixel.hpp"
#include "kernels/core/registry.hpp"
#include "kernels/engines/orientation/layout.hpp"
#include "kernels/functors/parts/setup_task.hpp"

namespace cuimg::kernels {

template <class T>
using PixelsOf = TypeList<Pixel<T, 1>, Pixel<T, 2>, Pixel<T, 3>, Pixel<T, 4>>;
using MovedPixels = JoinEach<PixelsOf, BitPatterns>;

// A number that is none of Flip's enumerators mirrors nothing.
struct FlipSetup {
    using Record = FlipRecord;
    static constexpr int record_count = 1;
    static constexpr int left_right = 0;
    static constexpr int up_down = 1;
    static constexpr int both = 2;

    CUIMG_FN void operator()(Orientation& orientation, int /*channels*/, const Record* flip) const {
        orientation = {flip->sides == left_right || flip->sides == both,
                       flip->sides == up_down || flip->sides == both, false};
    }
};

// The crop's size is the output's. A region that would cross the source's edge is moved inside.
struct CropSetup {
    using Record = RectRecord;
    static constexpr int record_count = 1;

    int most_left;
    int most_top;

    CUIMG_FN void operator()(Orientation& orientation, int /*channels*/, const Record* region) const {
        orientation = {false, false, false, clamp(region->x, 0, most_left), clamp(region->y, 0, most_top)};
    }
};

CUIMG_COMPILE_AHEAD(MirroringEngine, MovedPixels);
CUIMG_COMPILE_AHEAD(TransposingEngine, MovedPixels);
CUIMG_COMPILE_AHEAD(RecordEngine, SetupTasks<FlipSetup, Orientation>);
CUIMG_COMPILE_AHEAD(RecordEngine, SetupTasks<CropSetup, Orientation>);

}  // namespace cuimg::kernels
