#include <cuimg/morphology.hpp>

#include "kernels/functors/morphology.hpp"
#include "src/graph/filter_node.hpp"
#include "src/graph/step.hpp"

namespace cuimg {
namespace {

using kernels::Keeps;

template <class Which>
FilterNode morphology_node(const char* name, Window window, const FilterOptions& options) {
    check_window(name, window, max_window, Parity::any);
    const auto configure = [window](auto& filter, const Binding& /*binding*/) {
        filter.width = window.width;
        filter.height = window.height;
    };
    return filter_node({name, window, options}, typename kernels::Morphologies<Which>::Filters{}, configure);
}

}  // namespace

void erode(ConstImageView src, ImageView dst, Window window, StreamRef stream) {
    erode(src, dst, window, FilterOptions(), stream);
}

void erode(ConstImageView src, ImageView dst, Window window, const FilterOptions& options, StreamRef stream) {
    run(morphology_node<Keeps::Least>("erode", window, options), In{"src", src}, Out{"dst", dst}, options,
        stream);
}

void dilate(ConstImageView src, ImageView dst, Window window, StreamRef stream) {
    dilate(src, dst, window, FilterOptions(), stream);
}

void dilate(ConstImageView src, ImageView dst, Window window, const FilterOptions& options,
            StreamRef stream) {
    run(morphology_node<Keeps::Greatest>("dilate", window, options), In{"src", src}, Out{"dst", dst}, options,
        stream);
}

Pipeline& Pipeline::erode(Window window, const FilterOptions& options) {
    return append(step(morphology_node<Keeps::Least>("erode", window, options), options));
}

Pipeline& Pipeline::dilate(Window window, const FilterOptions& options) {
    return append(step(morphology_node<Keeps::Greatest>("dilate", window, options), options));
}

}  // namespace cuimg
