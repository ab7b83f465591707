// A functor's type at run time, so that a fused kernel's source can name it.
//
// A functor's template arguments must be types and ints. MSVC spells an enumerator as its number, which NVRTC
// would not take for the enum.
#pragma once

#include <cstddef>
#include <string_view>

namespace cuimg {

template <class T>
const char* signature_naming() {
#ifdef _MSC_VER
    return __FUNCSIG__;
#else
    return __PRETTY_FUNCTION__;
#endif
}

struct FunctorType {
    const char* (*signature)();
    std::size_t bytes;

    template <class Functor>
    static constexpr FunctorType of() {
        return {signature_naming<Functor>, sizeof(Functor)};
    }

    // The type as the host compiler spells it in a function's signature. The text around it is the same for
    // any type, so a known type's signature shows where to cut.
    std::string_view name() const {
        constexpr std::string_view known = "double";
        const std::string_view model = signature_naming<double>();
        const std::string_view text = signature();
        return text.substr(model.find(known), text.size() - model.size() + known.size());
    }
};

}  // namespace cuimg
