#include "src/engines/gather/item_engine.hpp"

namespace cuimg {

void start_items(const Call& call, const KernelTable<ItemKernel>& list, Type type, Size item_size,
                 kernels::ItemArguments& arguments, const kernels::ItemTable& table, int count) {
    const int index = list.formats.match(
        {call.operation, {}, Out{"item", {nullptr, Size{}, 0, {type, 3}, Memory::host}}, {}, {}});
    const ItemKernel& kernel = list.kernels[index];
    constexpr int side = kernels::map_cell_side;
    constexpr int warps = kernels::item_threads / kernels::warp_size;
    arguments.grid =
        kernels::PatchGrid::of({0, 0, item_size.width, item_size.height}, side, side, side / warps);
    if (call.on_gpu()) {
        // Each patch decides whether its box fits. One that is larger than this would save few reads.
        constexpr int most_box_pixels = 2200;
        arguments.box_room =
            kernel.has_box ? most_box_pixels * kernels::slot_bytes(static_cast<int>(pixel_bytes({type, 3})))
                           : 0;
        return gpu::launch(call.operation, list.gpu_kernel(index, 0),
                           {arguments.grid.patches * count, warps, &arguments, &table,
                            static_cast<std::size_t>(arguments.box_room)},
                           call.stream);
    }
    const auto height = static_cast<std::size_t>(item_size.height);
    cpu::in_shares(count * height, count * arguments.item_bytes, [&](cpu::Share rows) {
        for (std::size_t item = rows.first / height; item * height < rows.end; ++item) {
            kernel.cpu_loop(&arguments, &table, static_cast<int>(item),
                            static_cast<int>(std::max(rows.first, item * height) - item * height),
                            static_cast<int>(std::min(rows.end - item * height, height)));
        }
    });
}

}  // namespace cuimg
