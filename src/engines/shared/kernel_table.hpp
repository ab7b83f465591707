// All that is compiled for a list of functors, as one constant table.
#pragma once

#include <array>
#include <cstddef>
#include <type_traits>

#include "kernels/core/registry.hpp"
#include "kernels/core/type_list.hpp"
#include "src/base/format_rule.hpp"
#include "src/runtime/gpu/runtime.hpp"

namespace cuimg {

// A `Kernel` is what an engine's host code needs to know about one functor. It has:
// - `Engine`, the engine's type in kernels/core/registry.hpp;
// - `static constexpr Kernel of<Functor>()`;
// - `static constexpr FunctorRule rule_of<Functor>()`.
template <class Kernel>
struct KernelTable {
    FormatRules formats;
    const Kernel* kernels;
    kernels::KernelAddress (*gpu_kernel)(int index, int variant);  // Gives null in a build without CUDA.
};

inline kernels::KernelAddress no_gpu_kernel(int /*index*/, int /*variant*/) {
    return nullptr;
}

template <class Kernel, class... Functors>
KernelTable<Kernel> kernel_table(kernels::TypeList<Functors...> /*functors*/,
                                 TypeMatch type_match = TypeMatch::exact) {
    static constexpr std::array rules{Kernel::template rule_of<Functors>()...};
    static constexpr std::array entries{Kernel::template of<Functors>()...};
    KernelTable<Kernel> table{{rules.data(), sizeof...(Functors), type_match}, entries.data(), no_gpu_kernel};
    if constexpr (gpu::built_with_cuda) {
        table.gpu_kernel = kernels::Kernels<typename Kernel::Engine, kernels::TypeList<Functors...>>::address;
    }
    return table;
}

// The kernel for one functor of a list. The engine's layout.hpp says what `variant` is.
template <class Engine, class Functor, class... Functors>
kernels::KernelAddress kernel_among(kernels::TypeList<Functors...> /*list*/,
                                    [[maybe_unused]] int variant = 0) {
    if constexpr (gpu::built_with_cuda) {
        constexpr std::array is_it{std::is_same_v<Functor, Functors>...};
        int index = 0;
        while (!is_it.at(index)) ++index;
        return kernels::Kernels<Engine, kernels::TypeList<Functors...>>::address(index, variant);
    } else {
        return nullptr;
    }
}

}  // namespace cuimg
