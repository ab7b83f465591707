#include "bench/npp_families.hpp"

#include <map>

#include "bench/video_cases.hpp"

namespace cuimg::bench {
namespace {

template <auto... Last>
void unary(const Target& t) {
    t.call(t.src(), t.step(), t.dst(), t.dst_step(), t.size(), Last...);
}

template <auto... Last>
void binary(const Target& t) {
    t.call(t.src(0), t.step(0), t.src(1), t.step(1), t.dst(), t.dst_step(), t.size(), Last...);
}

template <auto... Last>
void constant_first(const Target& t) {
    t.with_constant([&](auto constant) {
        t.call(t.src(), t.step(), constant, t.dst(), t.dst_step(), t.size(), Last...);
    });
}

void constant_last(const Target& t) {
    t.with_constant(
        [&](auto constant) { t.call(t.src(), t.step(), t.dst(), t.dst_step(), t.size(), constant); });
}

void set(const Target& t) {
    t.with_constant([&](auto constant) { t.call(constant, t.dst(), t.dst_step(), t.size()); });
}

void weighted(const Target& t) {
    t.call(t.src(), t.step(), t.dst(), t.dst_step(), t.size(), 0.1F);
}

void conversion(const Target& t) {
    t.first().format().type == Type::f32 ? unary<NPP_RND_NEAR>(t) : unary(t);
}

void reversal(const Target& t) {
    constexpr std::array order{3, 2, 1, 0};
    t.call(t.src(), t.step(), t.dst(), t.dst_step(), t.size(), order.end() - t.first().format().channels);
}

void splitting(const Target& t) {
    std::array<void*, max_channels> planes{};
    for (int c = 0; c < t.first().format().channels; ++c)
        planes.at(c) = t.frame.out.row<char>(c * t.first().height());
    t.call(t.src(), t.step(), planes.data(), t.dst_step(), t.size());
}

void merging(const Target& t) {
    std::array<const void*, max_channels> planes{};
    for (int c = 0; c < t.frame.out.format().channels; ++c) planes.at(c) = t.src(c);
    t.call(planes.data(), t.step(), t.dst(), t.dst_step(), t.size());
}

template <class... Middle>
void filtering(const Target& t, Middle... middle) {
    t.call(t.src(), t.step(), t.size(), NppiPoint{}, t.dst(), t.dst_step(), t.size(), middle...,
           NPP_BORDER_REPLICATE);
}

template <NppiMaskSize... MaskSize>
void fixed(const Target& t) {
    filtering(t, MaskSize...);
}

template <int Side>
void windowed(const Target& t) {
    filtering(t, NppiSize{Side, Side}, NppiPoint{Side / 2, Side / 2});
}

template <int Side>
void matrix(const Target& t) {
    filtering(t, t.room.weights.data(), NppiSize{Side, Side}, NppiPoint{Side / 2, Side / 2});
}

template <NppiInterpolationMode Mode>
void resizing(const Target& t) {
    const NppiSize to{t.frame.out.width(), t.frame.out.height()};
    t.call(t.src(), t.step(), t.size(), NppiRect{0, 0, t.size().width, t.size().height}, t.dst(),
           t.dst_step(), to, NppiRect{0, 0, to.width, to.height}, Mode);
}

void decoding(const Target& t) {
    const std::array planes{t.src(0), t.src(1)};
    t.call(planes.data(), t.step(), t.dst(), t.dst_step(), t.size());
}

void encoding(const Target& t) {
    constexpr std::array bt601{0.299F, 0.587F, 0.114F, 0.F,        -0.168736F, -0.331264F,
                               0.5F,   128.F,  0.5F,   -0.418688F, -0.081312F, 128.F};
    const std::array planes{t.dst(), nv12_in(t.frame.out, t.first().size()).chroma.data()};
    const std::array steps{t.dst_step(), t.dst_step()};
    t.call(t.src(), t.step(), planes.data(), steps.data(), t.size(), bt601.data());
}

template <int... Results>
void totals(const Target& t) {
    t.call(t.src(), t.step(), t.size(), t.scratch(), t.result(Results)...);
}

void extremes(const Target& t) {
    t.call(t.src(), t.step(), t.size(), t.result(0), t.result(1), t.scratch());
}

// The other pixels are the answer.
void counting_zeros(const Target& t) {
    const auto count = [&](auto zero) {
        t.call(t.src(), t.step(), t.size(), t.result(), zero, zero, t.scratch());
    };
    t.first().format().type == Type::u8 ? count(Npp8u{}) : count(Npp32f{});
}

void binning(const Target& t) {
    constexpr int bins = 256;
    if (t.first().format().channels == 1)
        return t.call(t.src(), t.step(), t.size(), t.result(), bins + 1, 0, bins, t.scratch());
    const auto each = [](int value) { return std::array{value, value, value, value}; };
    const std::array counts{t.result(0), t.result(1), t.result(2), t.result(3)};
    t.call(t.src(), t.step(), t.size(), counts.data(), each(bins + 1).data(), each(0).data(),
           each(bins).data(), t.scratch());
}

// NPP's one separable filter in a single pass has the same weights along both axes, as the sweep's has.
template <int Side>
void separable(const Target& t) {
    filtering(t, Side, t.room.weights.data());
}

Family arithmetic(const std::string& name, void (*call)(const Target&)) {
    return {{name + "_T_CNRSfs", name + "_T_CNR"}, call};
}
Family plain(const std::string& name, void (*call)(const Target&)) {
    return {{name + "_T_CNR"}, call};
}
Family summing(const std::string& name, void (*call)(const Target&)) {
    return {{name + "_TU_CNIR"}, call};
}

const std::map<std::string, Family> families{
    {"add", arithmetic("Add", binary)},
    {"subtract", arithmetic("Sub", binary)},
    {"multiply", arithmetic("Mul", binary)},
    {"divide", arithmetic("Div", binary)},
    {"add_constant", arithmetic("AddC", constant_first)},
    {"subtract_constant", arithmetic("SubC", constant_first)},
    {"multiply_constant", arithmetic("MulC", constant_first)},
    {"divide_constant", arithmetic("DivC", constant_first)},
    {"multiply_scaled", plain("MulScale", binary)},
    {"multiply_scaled_constant", plain("MulCScale", constant_first)},
    {"absdiff", plain("AbsDiff", binary)},
    {"absdiff_constant", plain("AbsDiffC", constant_last)},
    {"bitwise_and", plain("And", binary)},
    {"bitwise_or", plain("Or", binary)},
    {"bitwise_xor", plain("Xor", binary)},
    {"bitwise_and_constant", plain("AndC", constant_first)},
    {"bitwise_or_constant", plain("OrC", constant_first)},
    {"bitwise_xor_constant", plain("XorC", constant_first)},
    {"bitwise_not", plain("Not", unary)},
    {"abs", plain("Abs", unary)},
    {"square", arithmetic("Sqr", unary)},
    {"sqrt", arithmetic("Sqrt", unary)},
    {"log", arithmetic("Ln", unary)},
    {"exp", arithmetic("Exp", unary)},
    {"accumulate_weighted", summing("AddWeighted", weighted)},
    {"accumulate_square", summing("AddSquare", unary)},
    {"accumulate_product", summing("AddProduct", binary)},
    {"copy", plain("Copy", unary)},
    {"fill", plain("Set", set)},
    {"threshold", plain("Threshold_GT", constant_last)},
    // With more channels, NPP's comparison gives one result for the pixel.
    {"compare", {{"Compare_T_C1R"}, binary<NPP_CMP_LESS>}},
    {"compare_constant", {{"CompareC_T_C1R"}, constant_first<NPP_CMP_LESS>}},
    {"to_gray", {{"RGBToGray_T_CNC1R", "RGBToGray_T_ACNC1R"}, unary}},
    {"to_hsv", {{"RGBToHSV_T_CNR", "RGBToHSV_T_ACNR"}, unary}},
    {"from_hsv", {{"HSVToRGB_T_CNR", "HSVToRGB_T_ACNR"}, unary}},
    {"from_nv12", {{"NV12ToRGB_T_P2C3R"}, decoding}},
    {"to_nv12", {{"RGBToNV12_T_ColorTwist32f_C3P2R"}, encoding}},
    {"reverse_channels", plain("SwapChannels", reversal)},
    {"take_channel", {{"Copy_T_CNC1R"}, unary}},
    {"split", {{"Copy_T_CNPNR"}, splitting}},
    {"merge", {{"Copy_T_PNCNR"}, merging}},
    {"convert", {{"Convert_TU_CNR"}, conversion}},
    {"sobel", plain("FilterSobelVertBorder", fixed)},
    {"sobel5",
     {{"FilterSobelVertMaskBorder_T_C1R", "FilterSobelVertBorder_8u16s_C1R"}, fixed<NPP_MASK_SIZE_5_X_5>}},
    {"scharr", {{"FilterScharrVertBorder_TU_C1R"}, fixed}},
    {"laplacian", plain("FilterLaplaceBorder", fixed<NPP_MASK_SIZE_3_X_3>)},
    {"gaussian3", plain("FilterGaussBorder", fixed<NPP_MASK_SIZE_3_X_3>)},
    {"gaussian5", plain("FilterGaussBorder", fixed<NPP_MASK_SIZE_5_X_5>)},
    {"gaussian7", plain("FilterGaussBorder", fixed<NPP_MASK_SIZE_7_X_7>)},
    {"box3", plain("FilterBoxBorder", windowed<3>)},
    {"box5", plain("FilterBoxBorder", windowed<5>)},
    {"box7", plain("FilterBoxBorder", windowed<7>)},
    {"separable3", plain("FilterGaussAdvancedBorder", separable<3>)},
    {"separable5", plain("FilterGaussAdvancedBorder", separable<5>)},
    {"separable7", plain("FilterGaussAdvancedBorder", separable<7>)},
    {"filter3", {{"FilterBorder32f_T_CNR", "FilterBorder_32f_CNR"}, matrix<3>}},
    {"filter5", {{"FilterBorder32f_T_CNR", "FilterBorder_32f_CNR"}, matrix<5>}},
    {"filter7", {{"FilterBorder32f_T_CNR", "FilterBorder_32f_CNR"}, matrix<7>}},
    {"erode3", plain("Erode3x3Border", fixed)},
    {"erode5", plain("FilterMinBorder", windowed<5>)},
    {"erode7", plain("FilterMinBorder", windowed<7>)},
    {"dilate3", plain("Dilate3x3Border", fixed)},
    {"dilate5", plain("FilterMaxBorder", windowed<5>)},
    {"dilate7", plain("FilterMaxBorder", windowed<7>)},
    {"nearest", plain("Resize", resizing<NPPI_INTER_NN>)},
    {"bilinear", plain("Resize", resizing<NPPI_INTER_LINEAR>)},
    {"area", plain("Resize", resizing<NPPI_INTER_SUPER>)},
    {"sum", plain("Sum", totals<0>)},
    {"mean_and_deviation", {{"Mean_StdDev_T_C1R"}, totals<0, 1>}},
    {"min_max", plain("MinMax", extremes)},
    {"count_nonzero", {{"CountInRange_T_C1R"}, counting_zeros}},
    {"histogram", plain("HistogramEven", binning)},
};

}  // namespace

const Family* family_of(const std::string& operation) {
    const auto found = families.find(operation.substr(0, operation.find("_to_")));
    return found == families.end() ? nullptr : &found->second;
}

}  // namespace cuimg::bench
