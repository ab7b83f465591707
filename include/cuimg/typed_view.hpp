/// @file
/// A view for your own kernels. It is opt-in, and needs no CUDA header.
#pragma once

#include <cuimg/error.hpp>
#include <cuimg/image_view.hpp>

#include <cstddef>
#include <cstdint>
#include <string>
#include <type_traits>

/// @cond
#ifdef __CUDACC__
#define CUIMG_HOST_AND_DEVICE __host__ __device__
#else
#define CUIMG_HOST_AND_DEVICE
#endif

struct __half;  // NOLINT(bugprone-reserved-identifier,readability-identifier-naming): cuda_fp16.h defines it.
/// @endcond

namespace cuimg {

namespace detail {

template <class Sample>
constexpr Type type_of_sample() {
    if constexpr (std::is_same_v<Sample, std::uint8_t>) {
        return Type::u8;
    } else if constexpr (std::is_same_v<Sample, std::uint16_t>) {
        return Type::u16;
    } else if constexpr (std::is_same_v<Sample, std::int16_t>) {
        return Type::s16;
    } else if constexpr (std::is_same_v<Sample, std::int32_t>) {
        return Type::s32;
    } else if constexpr (std::is_same_v<Sample, __half>) {
        return Type::f16;
    } else {
        static_assert(std::is_same_v<Sample, float>,
                      "a sample is uint8_t, uint16_t, int16_t, int32_t, __half or float");
        return Type::f32;
    }
}

}  // namespace detail

/// A view whose format is part of its type. Make it on the host, pass it to a kernel by value, and use it
/// there. With a const `Sample`, it only reads.
///
///     __global__ void redden(cuimg::TypedView<std::uint8_t, 3> image) {
///         const int x = blockIdx.x * blockDim.x + threadIdx.x;
///         const int y = blockIdx.y;
///         if (image.contains(x, y)) image(x, y, 0) = 255;
///     }
///
/// It works in host code too. Only memory() says which side can reach the pixels.
template <class Sample, int Channels = 1>
class TypedView {
    static_assert(Channels >= 1 && Channels <= max_channels, "an image has 1 to 4 channels");
    static constexpr bool only_reads = std::is_const_v<Sample>;
    using Byte = std::conditional_t<only_reads, const char, char>;

public:
    /// @throws Error if the view has another format.
    explicit TypedView(std::conditional_t<only_reads, ConstImageView, ImageView> view)
        : data_(static_cast<Byte*>(view.data())),
          pitch_(view.pitch()),
          width_(view.width()),
          height_(view.height()),
          memory_(view.memory()) {
        if (view.format() == format() || view.empty()) return;
        throw Error(ErrorCode::unsupported_format,
                    "TypedView: view is " + to_string(view.format()) + "; accepted: " + to_string(format()));
    }

    /// The format that it accepts.
    static constexpr Format format() noexcept {
        return {detail::type_of_sample<std::remove_const_t<Sample>>(), Channels};
    }

    CUIMG_HOST_AND_DEVICE int width() const noexcept { return width_; }
    CUIMG_HOST_AND_DEVICE int height() const noexcept { return height_; }
    CUIMG_HOST_AND_DEVICE Memory memory() const noexcept { return memory_; }
    /// The bytes from the start of one row to the start of the next.
    CUIMG_HOST_AND_DEVICE std::size_t pitch() const noexcept { return pitch_; }

    /// Whether the image has this pixel.
    CUIMG_HOST_AND_DEVICE bool contains(int x, int y) const noexcept {
        return x >= 0 && y >= 0 && x < width_ && y < height_;
    }

    /// The first sample of row `y`, which is not checked.
    CUIMG_HOST_AND_DEVICE Sample* row(int y) const noexcept {
        return reinterpret_cast<Sample*>(data_ + static_cast<std::size_t>(y) * pitch_);
    }

    /// One sample, which is not checked.
    CUIMG_HOST_AND_DEVICE Sample& operator()(int x, int y, int channel = 0) const noexcept {
        return row(y)[static_cast<std::size_t>(x) * Channels + static_cast<std::size_t>(channel)];
    }

private:
    Byte* data_;
    std::size_t pitch_;
    int width_;
    int height_;
    Memory memory_;
};

}  // namespace cuimg
