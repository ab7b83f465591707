// The CPU's bilinear resize. Only the gathering goes pixel by pixel, and both interpolations are vectorised.
#pragma once

#include <algorithm>
#include <array>
#include <utility>

#include "kernels/functors/parts/interpolation.hpp"
#include "src/engines/gather/cpu_images.hpp"

namespace cuimg::cpu {

// A segment of the output's columns.
template <class T>
class BilinearSegment {
public:
    static constexpr int most_samples = 3072;

    BilinearSegment(const kernels::ResizedAxes& axes, const GatherImages& images, int left, int pixels)
        : y_axis_(axes.y), images_(images), channels_(images.channels), left_(left), pixels_(pixels) {
        for (int i = 0; i < pixels; ++i) {
            const auto taps = kernels::Bilinear::taps(axes.x, left + i);
            columns_[0][i] = taps.first;
            columns_[1][i] = taps.second;
            std::fill_n(&shares_[i * channels_], channels_, taps.share);
            if (kernels::s64{images.readable.right - taps.second} * channels_ >= widest_pixel)
                wide_pixels_ = i + 1;
        }
    }

    void write_row(int y) {
        const auto taps = kernels::Bilinear::taps(y_axis_, y);
        const float* const upper = along_row(taps.first);
        const float* const lower = along_row(taps.second);
        T* const to = reinterpret_cast<T*>(images_.output.row(y)) + std::ptrdiff_t{left_} * channels_;
        const int samples = pixels_ * channels_;
        for (int i = 0; i < samples; ++i)
            to[i] = kernels::narrow<T>(kernels::Bilinear::between<T>(upper[i], lower[i], taps.share));
    }

private:
    static constexpr int widest_pixel = 4;

    // An even and an odd row of the source are kept, as the next output row often needs one of them again.
    const float* along_row(int y) {
        float* const row = rows_[y % 2].data();
        if (std::exchange(kept_[y % 2], y) == y) return row;
        std::array<T, most_samples + widest_pixel> sides[2];
        const T* const from = reinterpret_cast<const T*>(images_.input.row(y));
        const std::ptrdiff_t channels = channels_;
        // Copying four samples is one instruction. The next pixel overwrites those that are too many. With
        // _FORTIFY_SOURCE=3, which is Ubuntu's default, std::memcpy would be a call here.
        const int wide_pixels = wide_pixels_;
        for (int i = 0; i < wide_pixels; ++i) {
            std::copy_n(from + columns_[0][i] * channels, widest_pixel, &sides[0][i * channels]);
            std::copy_n(from + columns_[1][i] * channels, widest_pixel, &sides[1][i * channels]);
        }
        for (int i = wide_pixels; i < pixels_; ++i) {
            for (int side = 0; side < 2; ++side)
                std::copy_n(from + columns_[side][i] * channels, channels, &sides[side][i * channels]);
        }
        const int samples = pixels_ * channels_;
        for (int i = 0; i < samples; ++i)
            row[i] = kernels::Bilinear::between<T>(kernels::widen<float>(sides[0][i]),
                                                   kernels::widen<float>(sides[1][i]), shares_[i]);
        return row;
    }

    const kernels::ResizedAxis& y_axis_;
    const GatherImages& images_;
    int channels_;
    int left_;
    int pixels_;
    int wide_pixels_ = 0;  // The first pixels, whose taps have four samples before the row's end.
    std::array<int, most_samples> columns_[2];
    std::array<float, most_samples> shares_;
    std::array<float, most_samples> rows_[2];
    int kept_[2] = {-1, -1};
};

template <class T>
void bilinear_loop(const void* settings, const GatherImages* images) {
    const kernels::Bounds wanted = images->wanted;
    for (int left = wanted.left, pixels = 0; left < wanted.right; left += pixels) {
        pixels = std::min(wanted.right - left, BilinearSegment<T>::most_samples / images->channels);
        BilinearSegment<T> segment(*static_cast<const kernels::ResizedAxes*>(settings), *images, left,
                                   pixels);
        for (int y = wanted.top; y < wanted.bottom; ++y) segment.write_row(y);
    }
}

}  // namespace cuimg::cpu
