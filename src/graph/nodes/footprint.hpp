// Which input pixels an operation reads to make a rectangle of its output. Halide calls this bounds
// inference.
//
// The halos of strips and tiles, and whether an operation may work in place, all follow from footprints.
#pragma once

#include <cuimg/filter_options.hpp>
#include <cuimg/geometry.hpp>

#include "src/base/call.hpp"

namespace cuimg {

// How far one or more filters reach past a rectangle, in pixels on each side.
struct Halo {
    int columns = 0;
    int rows = 0;
    bool wraps = false;  // Whether past an edge they may read from the opposite edge.

    // The halo of two operations in a row.
    Halo operator+(const Halo& other) const {
        return {columns + other.columns, rows + other.rows, wraps || other.wraps};
    }
};

class Footprint {
public:
    // An output pixel reads only the input pixel at its own place.
    static Footprint same_pixel() { return {Kind::same_pixel, {}}; }
    // An output pixel reads the input up to `halo` away from its own place.
    static Footprint around(Halo halo) { return {Kind::neighborhood, halo}; }
    static Footprint of_filter(Window window, Border border) {
        return around({window.width / 2, window.height / 2, border == Border::wrap});
    }
    // The same, and as far as `outputs` more output pixels cover, as a filter does that widens when it
    // shrinks.
    static Footprint around_outputs(Halo halo, int outputs) {
        Footprint footprint = around(halo);
        footprint.outputs_ = outputs;
        return footprint;
    }
    // An output pixel reads input pixels at other places, which only Node::input_for() can tell.
    static Footprint moved() { return {Kind::moved, {}}; }
    // An output pixel may read any input pixel.
    static Footprint whole_image() { return {Kind::whole_image, {}}; }

    // Then an output may be the very same view as an input.
    bool is_same_pixel() const { return kind_ == Kind::same_pixel; }

    bool is_whole_image() const { return kind_ == Kind::whole_image; }

    bool is_moved() const { return kind_ == Kind::moved; }

    // In input pixels. It has no meaning for moved() and whole_image().
    const Halo& halo() const { return halo_; }

    // See around_outputs().
    int halo_in_outputs() const { return outputs_; }

    // A rectangle of the input that holds all that `region` of the output reads. Where the images differ in
    // size, a pixel's "own place" is the part of the input that it covers when the output is stretched over
    // the input.
    //
    // For a 5x5 filter on 100x100 pixels, the region 10x10 at (0, 50) gives 12x14 at (0, 48).
    Rect input_for(Rect region, Size output, Size input) const;

private:
    enum class Kind { same_pixel, neighborhood, moved, whole_image };

    Footprint(Kind kind, Halo halo) : kind_(kind), halo_(halo) {}

    Kind kind_;
    Halo halo_;
    int outputs_ = 0;
};

}  // namespace cuimg
