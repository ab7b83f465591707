// The pixels of one row of a warp's or a remap's cell on the CPU, inside the image and in its border.
#pragma once

#include "src/engines/gather/warped_bytes.hpp"

namespace cuimg::cpu {

template <class T>
auto constant_of(const kernels::Surround& image) {
    return kernels::bit_cast<kernels::Pixel<T, sizeof image.constant / sizeof(T)>>(image.constant);
}

// One pixel, wherever its taps are. `fetch(x, y)` gives something that a pixel's channel indexes.
template <class Method, class T, class Fetch>
void warp_anywhere(const kernels::Surround& image, const kernels::SourcePosition& position, int channels,
                   const Fetch& fetch, T* pixel) {
    using Taps = kernels::AxisTaps<Method>;
    const auto along = [&](float offset, int anchor, int length) {
        return Taps::is_near(offset, anchor) ? Taps::nearby(offset, anchor, length, image.rule)
                                             : Taps::anywhere(offset, anchor, length, image.rule);
    };
    const Taps x = along(position.offset.x, position.anchor.x, image.width);
    const Taps y = along(position.offset.y, position.anchor.y, image.height);
    const auto border = constant_of<T>(image);
    if (x.are_all_constant() || y.are_all_constant()) {
        std::copy_n(border.channels, channels, pixel);
        return;
    }
    decltype(fetch(0, 0)) taps[Method::taps][Method::taps];
    for (int i = 0; i < Method::taps * Method::taps; ++i)
        taps[i / Method::taps][i % Method::taps] =
            fetch(x.indices[i % Method::taps], y.indices[i / Method::taps]);
    const auto weights = Method::template weights<T>(x.fraction, y.fraction);
    for (int c = 0; c < channels; ++c) {
        pixel[c] = Method::template sample<T>(weights, [&](int i, int j) {
            return ((x.constants >> i | y.constants >> j) & 1) != 0 ? border[c] : taps[j][i][c];
        });
    }
}

// The same where the taps lie in those pieces of the border rule.
template <class Method, class T, class Fetch>
void warp_in_pieces(const RowPieces& pieces, kernels::SourceOffset offset, int channels, const Fetch& fetch,
                    T* pixel) {
    const kernels::TapPosition<Method> position(offset);
    const auto weights = Method::template weights<T>(position.x_fraction(), position.y_fraction());
    decltype(fetch(0, 0)) taps[Method::taps][Method::taps];
    const int x = pieces.x.pixel_of(position.column());
    const int y = pieces.y.pixel_of(position.row());
    CUIMG_UNROLL_ON_CPU_TOO
    for (int i = 0; i < Method::taps * Method::taps; ++i)
        taps[i / Method::taps][i % Method::taps] =
            fetch(x + i % Method::taps * pieces.x.step, y + i / Method::taps * pieces.y.step);
    for (int c = 0; c < channels; ++c)
        pixel[c] = Method::template sample<T>(weights, [&](int i, int j) { return taps[j][i][c]; });
}

// A cell, with the bounds that its rows' offsets are held against.
template <class Settings, class T>
struct BoundedCell : Cell<Settings, T> {
    kernels::Bounds readable;
    InnerOffsets inner;
    OuterOffsets outer;

    BoundedCell(const Settings& settings, kernels::PixelPlace corner, const kernels::Bounds& readable_pixels)
        : Cell<Settings, T>(settings, corner),
          readable(readable_pixels),
          inner(readable, this->anchor()),
          outer(settings.input, this->anchor()) {}
};

// One row of a cell, with the cheapest way to its taps.
template <class Method, class Settings, class T>
class WarpedRow {
public:
    WarpedRow(const BoundedCell<Settings, T>& cell, int row, const kernels::Bounds& part)
        : cell_(cell),
          row_(row),
          offsets_(cell.offsets(row, part.left, part.right)),
          is_inside_(offsets_.are_all(cell.inner)),
          pieces_(RowPieces::inside(cell.anchor())) {
        if (is_inside_ || cell.is_far()) return;
        is_constant_ = cell.image().rule == kernels::BorderRule::constant && offsets_.are_all(cell.outer);
        if (is_constant_) return;
        const auto found = RowPieces::of<Method>(offsets_, cell.anchor(), cell.image(), cell.readable);
        is_in_border_pieces_ = found.has_value();
        pieces_ = found.value_or(pieces_);
    }

    // Whether all its pixels are the border's constant.
    bool is_constant() const { return is_constant_; }

    // Writes a row of bilinear bytes at once. Returns false, with nothing written, if it crosses an edge of
    // the image or a fold of the border.
    template <int Channels>
    bool write_bytes(const kernels::InputRows& input, const kernels::Bounds& part,
                     kernels::u8* pixels) const {
        if (!is_inside_ && !is_in_border_pieces_) return false;
        WarpedBytes<Channels> bytes;
        is_inside_ ? bytes.gather_inside(input, cell_.anchor(), offsets_)
                   : bytes.gather_in_pieces(input, pieces_, offsets_);
        bytes.write(part.left, part.right, pixels);
        return true;
    }

    // `fetch` gets only readable pixels, and `fetch_anywhere` any of the image.
    template <class Fetch, class FetchAnywhere>
    void sample(int column, int channels, const Fetch& fetch, const FetchAnywhere& fetch_anywhere,
                T* pixel) const {
        const kernels::SourceOffset offset = offsets_[column];
        is_inside_ || is_in_border_pieces_ || cell_.inner.has(offset)
            ? warp_in_pieces<Method>(pieces_, offset, channels, fetch, pixel)
            : warp_anywhere<Method>(cell_.image(), cell_.position(column, row_, offset), channels,
                                    fetch_anywhere, pixel);
    }

private:
    const BoundedCell<Settings, T>& cell_;
    int row_;
    RowOffsets offsets_;
    bool is_inside_;
    bool is_constant_ = false;
    bool is_in_border_pieces_ = false;
    RowPieces pieces_;
};

}  // namespace cuimg::cpu
