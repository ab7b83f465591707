// Hands a part of an operation's options to the code that several operations share.
#pragma once

#include <cuimg/options.hpp>

namespace cuimg {

// As a parameter's type, this takes the options of `Bundle` from any bundle, and the defaults of those that
// are not in it. The operation itself sees to the rest of its options.
template <class Bundle>
struct PartOf;

template <class... Taken>
struct PartOf<Options<Taken...>> : Options<Taken...> {
    PartOf() = default;

    template <class... Held>
    PartOf(const Options<Held...>& bundle) {
        ((static_cast<Setting<Taken>&>(*this) = detail::setting_from<Taken>(bundle)), ...);
    }
};

}  // namespace cuimg
