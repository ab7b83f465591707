// A functor's type at run time, so that a fused kernel's source can name it.
#pragma once

#include <cstddef>
#include <string_view>

namespace cuimg {

struct FunctorType {
    std::string_view name;
    std::size_t bytes = 0;
};

template <class T>
const char* signature_naming() {
#ifdef _MSC_VER
    return __FUNCSIG__;
#else
    return __PRETTY_FUNCTION__;
#endif
}

// The name is the compiler's own. What surrounds it in the signature is the same for any type.
template <class Functor>
FunctorType functor_type() {
    constexpr std::string_view known = "double";
    const std::string_view model = signature_naming<double>();
    const std::string_view signature = signature_naming<Functor>();
    return {signature.substr(model.find(known), signature.size() - model.size() + known.size()),
            sizeof(Functor)};
}

}  // namespace cuimg
