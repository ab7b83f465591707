// Cuts an image into strips that go through a pipeline one by one, and give the bytes of a whole-image run.
//
// A strip's input is its output plus the halo that the filters need.
//
// A wrapped border needs the opposite edge too. So the strip for the top of the image is made of two pieces:
// the top rows, and below them the image's last rows. It then has both real edges, and is cut in the middle.
#pragma once

#include <cuimg/geometry.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

#include "src/graph/nodes/footprint.hpp"

namespace cuimg {

struct Interval {
    int first = 0;
    int length = 0;
};

// A strip along one axis.
struct Cut {
    Interval output;
    std::array<Interval, 2> inputs;  // In the image's order. The second is empty unless the border wraps.

    static Cut around(Interval output, int halo, bool wraps, int extent) {
        const auto between = [](std::int64_t first, std::int64_t end) {
            return Interval{static_cast<int>(first), static_cast<int>(end - first)};
        };
        const std::int64_t first = output.first - halo;
        const std::int64_t end = std::int64_t{output.first} + output.length + halo;
        if (wraps && end - first >= extent) return {output, {between(0, extent)}};
        if (wraps && first < 0) return {output, {between(0, end), between(extent + first, extent)}};
        if (wraps && end > extent) return {output, {between(0, end - extent), between(first, extent)}};
        return {output, {between(std::max<std::int64_t>(first, 0), std::min<std::int64_t>(end, extent))}};
    }

    int length() const { return inputs[0].length + inputs[1].length; }

    // Where in the strip the output starts.
    int output_offset() const {
        const bool in_second = inputs[1].length > 0 && output.first >= inputs[1].first;
        return in_second ? inputs[0].length + (output.first - inputs[1].first)
                         : output.first - inputs[0].first;
    }
};

struct Strip {
    Cut x;
    Cut y;

    static Strip of_one_piece(Rect piece) {
        const Interval columns{piece.x, piece.width};
        const Interval rows{piece.y, piece.height};
        return {{columns, {columns}}, {rows, {rows}}};
    }

    Size size() const { return {x.length(), y.length()}; }
    bool is_one_piece() const { return x.inputs[1].length == 0 && y.inputs[1].length == 0; }

    Rect first_piece() const {
        return {x.inputs[0].first, y.inputs[0].first, x.inputs[0].length, y.inputs[0].length};
    }

    Rect output_in_image() const {
        return {x.output.first, y.output.first, x.output.length, y.output.length};
    }
    Rect output_in_strip() const {
        return {x.output_offset(), y.output_offset(), x.output.length, y.output.length};
    }

    // Calls `visit(in_image, in_strip)` for each rectangle that it is put together from.
    template <class Visit>
    void for_each_piece(Visit visit) const {
        for (const Interval& rows : y.inputs) {
            for (const Interval& columns : x.inputs) {
                if (rows.length == 0 || columns.length == 0) continue;
                visit(Rect{columns.first, rows.first, columns.length, rows.length},
                      Rect{&columns == x.inputs.data() ? 0 : x.inputs[0].length,
                           &rows == y.inputs.data() ? 0 : y.inputs[0].length, columns.length, rows.length});
            }
        }
    }
};

class StripGrid {
public:
    // Each strip gives an output of at most `cell`. The image is not empty.
    StripGrid(Size image, Halo halo, Size cell)
        : image_(image),
          halo_(halo),
          cell_{std::min(cell.width, image.width), std::min(cell.height, image.height)} {}

    // Strips of about so many pixels: whole rows, unless those would be too long, or mostly halo.
    static StripGrid of_about(std::size_t pixels, Size image, Halo halo) {
        const int rows = rows_of_about(pixels, image, halo);
        // Narrow strips are slow to copy, so whole rows are kept even if that doubles the pixels.
        const bool rows_fit = static_cast<std::size_t>(image.width) * rows <= 2 * pixels;
        return {
            image, halo, {rows_fit ? image.width : side_for(pixels / rows, halo.columns, image.width), rows}};
    }

    // The height of such strips.
    static int rows_of_about(std::size_t pixels, Size image, Halo halo) {
        return side_for(pixels / image.width, halo.rows, image.height);
    }

    std::int64_t count() const { return std::int64_t{columns()} * ((image_.height - 1) / cell_.height + 1); }

    Strip operator[](std::int64_t index) const {
        const auto cut = [this](std::int64_t place, int cell, int halo, int extent) {
            const auto first = static_cast<int>(place * cell);
            return Cut::around({first, std::min(cell, extent - first)}, halo, halo_.wraps, extent);
        };
        return {cut(index % columns(), cell_.width, halo_.columns, image_.width),
                cut(index / columns(), cell_.height, halo_.rows, image_.height)};
    }

private:
    static int side_for(std::size_t wanted, int halo, int extent) {
        constexpr int least_halos = 8;
        const std::size_t least = std::max(least_halos * halo, 1);
        return static_cast<int>(std::min<std::size_t>(std::max(wanted, least), extent));
    }

    int columns() const { return (image_.width - 1) / cell_.width + 1; }

    Size image_;
    Halo halo_;
    Size cell_;
};

}  // namespace cuimg
