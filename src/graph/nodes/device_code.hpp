// What a node offers for fusing: a functor that a generated kernel can call.
#pragma once

#include <cuimg/filter_options.hpp>

#include <cstring>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "kernels/core/records.hpp"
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
    bool is_short;  // For these three, see kernels::FilterTraits.
    bool finishes_pairs;
    float code_factor;
    bool is_compiled_ahead;  // Whether the library has this filter's tile kernel already.
};

// How a generated kernel makes a step's functor from the run's values. See kernels/core/records.hpp.
struct SetupCode {
    std::string type;  // The setup's C++ type.
    std::vector<std::byte>
        bytes;  // A SetupWithSources: a source for each of the node's values, and then the setup.
    std::size_t source_bytes;

    template <class Setup>
    static SetupCode of(const kernels::SetupWithSources<Setup>& values) {
        const auto* first = reinterpret_cast<const std::byte*>(&values);
        return {std::string(FunctorType::of<Setup>().name()),
                {first, first + sizeof values},
                sizeof values.sources[0]};
    }

    // For a setup without members, which takes so many numbers.
    static SetupCode of_numbers(std::string type, std::size_t count) {
        constexpr std::size_t source_bytes = sizeof(kernels::RecordSource<kernels::ScalarRecord>);
        return {std::move(type), std::vector<std::byte>(count * source_bytes + alignof(double)),
                source_bytes};
    }
};

// What a step is to the gather engine, unless it is a pointwise step like any other.
enum class GatherRole {
    // Other engines can run these too.
    yuv_source,
    bayer_source,

    yuv_sink,

    // These change the geometry. Node::write_gather_settings() makes their functors.
    crop,
    mirroring_move,
    transposing_move,
    padding_move,
    resampling,
    tensor_sink,
};

template <class Settings>
void write_bytes(void* target, const Settings& settings) {
    std::memcpy(target, &settings, sizeof settings);
}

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
    std::optional<SetupCode>
        setup{};  // Set if the node has values that change. The functor is then a prototype.

    std::optional<GatherRole> gather_role{};
    const char* gather_header = nullptr;  // For a resampling: the header whose gather() takes it.
    bool needs_unbroken_patch = false;    // For a resampling: no move after it may wrap.
    bool wraps = false;                   // For a padding_move.
    std::optional<Size> tensor_size{};    // For a tensor_sink.

    static DeviceCode for_gathering(FunctorType type, GatherRole role, const char* header = nullptr) {
        DeviceCode code{type};
        code.gather_role = role;
        code.gather_header = header;
        return code;
    }
};

}  // namespace cuimg
