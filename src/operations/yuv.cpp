#include "src/operations/yuv.hpp"

#include "src/base/fail.hpp"

namespace cuimg {
namespace {

// Y is the weighted sum of the colours. U and V are B - Y and R - Y, scaled to reach as far as Y does.
struct Standard {
    GrayWeights weights;
    double luma_span;  // Both are shares of 255.
    double chroma_span;
    double black;

    explicit Standard(YuvEncoding encoding)
        : weights(encoding.matrix == YuvMatrix::bt601 ? gray_bt601 : gray_bt709),
          luma_span(encoding.range == YuvRange::full ? 1 : 219.0 / 255),
          chroma_span(encoding.range == YuvRange::full ? 1 : 224.0 / 255),
          black(encoding.range == YuvRange::full ? 0 : 16) {}

    double u_per_difference() const { return chroma_span / (2 * (1 - weights.blue)); }
    double v_per_difference() const { return chroma_span / (2 * (1 - weights.red)); }
};

constexpr double neutral = 128;

kernels::Pixel<float, 3> in_order(ChannelOrder order, double red, double green, double blue) {
    const bool rgb = order == ChannelOrder::rgb;
    return {static_cast<float>(rgb ? red : blue), static_cast<float>(green),
            static_cast<float>(rgb ? blue : red)};
}

}  // namespace

void check_encoding(const char* operation, YuvEncoding encoding) {
    check_enum(operation, "matrix", encoding.matrix, YuvMatrix::bt709);
    check_enum(operation, "range", encoding.range, YuvRange::full);
}

void check_chroma_size(const char* operation, const In& luma, const In& chroma) {
    const Size wanted = chroma_size(luma.view.size());
    if (chroma.view.size() == wanted) return;
    fail(ErrorCode::size_mismatch, operation, chroma.name, " is ", chroma.view.size(), "; where ", luma.name,
         " is ", luma.view.size(), " it must be ", wanted);
}

kernels::FromYuv from_yuv(YuvEncoding encoding, ChannelOrder order) {
    const Standard standard(encoding);
    const GrayWeights& weights = standard.weights;
    const double blue_from_u = 1 / standard.u_per_difference();
    const double red_from_v = 1 / standard.v_per_difference();
    const double green_from_u = -blue_from_u * weights.blue / weights.green;
    const double green_from_v = -red_from_v * weights.red / weights.green;
    const auto offset = [&](double from_chroma) {
        return -standard.black / standard.luma_span - neutral * from_chroma;
    };
    return {static_cast<float>(1 / standard.luma_span), in_order(order, 0, green_from_u, blue_from_u),
            in_order(order, red_from_v, green_from_v, 0),
            in_order(order, offset(red_from_v), offset(green_from_u + green_from_v), offset(blue_from_u))};
}

kernels::ToYuv to_yuv(YuvEncoding encoding, ChannelOrder order) {
    const Standard standard(encoding);
    const auto row = [&](double scale, double red, double green, double blue, double offset) {
        return kernels::ToYuv::Row{in_order(order, scale * red, scale * green, scale * blue),
                                   static_cast<float>(offset)};
    };
    const auto [red, green, blue] = standard.weights;
    return {row(standard.luma_span, red, green, blue, standard.black),
            row(standard.u_per_difference() / 4, -red, -green, 1 - blue, neutral),
            row(standard.v_per_difference() / 4, 1 - red, -green, -blue, neutral)};
}

}  // namespace cuimg
