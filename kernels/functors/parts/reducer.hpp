// A reducer has a State, `start()` for one without pixels, `add(state, stretch, x, y)`, and `merge(state,
// other)`.
//
// A stretch is the few pixels from (x, y) on that a lane has of a run, and `stretch(visit)` calls
// `visit(pixel, i)` for each that is selected. So a reducer can add them up in a narrow type, and update its
// wide state once.
#pragma once

#include "kernels/core/pixel.hpp"
#include "kernels/core/registry.hpp"
#include "kernels/engines/reduction/layout.hpp"

namespace cuimg::kernels {

// What the reducers compare and add.
template <class T>
using Number = Conditional<is_float<T>, float, int>;

CUIMG_FN MeasuredRecords records_of_size(int size) {
    return {ScalarRecord{{}, size, 0}, ScalarRecord{{}, size, 0}};
}

template <template <class, int> class Reducer>
struct AnyChannels {
    template <class T>
    using Of = TypeList<Reducer<T, 1>, Reducer<T, 2>, Reducer<T, 3>, Reducer<T, 4>>;
};
}  // namespace cuimg::kernels
