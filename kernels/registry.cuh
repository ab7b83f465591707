// Compiles an engine for every functor of a list.
#pragma once

#include "kernels/core/registry.hpp"
#include "kernels/core/type_list.hpp"

namespace cuimg::kernels {

template <class Engine, class... Functors>
const typename Engine::Address* addresses_of(TypeList<Functors...> /*functors*/) {
    static const typename Engine::Address addresses[] = {Engine::template address<Functors>()...};
    return addresses;
}

template <class Engine, class Functors>
const typename Engine::Address* Kernels<Engine, Functors>::addresses() {
    return addresses_of<Engine>(Functors{});
}

}  // namespace cuimg::kernels
