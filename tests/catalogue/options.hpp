// Makes an operation's options from a step's arguments or a call's.
#pragma once

#include <type_traits>

#include "tests/catalogue/catalogue.hpp"

namespace cuimg::catalogue {

// A step gets its mask from where(), and a call from its options.
template <class Options, class Arguments, class... Given>
Options masked(const Arguments& a, Given... given) {
    Options options(given...);
    if constexpr (std::is_same_v<Arguments, CallArguments>) options.mask = a.mask;
    return options;
}

template <class Options, class Arguments, class... Given>
Options with_alpha(const Arguments& a, Given... given) {
    auto options = masked<Options>(a, given...);
    options.alpha = a.alpha;
    return options;
}

}  // namespace cuimg::catalogue
