// An operation as one value: its name, its functors, and how to give one of them its parameters.
#pragma once

#include <cuimg/format.hpp>

#include <array>
#include <cstddef>
#include <functional>
#include <new>
#include <type_traits>
#include <vector>

#include "kernels/core/type_list.hpp"
#include "src/dispatch/call.hpp"
#include "src/dispatch/format_rule.hpp"
#include "src/dispatch/functor_type.hpp"
#include "src/gpu/runtime.hpp"

namespace cuimg {

// Room for any functor, which is plain data, so that a kernel can take it as a parameter.
struct alignas(8) FunctorBytes {
    std::array<std::byte, 1024> bytes;
};

struct Functor {
    FunctorType type;
    FunctorBytes bytes;
};

// What a functor's parameters are checked against.
struct Binding {
    const char* operation;
    Format input;  // The first one's; without inputs, the output's.
    Format output;
};

// All that is compiled for a list of functors, in its order.
template <class Kernel>
struct KernelTable {
    std::vector<FunctorRule> rules;
    std::vector<Kernel> kernels;
};

// Fills in each `gpu_kernel`.
template <class Engine, class... Functors, class Kernel>
const KernelTable<Kernel>* with_gpu_kernels(KernelTable<Kernel>* table) {
    if constexpr (gpu::built_with_cuda) {
        const auto* address = kernels::Kernels<Engine, kernels::TypeList<Functors...>>::addresses();
        for (Kernel& kernel : table->kernels) kernel.gpu_kernel = *address++;
    }
    return table;
}

template <class Kernel>
struct Operation {
    const char* name;
    const KernelTable<Kernel>* table;
    // Makes the functor with this index. Throws if a parameter does not suit the formats.
    std::function<void(std::size_t index, const Binding&, Functor&)> make_functor;
    TypeMatch type_match = TypeMatch::exact;

    // Checks a call whose images have one size and are not empty, and makes its functor.
    const Kernel& bind(const Call& call, InPlace in_place, Functor& functor) const {
        const std::size_t index = match_formats(call, table->rules, type_match);
        const Format output = call.output().format();
        make_functor(index,
                     Binding{name, call.inputs.size() > 0 ? call.inputs[0].view.format() : output, output},
                     functor);
        call.check_options();
        call.check_memory();
        call.check_overlap(in_place);
        return table->kernels[index];
    }
};

// `configure(functor, binding)` sets the parameters of whichever functor is chosen.
template <class Configure, class... Functors>
auto functor_maker(kernels::TypeList<Functors...> /*functors*/, Configure configure) {
    static_assert(
        ((sizeof(Functors) <= sizeof(FunctorBytes) && std::is_trivially_copyable_v<Functors>)&&...));
    return [configure](std::size_t index, const Binding& binding, Functor& functor) {
        const auto make = [&](auto* made) {
            static const FunctorType type = functor_type<std::remove_pointer_t<decltype(made)>>();
            functor.type = type;
            configure(*made, binding);
        };
        std::size_t candidate = 0;
        ((candidate++ == index ? make(new (&functor.bytes) Functors{}) : void()), ...);
    };
}

struct NoParameters {
    template <class Any>
    void operator()(Any& /*functor*/, const Binding& /*binding*/) const {}
};

}  // namespace cuimg
