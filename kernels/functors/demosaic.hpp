// A row of a Bayer mosaic has green at every second pixel, and between those *its own* colour, red or blue.
// The *other* colour is only in the rows above and below. A method gives a pixel in that order: own, green,
// other. `at(dx, dy)` is a sample near the pixel.
#pragma once

#include "kernels/core/pixel.hpp"
#include "kernels/core/registry.hpp"

namespace cuimg::kernels {

template <class At>
CUIMG_FN int along_row(const At& at, int distance) {
    return at(-distance, 0) + at(distance, 0);
}
template <class At>
CUIMG_FN int along_column(const At& at, int distance) {
    return at(0, -distance) + at(0, distance);
}
template <class At>
CUIMG_FN int on_diagonals(const At& at) {
    return at(-1, -1) + at(-1, 1) + at(1, -1) + at(1, 1);
}

struct BilinearBayer {
    static constexpr int reach = 1;
    static constexpr int instructions = 12;
    // Whether the outermost rows and columns copy their inner neighbours.
    static constexpr bool copies_edges = true;

    template <class At>
    CUIMG_FN static Pixel<int, 3> at_green(const At& at) {
        return {(along_row(at, 1) + 1) >> 1, at(0, 0), (along_column(at, 1) + 1) >> 1};
    }
    template <class At>
    CUIMG_FN static Pixel<int, 3> at_own_color(const At& at) {
        return {at(0, 0), (along_row(at, 1) + along_column(at, 1) + 2) >> 2, (on_diagonals(at) + 2) >> 2};
    }
};

// Malvar, He and Cutler (2004): the bilinear value, corrected by the curvature of the colour that was
// measured. The weights are in sixteenths.
struct MalvarBayer {
    static constexpr int reach = 2;
    static constexpr int instructions = 22;
    static constexpr bool copies_edges = false;

    template <class At>
    CUIMG_FN static Pixel<int, 3> at_green(const At& at) {
        const int shared = 10 * at(0, 0) - 2 * on_diagonals(at) + 8;
        return {(shared + 8 * along_row(at, 1) - 2 * along_row(at, 2) + along_column(at, 2)) >> 4, at(0, 0),
                (shared + 8 * along_column(at, 1) - 2 * along_column(at, 2) + along_row(at, 2)) >> 4};
    }
    template <class At>
    CUIMG_FN static Pixel<int, 3> at_own_color(const At& at) {
        const int near = along_row(at, 1) + along_column(at, 1);
        const int far = along_row(at, 2) + along_column(at, 2);
        return {at(0, 0), (8 * at(0, 0) + 4 * near - 2 * far + 8) >> 4,
                (12 * at(0, 0) + 4 * on_diagonals(at) - 3 * far + 8) >> 4};
    }
};

// Where in each 2x2 block the colour of output channel 0 is.
struct BayerPhase {
    int x;
    int y;

    CUIMG_FN bool has_channel_0(s64 row) const { return (row & 1) == y; }
    CUIMG_FN bool starts_with_green(s64 row) const { return has_channel_0(row) == (x == 1); }
};

template <class T, class AnyMethod>
struct Demosaic : BayerPhase {
    using Sample = T;
    using Method = AnyMethod;

    // The result has yet to be saturated.
    template <class At>
    CUIMG_FN static Pixel<int, 3> pixel(bool is_green, bool own_is_channel_0, const At& at) {
        const Pixel<int, 3> found = is_green ? Method::at_green(at) : Method::at_own_color(at);
        return own_is_channel_0 ? found : Pixel<int, 3>{found[2], found[1], found[0]};
    }
};

using BilinearDemosaics = TypeList<Demosaic<u8, BilinearBayer>, Demosaic<u16, BilinearBayer>>;
using MalvarDemosaics = TypeList<Demosaic<u8, MalvarBayer>, Demosaic<u16, MalvarBayer>>;
CUIMG_COMPILE_AHEAD(BayerEngine, BilinearDemosaics);
CUIMG_COMPILE_AHEAD(BayerEngine, MalvarDemosaics);

}  // namespace cuimg::kernels
