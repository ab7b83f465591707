/// @file
/// What the filters have in common.
#pragma once

#include <cuimg/options.hpp>

namespace cuimg {

/// What a filter sees past the edge of a row `abcd`. A region is a whole image: its parent is not read.
enum class Border {
    reflect101,  ///< `cb|abcd|cb`
    replicate,   ///< `aa|abcd|dd`
};

/// The options of a filter.
struct FilterOptions : WriteOptions {
    Border border = Border::reflect101;

    FilterOptions() = default;

    /// From any of a Border, a Mask and an Alpha.
    template <class... Options,
              class = std::enable_if_t<(detail::is_one_of<Options, Border, Mask, Alpha> && ...)>>
    FilterOptions(const Options&... options) {
        (set(options), ...);
    }

private:
    using WriteOptions::set;
    void set(Border option) { border = option; }
};

}  // namespace cuimg
