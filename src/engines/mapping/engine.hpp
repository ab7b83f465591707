// The host's side of the mapping engine, and its loop on the CPU.
#pragma once

#include <algorithm>

#include "kernels/engines/mapping/layout.hpp"
#include "src/engines/shared/kernel_table.hpp"
#include "src/runtime/instruction_set.hpp"
#include "src/runtime/threads.hpp"

namespace cuimg {
namespace cpu {

template <class Mapper>
void mapping_loop(const kernels::MappingArguments* given, Share cells) {
    using kernels::map_cell_side;
    using T = typename Mapper::Sample;
    const kernels::MappingArguments arguments = *given;
    const kernels::MappedImage& image = arguments.source;
    for (std::size_t cell = cells.first; cell < cells.end; ++cell) {
        const auto left = static_cast<int>(cell % arguments.cells_per_row) * map_cell_side;
        const auto top = static_cast<int>(cell / arguments.cells_per_row) * map_cell_side;
        const kernels::CellMap map = arguments.cell_map(left, top);
        const kernels::InnerOffsets inner(image, map.anchor);
        for (int row = 0; row < std::min(arguments.height - top, map_cell_side); ++row) {
            T* pixel =
                reinterpret_cast<T*>(arguments.output.row(top + row)) + std::ptrdiff_t{left} * image.channels;
            for (int column = 0; column < std::min(arguments.width - left, map_cell_side);
                 ++column, pixel += image.channels) {
                const kernels::SourceOffset offset = arguments.kind == kernels::MapKind::table
                                                         ? arguments.offset_in_table(left + column, top + row)
                                                         : map.offset(arguments.kind, column, row);
                inner.has(offset) ? Mapper::from_inside(image, map.anchor, offset, pixel)
                                  : Mapper::from_anywhere(image, map.anchor, offset, pixel);
            }
        }
    }
}

}  // namespace cpu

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
