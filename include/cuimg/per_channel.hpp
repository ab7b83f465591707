/// @file
/// Parameters with a value for each channel.
#pragma once

#include <cuimg/error.hpp>
#include <cuimg/format.hpp>

#include <type_traits>

// So that a kernel can read and write a Variable<Scalar>.
#ifdef __CUDACC__
#define CUIMG_HOST_DEVICE __host__ __device__
#else
#define CUIMG_HOST_DEVICE
#endif

namespace cuimg {

class ChannelSource;

namespace detail {

// Whether a list of channels has a number such as 1.0, which would become an index.
template <class T, class... Values>
inline constexpr bool has_real_channel = std::is_same_v<T, ChannelSource> &&
                                         (std::is_floating_point_v<std::decay_t<Values>> || ...);

}  // namespace detail

/// Up to four values, in the channels' memory order.
template <class T>
class PerChannel {
public:
    constexpr PerChannel() = default;

    /// From one to four values: `Scalar{0, 20, 0}`.
    template <class... Values, class = std::enable_if_t<(std::is_convertible_v<Values, T> && ...) &&
                                                        !detail::has_real_channel<T, Values...>>>
    CUIMG_HOST_DEVICE constexpr PerChannel(Values&&... values)
        : values_{static_cast<T>(static_cast<Values&&>(values))...}, size_(sizeof...(Values)) {}

    /// @cond
    template <class... Values, std::enable_if_t<(std::is_convertible_v<Values, T> && ...) &&
                                                    detail::has_real_channel<T, Values...>,
                                                int> = 0>
    PerChannel(Values&&...) =
        delete;  // A number is a channel's index. For a value, write ChannelSource::constant.
    /// @endcond

    /// Appends a value, for a list whose length is known only at run time. @throws Error on a fifth.
    void push_back(const T& value) {
        if (size_ == max_channels) {
            throw Error(ErrorCode::invalid_argument,
                        "push_back: a fifth value; there are at most 4 channels");
        }
        values_[size_++] = value;
    }

    CUIMG_HOST_DEVICE constexpr int size() const noexcept { return size_; }
    CUIMG_HOST_DEVICE constexpr const T& operator[](int index) const noexcept { return values_[index]; }
    constexpr const T* begin() const noexcept { return values_; }
    constexpr const T* end() const noexcept { return values_ + size_; }

private:
    T values_[max_channels] = {};
    int size_ = 0;
};

/// A constant: one value for all channels, or one for each.
using Scalar = PerChannel<double>;

}  // namespace cuimg
