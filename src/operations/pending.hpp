// Starts a measurement, whose result goes to a Pending.
#pragma once

#include <cuimg/blobs.hpp>
#include <cuimg/pending.hpp>

#include <array>
#include <optional>

#include "src/engines/reduction/engine.hpp"
#include "src/runtime/float_state.hpp"

namespace cuimg {

struct Measurement {
    const char* operation;
    ConstImageView src;
    std::optional<ConstImageView> mask;
    StreamRef stream;
};

namespace detail {

// Pending's friend.
struct Measuring {
    // Chooses among the reducers by the image's format. `Reader::read(state)` turns the final state into the
    // result.
    template <class Reader, class... Reducers, class Result>
    static void start(kernels::TypeList<Reducers...> reducers, const Measurement& measurement,
                      Pending<Result>& result) {
        constexpr std::array<Result (*)(const void*), sizeof...(Reducers)> readers{
            read<Reader, typename Reducers::State, Result>...};
        result.read_ = readers[start(kernel_table<ReductionKernel>(reducers), measurement, result)];
    }

    static void start(ConstImageView mask, Pending<Blobs>& result, const BlobOptions& options,
                      StreamRef stream);

private:
    template <class Reader, class State, class Result>
    static Result read(const void* state) {
        const StandardFloatState standard_floats;
        return Reader::read(*static_cast<const State*>(state));
    }

    // Returns the index of the reducer.
    static int start(const KernelTable<ReductionKernel>& table, const Measurement& measurement,
                     PendingBytes& result);
};

}  // namespace detail
}  // namespace cuimg
