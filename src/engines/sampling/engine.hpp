// The host's side of the sampling engine, which serves operations whose output has another size than their
// input.
#pragma once

#include "src/engines/sampling/bilinear_loop.hpp"
#include "src/engines/sampling/cpu_loop.hpp"
#include "src/engines/sampling/tensor_loop.hpp"
#include "src/engines/shared/kernel_table.hpp"
#include "src/runtime/instruction_set.hpp"

namespace cuimg {

struct SamplingKernel {
    using Engine = kernels::SamplingEngine;

    cpu::SamplingLoop cpu_loop;

    template <class Sampler>
    static constexpr SamplingKernel of() {
        return {loop_for(static_cast<const Sampler*>(nullptr))};
    }

    // A sampler's `Element` is the format of the call's output, and if it keeps the format, of its input too.
    template <class Sampler>
    static constexpr FunctorRule rule_of() {
        constexpr OperandRule image = OperandRule::of<typename Sampler::Element>();
        return Sampler::keeps_format ? FunctorRule{image, image} : FunctorRule{image};
    }

private:
    template <class Sampler>
    static constexpr cpu::SamplingLoop loop_for(const Sampler* /*type*/) {
        return cpu::vectorised<cpu::sampling_loop<Sampler>>;
    }

    template <class T, int Channels>
    static constexpr cpu::SamplingLoop loop_for(
        const kernels::Resize<kernels::Bilinear, T, Channels>* /*type*/) {
        return [](const void* sampler, const kernels::PatchGrid* /*grid*/, cpu::Share rows) {
            cpu::vectorised<cpu::bilinear_loop<T>>(static_cast<const kernels::Resizing*>(sampler), Channels,
                                                   rows);
        };
    }

    template <class Method, class Out, int Channels>
    static constexpr cpu::SamplingLoop loop_for(const kernels::ToTensor<Method, Out, Channels>* /*type*/) {
        return cpu::vectorised<
            cpu::tensor_loop<kernels::ToTensor<Method, Out, Channels>, kernels::ItemReader<Method>>>;
    }
};

// One sampler of a table. For both functions, the call has been checked.
struct ChosenSampler {
    KernelTable<SamplingKernel> table;
    int index;

    void launch(const Call& call, const kernels::PatchGrid& grid, const void* sampler) const {
        gpu::launch(call.operation, table.gpu_kernel(index, call.output().format().channels),
                    {grid.patches, kernels::SamplingTuning::warps_per_block, &grid, sampler}, call.stream);
    }

    void run_on_cpu(const Call& call, const kernels::PatchGrid& grid, const void* sampler) const {
        const std::size_t planes = grid.patches / grid.patches_per_plane;
        cpu::in_shares(planes * grid.height, call.bytes(),
                       [&](cpu::Share rows) { table.kernels[index].cpu_loop(sampler, &grid, rows); });
    }
};

}  // namespace cuimg
