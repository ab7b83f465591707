// The host's side of the component engine. See kernels/engines/components/layout.hpp.
#pragma once

#include <cuimg/image_view.hpp>
#include <cuimg/stream.hpp>

#include <cstddef>

#include "kernels/engines/components/layout.hpp"

namespace cuimg {

enum class ComponentResult { mask, labels, blobs };

// What to do with the components of a mask of any size.
struct ComponentTask {
    kernels::ComponentGoal goal;
    ComponentResult result;
    bool joins_diagonals;
    kernels::AreaBounds bounds{};

    // Throws if a mask of this size has too many pixels.
    static void check_size(const char* operation, const char* image, Size size);

    std::size_t scratch_bytes(Size size) const;

    // `output` is empty if only blobs are wanted. On the CPU, `scratch` is null.
    kernels::ComponentArguments arguments(ConstImageView mask, ImageView output, void* scratch) const;

    void launch(const char* operation, const kernels::ComponentArguments& arguments, StreamRef stream) const;

    // For ComponentGoal::hysteresis, the input has 1 for a candidate and 2 for a seed, and may be the output.
    void run_on_cpu(const kernels::ComponentArguments& arguments) const;
};

}  // namespace cuimg
