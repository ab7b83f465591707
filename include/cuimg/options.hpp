/// @file
/// The less common parameters. Each has a type of its own, so an options struct is made from any of its
/// members in any order: `Mask{mask}`, or `{Alpha::copy, Mask{mask}}`.
#pragma once

#include <cuimg/detail/export.hpp>
#include <cuimg/detail/ignored_options.hpp>
#include <cuimg/image_view.hpp>

#include <optional>
#include <type_traits>

namespace cuimg {

/// A one-channel u8 image of the output's size. Where it is 0, the output is left as it was.
struct Mask {
    ConstImageView image;
};

/// What becomes of an output's fourth channel. Outputs with fewer channels ignore it.
enum class Alpha {
    process,  ///< It is computed like the others.
    copy,     ///< It is the first input's, which must have the output's format.
    leave,    ///< It stays as it was in the output.
};

/// Which of the output's samples an operation writes.
struct WriteOptions {
    std::optional<ConstImageView> mask;
    std::optional<Alpha> alpha;  ///< Left out, it is Alpha::process unless the operation says otherwise.

    WriteOptions() = default;

    /// From a Mask, an Alpha, or both.
    template <class... Options, class = std::enable_if_t<(detail::is_one_of<Options, Mask, Alpha> && ...)>>
    WriteOptions(const Options&... options) {
        (set(options), ...);
    }

protected:
    void set(const Mask& option) { mask = option.image; }
    void set(Alpha option) { alpha = option; }
};

}  // namespace cuimg
