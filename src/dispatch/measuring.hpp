// Measurements: choosing a reducer from a list, and starting it.
#pragma once

#include <cuimg/pending.hpp>

#include <array>
#include <optional>

#include "src/cpu/reduction_loop.hpp"
#include "src/dispatch/operation.hpp"
#include "src/gpu/runtime.hpp"

namespace cuimg {

struct ReductionKernel {
    cpu::ReductionLoop cpu_loop;
    kernels::KernelAddress gpu_kernel;
    int lane_pixels;
    bool needs_rows;  // If not, an image without gaps is one long row.
    kernels::u64 most_pixels;
};

// Like the pointwise tables, it is never destroyed.
template <class... Reducers>
const KernelTable<ReductionKernel>& reduction_table(kernels::TypeList<Reducers...> /*reducers*/) {
    static const auto* const table =
        with_gpu_kernels<kernels::ReductionEngine, Reducers...>(new KernelTable<ReductionKernel>{
            {FunctorRule{OperandRule::of<typename Reducers::Element>()}...},
            {ReductionKernel{cpu::reduction_loop<Reducers>, nullptr,
                             kernels::reduction_lane_pixels<typename Reducers::Element>, Reducers::needs_rows,
                             Reducers::most_pixels}...}});
    return *table;
}

struct Measurement {
    const char* operation;
    ConstImageView src;
    std::optional<ConstImageView> mask;
    StreamRef stream;
};

namespace detail {

struct Measuring {
    // `Reader::read(state)` makes the result.
    template <class Reader, class... Reducers, class Result>
    static void start(kernels::TypeList<Reducers...> reducers, const Measurement& measurement,
                      Pending<Result>& result) {
        constexpr std::array<Result (*)(const void*), sizeof...(Reducers)> readers{
            read<Reader, typename Reducers::State, Result>...};
        result.read_ = readers[start(reduction_table(reducers), measurement, result)];
    }

private:
    template <class Reader, class State, class Result>
    static Result read(const void* state) {
        return Reader::read(*static_cast<const State*>(state));
    }

    // Returns the index of the reducer.
    static std::size_t start(const KernelTable<ReductionKernel>& table, const Measurement& measurement,
                             PendingBytes& result);
};

}  // namespace detail
}  // namespace cuimg
