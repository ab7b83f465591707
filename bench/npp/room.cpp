// What NPP wants on the GPU besides the images.
#include "bench/npp/families.hpp"

namespace cuimg::bench {
namespace {

Image on_host(Weights kind, int side) {
    Image weights({kind == Weights::matrix ? side * side : side, 1}, f32c1, Memory::host);
    if (kind == Weights::gaussian) {
        // cuimg's own weights are its blur of a single 1.
        Image impulse(weights.size(), f32c1, Memory::host);
        fill(impulse, 0);
        impulse.row<float>(0)[side / 2] = 1;
        gaussian_blur(impulse, weights, {side, 1}, Border::constant);
    } else if (kind == Weights::box) {
        fill(weights, 1.0 / side);
    } else {
        fill(weights,
             kind == Weights::line ? catalogue::default_line_weight : catalogue::default_matrix_weight);
    }
    return weights;
}

}  // namespace

const void* Room::weights(Weights kind, int side) {
    Image& known = weights_[{kind, side}];
    if (known.empty()) {
        known = upload(on_host(kind, side));
        StreamRef().synchronize();
    }
    return known.data();
}

const void* Room::full_mask() {
    if (mask_.empty()) {
        mask_ = Image({max_window * max_window, 1}, {Type::u8, 1}, Memory::device);
        fill(mask_, 1);
        StreamRef().synchronize();
    }
    return mask_.data();
}

const void* Room::ellipse_mask(int side) {
    if (ellipse_.width() != side * side) {
        const StructuringElement element = StructuringElement::ellipse(side);
        Image mask({side * side, 1}, u8c1, Memory::host);
        for (int i = 0; i < side * side; ++i) mask.row<Npp8u>(0)[i] = element.has(i % side, i / side) ? 1 : 0;
        ellipse_ = upload(mask);
        StreamRef().synchronize();
    }
    return ellipse_.data();
}

void* Room::scratch(std::size_t bytes) {
    constexpr int page_bytes = 1 << 20;
    const int pages = static_cast<int>(bytes / page_bytes) + 1;
    if (scratch_.height() < pages) scratch_ = Image({page_bytes, pages}, {Type::u8, 1}, Memory::device);
    return scratch_.data();
}

}  // namespace cuimg::bench
