// One step of a pipeline: an operation, and where its images come from.
#pragma once

#include <cuimg/pipeline.hpp>

#include <optional>
#include <variant>
#include <vector>

#include "src/dispatch/pointwise.hpp"
#include "src/dispatch/stencil.hpp"

namespace cuimg {

// One of a pipeline's inputs, or if empty, the image so far.
using Source = std::optional<Pipeline::Input>;
inline constexpr std::nullopt_t so_far = std::nullopt;

using Operand = Named<Source>;

namespace detail {

struct Step {
    // What the caller asked for.
    std::variant<PointwiseOperation, StencilOperation> operation;
    FilterOptions options;
    PerChannel<Operand> operands;
    Source kept{};  // What is passed on where a direct call would leave its output alone.
    Source mask{};
    std::optional<Type> wanted_type{};
    std::optional<int> wanted_channels{};
    int outputs = 1;

    // What bind() makes of it.
    Format input{};
    Format output{};
    kernels::AlphaRule alpha{};
    Functor functor{};
    kernels::Borders borders{};
    int window_bytes = 0;  // Of registers, for each sample that a lane filters.

    // Works out the output's format, and checks all that does not depend on the images.
    void bind(Format format_so_far);

    const char* name() const;
    // Null for a pointwise step.
    const StencilOperation* filter() const { return std::get_if<StencilOperation>(&operation); }
    bool passes_on() const { return mask || alpha == kernels::AlphaRule::leave; }
    // The pipeline's inputs that it reads.
    std::vector<Pipeline::Input> further_inputs() const;

    // As a direct call, with the options' mask in place of `mask`.
    void run(const PerChannel<In>& inputs, const OutputImages& images, const FilterOptions& with_mask,
             StreamRef stream) const;
};

}  // namespace detail

using detail::Step;

Step step(PointwiseOperation operation, const WriteOptions& options, const PerChannel<Operand>& operands);
Step step(StencilOperation operation, const FilterOptions& options);

// For an operation on `src`, and one on `a` and `b`.
Step step(PointwiseOperation operation, const WriteOptions& options);
Step step(PointwiseOperation operation, const WriteOptions& options, Pipeline::Input b);

}  // namespace cuimg
