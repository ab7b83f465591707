// The host's side of the gather engine, for a resampling or a pad on its own.
#pragma once

#include "src/base/functor_type.hpp"
#include "src/engines/gather/launch.hpp"
#include "src/engines/gather/pad_loop.hpp"
#include "src/engines/gather/resize_loop.hpp"
#include "src/engines/gather/warp_loop.hpp"
#include "src/engines/shared/kernel_table.hpp"
#include "src/runtime/instruction_set.hpp"
#include "src/runtime/threads.hpp"

namespace cuimg {

struct GatherKernel {
    using Engine = kernels::GatherEngine;

    cpu::GatherLoop cpu_loop;
    FunctorType settings;

    template <class Entry>
    static constexpr GatherKernel of() {
        using Settings = typename Entry::Settings;
        using T = typename kernels::Storage<typename Entry::Element>::Sample;
        return {loop_for<T, kernels::Storage<typename Entry::Element>::samples>(
                    static_cast<const Settings*>(nullptr)),
                FunctorType::of<Settings>()};
    }

    // Of the source and the output. A remap's maps are not among them.
    template <class Entry>
    static constexpr FunctorRule rule_of() {
        return {OperandRule::of<typename Entry::Element>(), OperandRule::of<typename Entry::Element>()};
    }

private:
    template <class T, int Channels>
    static constexpr cpu::GatherLoop loop_for(const kernels::PaddingMove* /*type*/) {
        return cpu::pad_loop<sizeof(T) * Channels>;
    }

    template <class T, int Channels, class Method>
    static constexpr cpu::GatherLoop loop_for(const kernels::Resizing<Method>* /*type*/) {
        if constexpr (std::is_same_v<Method, kernels::Bilinear>) {
            return cpu::vectorised<cpu::bilinear_loop<T>>;
        } else {
            return cpu::vectorised<cpu::resize_loop<Method, T, Channels>>;
        }
    }

    // Only bytes have a loop for each number of channels.
    template <class T, int Channels, class Warp, class Method = typename Warp::Method, int = Method::shift>
    static constexpr cpu::GatherLoop loop_for(const Warp* /*type*/) {
        constexpr int known_channels = sizeof(T) == 1 ? Channels : 0;
        using Settings = std::conditional_t<std::is_base_of_v<kernels::WarpTable, Warp>, kernels::WarpTable,
                                            kernels::WarpMatrix>;
        return cpu::vectorised<cpu::warp_loop<Settings, Method, T, known_channels>>;
    }
};

// For any Gathering's kernel.
void launch_gather(const Call& call, kernels::KernelAddress kernel, const TapSpread& spread,
                   const void* settings);

// One entry of a table. For both functions, the call has been checked, and its images may be any parts of the
// whole ones.
struct ChosenGather {
    KernelTable<GatherKernel> table;
    int index = 0;

    void launch(const Call& call, const TapSpread& spread, const void* settings) const {
        launch_gather(call, table.gpu_kernel(index, 0), spread, settings);
    }
    void run_on_cpu(const Call& call, const void* settings) const;
};

// The images of a call.
cpu::GatherImages gather_images(const Call& call);

}  // namespace cuimg
