#include <cuimg/morphology.hpp>

#include "kernels/functors/morphology.hpp"
#include "src/dispatch/stencil.hpp"
#include "src/pipeline/step.hpp"

namespace cuimg {
namespace {

using kernels::Keeps;

template <Keeps Which>
StencilOperation morphology_operation(const char* name, Window window) {
    check_window(name, window, max_window, Parity::any);
    const auto configure = [window](auto& filter, const Binding& /*binding*/) {
        filter.width = window.width;
        filter.height = window.height;
    };
    return StencilBuilder(name, window, kernels::Morphologies<Which>{}, configure)
        .tuned(kernels::TunedMorphologies<Which, 3>{})
        .tuned(kernels::TunedMorphologies<Which, 5>{})
        .tuned(kernels::TunedMorphologies<Which, 7>{});
}

}  // namespace

void erode(ConstImageView src, ImageView dst, Window window, StreamRef stream) {
    erode(src, dst, window, FilterOptions(), stream);
}

void erode(ConstImageView src, ImageView dst, Window window, const FilterOptions& options, StreamRef stream) {
    run(morphology_operation<Keeps::least>("erode", window), src, Out{"dst", dst}, options, stream);
}

void dilate(ConstImageView src, ImageView dst, Window window, StreamRef stream) {
    dilate(src, dst, window, FilterOptions(), stream);
}

void dilate(ConstImageView src, ImageView dst, Window window, const FilterOptions& options,
            StreamRef stream) {
    run(morphology_operation<Keeps::greatest>("dilate", window), src, Out{"dst", dst}, options, stream);
}

Pipeline& Pipeline::erode(Window window, const FilterOptions& options) {
    return append(step(morphology_operation<Keeps::least>("erode", window), options));
}

Pipeline& Pipeline::dilate(Window window, const FilterOptions& options) {
    return append(step(morphology_operation<Keeps::greatest>("dilate", window), options));
}

}  // namespace cuimg
