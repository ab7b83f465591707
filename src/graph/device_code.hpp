// What a node offers for fusing: a functor that a generated kernel can call.
#pragma once

#include <cuimg/filter_options.hpp>

#include <memory>
#include <optional>
#include <vector>

#include "kernels/engines/tile/layout.hpp"
#include "src/base/functor_type.hpp"
#include "src/engines/formula/formula.hpp"
#include "src/engines/shared/functor_maker.hpp"

namespace cuimg {

// An input of which a step reads more than its own pixel. It comes from a tile.
struct WindowedInput {
    int operand;
    kernels::TileHalo radius;
    kernels::Borders borders;
};

struct FilterCode {
    Window window;
    kernels::WindowRegisters registers;
    bool is_short;  // For these two, see kernels::FilterTraits.
    bool finishes_pairs;
    bool is_compiled_ahead;  // Whether the library has this filter's tile kernel already.
};

struct DeviceCode {
    FunctorType type{};
    FunctorBytes functor{};
    bool blind_to_channels = false;
    bool takes_slot = false;
    int element_pixels = 1;  // 2 if the functor takes pixels in pairs.
    int instructions = 0;    // For each element, unless it is a filter. See kernels::instructions_of.
    bool prefers_shared_memory = false;
    std::vector<WindowedInput> windows{};
    std::optional<FilterCode> filter{};
    // For any other functor with a window: what makes a lane's packet from it and the tile, as
    // demosaic_packet() does.
    const char* tile_function = nullptr;
    std::shared_ptr<const Formula> formula{};  // In place of `type` and `functor`.
};

}  // namespace cuimg
