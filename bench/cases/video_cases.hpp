// Making cases of NV12 frames and of tensors.
#pragma once

#include <optional>

#include "bench/cases/shaped_cases.hpp"

namespace cuimg::bench {

inline constexpr YuvEncoding video{YuvMatrix::bt601, YuvRange::full};

// Each frame's luma, and then its chroma.
std::vector<Shape> nv12_frames(Size size, int count);

// The output of converting_to_nv12 is one image, with the chroma below the luma.
Nv12View nv12_in(ImageView planes, Size frame);

Case converting_from_nv12(const std::string& name, Format color);
Case converting_to_nv12(const std::string& name, Format color);

// With a matrix, an item is also turned a little.
enum class ItemMapping { stretched, by_a_matrix };

struct TensorJob {
    std::optional<Format> source;  // Left out, it is NV12.
    Shrinking shrinking;
    Format format;
    TensorLayout layout;
    ItemMapping mapping = ItemMapping::stretched;
};

// One image into a normalised tensor.
Case making_tensor(const std::string& name, const TensorJob& job);

}  // namespace cuimg::bench
