// What a node offers for fusing: a functor that a generated kernel can call.
#pragma once

#include <cuimg/filter_options.hpp>

#include <optional>

#include "kernels/engines/tile/layout.hpp"
#include "src/base/functor_type.hpp"
#include "src/engines/shared/functor_maker.hpp"

namespace cuimg {

struct FilterCode {
    Window window;
    kernels::Borders borders;
    kernels::WindowRegisters registers;
    bool is_short;  // For these two, see kernels::FilterTraits.
    bool finishes_pairs;
    bool is_compiled_ahead;  // Whether the library has this filter's tile kernel already.
};

struct DeviceCode {
    FunctorType type;
    FunctorBytes functor;
    bool blind_to_channels;
    bool takes_slot;
    int instructions;  // A pointwise functor's, for each element. See kernels::instructions_of.
    std::optional<FilterCode> filter;
};

}  // namespace cuimg
