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
    kernels::BinningSources bins{};  // For a histogram.
};

// The index of the table's reducer for this image. Throws if there is none.
int reducer_for(const char* operation, const KernelTable<ReductionKernel>& table, ConstImageView src);
void check_measured_size(const char* operation, const ReductionKernel& kernel, Size size, Format format);

namespace detail {

// Pending's friend.
struct Measuring {
    // Chooses among the reducers by the image's format. `Reader::read<Reducer>(state, request)` turns the
    // final state into the result.
    template <class Reader, class... Reducers, class Result>
    static void start(kernels::TypeList<Reducers...> reducers, const Measurement& measurement,
                      Pending<Result>& result, const HistogramRequest& request = {}) {
        constexpr std::array<Result (*)(const void*, const HistogramRequest&), sizeof...(Reducers)> readers{
            read<Reader, Reducers, Result>...};
        result.read_ = readers[start(kernel_table<ReductionKernel>(reducers), measurement, result)];
        result.request_ = request;
    }

    static void start(ConstImageView mask, Pending<Blobs>& result, const BlobOptions& options,
                      StreamRef stream);

private:
    template <class Reader, class Reducer, class Result>
    static Result read(const void* state, const HistogramRequest& request) {
        const StandardFloatState standard_floats;
        return Reader::template read<Reducer>(*static_cast<const typename Reducer::State*>(state), request);
    }

    // Returns the index of the reducer.
    static int start(const KernelTable<ReductionKernel>& table, const Measurement& measurement,
                     PendingBytes& result);
};

}  // namespace detail
}  // namespace cuimg
