#include "src/operations/yuv_encoding.hpp"

#include <array>

#include "src/base/fail.hpp"

namespace cuimg {
namespace {

// Y is the weighted sum of the colours. U and V are B - Y and R - Y, scaled to reach as far as Y does.
struct Standard {
    GrayWeights weights;
    double luma_span;  // Both are shares of the colour's white.
    double chroma_span;
    double black;
    double neutral;

    Standard(YuvEncoding encoding, YuvDepths depths) {
        constexpr std::array<GrayWeights, 3> of_matrices{gray_bt601, gray_bt709, {0.2627, 0.678, 0.0593}};
        const bool is_full = encoding.range == YuvRange::full;
        const double per_byte_level = 1 << (depths.yuv - 8);
        const double highest = (1 << depths.yuv) - 1;
        const double white = (1 << depths.color) - 1;
        weights = of_matrices[static_cast<std::size_t>(encoding.matrix)];
        luma_span = (is_full ? highest : 219 * per_byte_level) / white;
        chroma_span = (is_full ? highest : 224 * per_byte_level) / white;
        black = is_full ? 0 : 16 * per_byte_level;
        neutral = 128 * per_byte_level;
    }

    double u_per_difference() const { return chroma_span / (2 * (1 - weights.blue)); }
    double v_per_difference() const { return chroma_span / (2 * (1 - weights.red)); }
};

kernels::Pixel<float, 3> in_order(ChannelOrder order, double red, double green, double blue) {
    const bool rgb = order == ChannelOrder::rgb;
    return {static_cast<float>(rgb ? red : blue), static_cast<float>(green),
            static_cast<float>(rgb ? blue : red)};
}

}  // namespace

void check_encoding(const char* operation, YuvEncoding encoding) {
    check_enum(operation, "matrix", encoding.matrix, YuvMatrix::bt2020);
    check_enum(operation, "range", encoding.range, YuvRange::full);
}

void check_chroma_size(const char* operation, const In& luma, const In& chroma) {
    const Size wanted = chroma_size(luma.view.size());
    if (chroma.view.size() == wanted) return;
    fail(ErrorCode::size_mismatch, operation, chroma.name, " is ", chroma.view.size(), "; where ", luma.name,
         " is ", luma.view.size(), " it must be ", wanted);
}

kernels::FromYuv decoding_weights(YuvEncoding encoding, ChannelOrder order, YuvDepths depths) {
    const Standard standard(encoding, depths);
    const GrayWeights& weights = standard.weights;
    const double blue_from_u = 1 / standard.u_per_difference();
    const double red_from_v = 1 / standard.v_per_difference();
    const double green_from_u = -blue_from_u * weights.blue / weights.green;
    const double green_from_v = -red_from_v * weights.red / weights.green;
    const auto offset = [&](double from_chroma) {
        return -standard.black / standard.luma_span - standard.neutral * from_chroma;
    };
    return {static_cast<float>(1 / standard.luma_span), in_order(order, 0, green_from_u, blue_from_u),
            in_order(order, red_from_v, green_from_v, 0),
            in_order(order, offset(red_from_v), offset(green_from_u + green_from_v), offset(blue_from_u))};
}

kernels::ToYuv encoding_weights(YuvEncoding encoding, ChannelOrder order) {
    const Standard standard(encoding, {});
    const auto row = [&](double scale, double red, double green, double blue, double offset) {
        return kernels::ColorRow{in_order(order, scale * red, scale * green, scale * blue),
                                 static_cast<float>(offset)};
    };
    const auto [red, green, blue] = standard.weights;
    return {row(standard.luma_span, red, green, blue, standard.black),
            row(standard.u_per_difference() / 4, -red, -green, 1 - blue, standard.neutral),
            row(standard.v_per_difference() / 4, 1 - red, -green, -blue, standard.neutral)};
}

}  // namespace cuimg
