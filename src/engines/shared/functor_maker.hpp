// Making whichever functor of a list suits a call's formats.
#pragma once

#include <array>
#include <cstddef>
#include <functional>
#include <new>
#include <type_traits>

#include "kernels/core/type_list.hpp"
#include "src/base/call.hpp"

namespace cuimg {

// Room for any functor. A functor is plain data, so that a kernel can take it as a parameter.
struct alignas(8) FunctorBytes {
    std::array<std::byte, 1280> bytes;
};

// Makes the functor with this index in its list. Throws if a parameter does not suit the formats.
using FunctorMaker = std::function<void(int index, const Binding&, FunctorBytes&)>;

// There are hundreds of these, and each runs once a call, so `cold` has them compiled for size.
template <class Functor, class Configure>
#ifdef __GNUC__
[[gnu::cold]]
#endif
void make_functor(const Configure& configure, const Binding& binding, FunctorBytes& bytes) {
    static_assert(sizeof(Functor) <= sizeof(FunctorBytes) && std::is_trivially_copyable_v<Functor>);
    configure(*new (&bytes) Functor{}, binding);
}

// `configure(functor, binding)` sets the parameters of whichever functor is chosen.
template <class Configure, class... Functors>
FunctorMaker functor_maker(kernels::TypeList<Functors...> /*functors*/, const Configure& configure) {
    return [configure](int index, const Binding& binding, FunctorBytes& bytes) {
        static constexpr std::array makers{&make_functor<Functors, Configure>...};
        makers[index](configure, binding, bytes);
    };
}

// The `configure` of functors that have no parameters.
struct NoParameters {
    template <class Any>
    void operator()(Any& /*functor*/, const Binding& /*binding*/) const {}
};

}  // namespace cuimg
