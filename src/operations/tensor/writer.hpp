// Packs items into a kernel's parameters, and starts it.
#pragma once

#include "kernels/engines/gather/positions.hpp"
#include "src/base/call.hpp"
#include "src/operations/tensor/layout.hpp"

namespace cuimg {

// A BatchItem and what becomes of it.
struct PlannedItem {
    const BatchItem* item;
    Size content;                  // The part of the tensor's item that it fills.
    kernels::MapMatrix to_source;  // If it is warped.
};

enum class ItemGeometry { resized, warped };

void check_item_format(const In& image);

// A colour of the options, in 0..255 and the tensor's order, as red, green and blue in samples of `items`.
kernels::Pixel<float, 3> color_in(Type items, const char* parameter, const Scalar& color,
                                  const TensorShape& shape);

class TensorWriter {
public:
    // Checks the shape and the options. The interpolation is nearest, bilinear or area, and not area for a
    // warp.
    TensorWriter(const TensorShape& shape, const TensorOptions& options, ItemGeometry geometry);

    // Throws if the normalization seems to be meant for another scale than items of this type are brought to.
    void check_normalization(Type items) const;

    // The items have been checked. They fill the call's output from its start on, and `pitch` is that of an
    // ItemImage.
    void write(const Call& call, std::size_t pitch, const std::vector<PlannedItem>& items) const;

    kernels::TensorOutput output_for(Type items) const;

private:
    TensorShape shape_;
    TensorOptions options_;
    ItemGeometry geometry_;
};

}  // namespace cuimg
