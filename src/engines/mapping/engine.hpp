// The host's side of the mapping engine.
#pragma once

#include "src/engines/mapping/cpu_loop.hpp"
#include "src/engines/shared/kernel_table.hpp"
#include "src/runtime/instruction_set.hpp"

namespace cuimg {

struct MappingKernel {
    using Engine = kernels::MappingEngine;

    void (*cpu_loop)(const kernels::MappingArguments* arguments, cpu::Share cells);

    template <class Mapper>
    static constexpr MappingKernel of() {
        return {cpu::vectorised<cpu::mapping_loop<Mapper>>};
    }

    // Of the source and the output. The maps are not among them.
    template <class Mapper>
    static constexpr FunctorRule rule_of() {
        return {OperandRule::of<typename Mapper::Element>(), OperandRule::of<typename Mapper::Element>()};
    }
};

}  // namespace cuimg
