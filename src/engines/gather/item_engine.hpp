// The host's side of the gather engine, for the items of a direct call of to_tensor.
#pragma once

#include "src/engines/gather/launch.hpp"
#include "src/engines/gather/tensor_loop.hpp"
#include "src/engines/shared/kernel_table.hpp"
#include "src/runtime/instruction_set.hpp"
#include "src/runtime/threads.hpp"

namespace cuimg {

struct ItemKernel {
    using Engine = kernels::ItemEngine;

    void (*cpu_loop)(const kernels::ItemArguments* arguments, const kernels::ItemTable* table, int index,
                     int top, int bottom);
    bool has_box;

    template <class Entry>
    static constexpr ItemKernel of() {
        return {cpu::vectorised<cpu::item_loop<Entry>>,
                std::is_same_v<typename Entry::Method, kernels::BilinearTaps>};
    }

    template <class Entry>
    static constexpr FunctorRule rule_of() {
        return {OperandRule::of<typename Entry::Element>()};
    }
};

// Writes the table's `count` items, whose samples have this type, where the call's output is. It fills in the
// arguments' grid and room.
void start_items(const Call& call, const KernelTable<ItemKernel>& list, Type type, Size item_size,
                 kernels::ItemArguments& arguments, const kernels::ItemTable& table, int count);

}  // namespace cuimg
