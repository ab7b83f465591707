// The host's side of demosaicing.
#pragma once

#include "kernels/engines/bayer/layout.hpp"
#include "src/base/functor_type.hpp"
#include "src/engines/bayer/cpu_loop.hpp"
#include "src/engines/filter/tile_launch.hpp"
#include "src/engines/shared/kernel_table.hpp"

namespace cuimg {

struct BayerKernel {
    using Engine = kernels::BayerEngine;

    void (*cpu_loop)(kernels::BayerPhase phase, const Call* call, cpu::Share rows);
    FunctorType type;
    int instructions;

    template <class Functor>
    static constexpr BayerKernel of() {
        return {cpu::vectorised<cpu::demosaic_loop<Functor>>, FunctorType::of<Functor>(),
                Functor::Method::instructions};
    }

    template <class Functor>
    static constexpr FunctorRule rule_of() {
        constexpr Type type = type_of<typename Functor::Sample>();
        return {OperandRule{type, 1}, OperandRule{type, 3}};
    }

    // For both, the call has been checked.
    static void launch(const Call& call, kernels::KernelAddress address, kernels::BayerPhase phase) {
        const ConstImageView& src = call.inputs[0].view;
        const kernels::TileShape shape =
            kernels::bayer_tile_shape(static_cast<int>(sample_bytes(src.format().type)));
        const TileNeeds needs{
            shape, {shape.row_bytes(), shape.halo.rows}, kernels::staging_bytes(3 * shape.packet_bytes()), 0};
        const TileLaunch launch =
            needs.launch_for(src.size(), alignment_of(rows_of(src)),
                             gpu::capacity(call.operation, address, kernels::tile_threads));
        const kernels::TileArguments arguments{launch.grid, {rows_of(src)}, {rows_of(call.output())}, {}, {}};
        gpu::launch(call.operation, address, launch.with(arguments, &phase), call.stream);
    }

    void run_on_cpu(const Call& call, kernels::BayerPhase phase) const {
        cpu::in_shares(call.output().height(), call.bytes(),
                       [&](cpu::Share rows) { cpu_loop(phase, &call, rows); });
    }
};

}  // namespace cuimg
