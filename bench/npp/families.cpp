#include "bench/npp/families.hpp"

#include <map>

#include "bench/cases/video_cases.hpp"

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

// NPP subtracts its first image from its second, and divides likewise.
void reversed(const Target& t) {
    t.call(t.src(1), t.step(1), t.src(0), t.step(0), t.dst(), t.dst_step(), t.size());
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

template <int Mode>
void turning(const Target& t) {
    const NppiRect all = all_of(t.first());
    const auto matrix = catalogue::slight_turn(t.first().size());
    t.call(t.src(), t.size(), t.step(), all, t.dst(), t.dst_step(), all, matrix.rows, Mode);
}

void foreshortening(const Target& t) {
    const NppiRect all = all_of(t.first());
    const auto matrix = catalogue::keystone(t.first().size());
    t.call(t.src(), t.size(), t.step(), all, t.dst(), t.dst_step(), all, matrix.rows, NPPI_INTER_LINEAR);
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

void gaussian(const Target& t) {
    const std::map<int, NppiMaskSize> sizes{{3, NPP_MASK_SIZE_3_X_3},
                                            {5, NPP_MASK_SIZE_5_X_5},
                                            {7, NPP_MASK_SIZE_7_X_7},
                                            {15, NPP_MASK_SIZE_15_X_15}};
    filtering(t, sizes.at(t.side));
}

void windowed(const Target& t) {
    filtering(t, NppiSize{t.side, t.side}, NppiPoint{t.side / 2, t.side / 2});
}

void matrix(const Target& t) {
    filtering(t, t.room.weights(Weights::matrix, t.side), NppiSize{t.side, t.side},
              NppiPoint{t.side / 2, t.side / 2});
}

void masked_window(const Target& t) {
    filtering(t, t.room.full_mask(), NppiSize{t.side, t.side}, NppiPoint{t.side / 2, t.side / 2});
}

void elliptic_window(const Target& t) {
    filtering(t, t.room.ellipse_mask(t.side), NppiSize{t.side, t.side}, NppiPoint{t.side / 2, t.side / 2});
}

// For any format but u8c1, the buffer is that of the widest pixels.
void median_window(const Target& t) {
    const NppiSize window{t.side, t.side};
    Npp32u bytes = 0;
    const auto size_of_buffer = t.first().format() == u8c1 ? nppiFilterMedianBorderGetBufferSize_8u_C1R_Ctx
                                                           : nppiFilterMedianBorderGetBufferSize_32f_C4R_Ctx;
    check(size_of_buffer(t.size(), window, &bytes, NPP_BORDER_REPLICATE, t.context));
    // Past 5x5, NPP 13.0 asks for too little: it writes a copy of the window for each pixel.
    const std::size_t windows = t.side > 5 ? t.first().row_bytes() * t.first().height() * t.side * t.side : 0;
    filtering(t, window, NppiPoint{t.side / 2, t.side / 2},
              t.room.scratch(std::max<std::size_t>(bytes, windows)));
}

// NPP's median without a border, on a padded copy of a u8c1 image.
void median_of_padded(const Target& t) {
    const int reach = t.side / 2;
    const NppiSize window{t.side, t.side};
    const NppiSize padded{t.size().width + 2 * reach, t.size().height + 2 * reach};
    const int step = (padded.width + 511) / 512 * 512;
    const std::size_t padded_bytes = static_cast<std::size_t>(step) * padded.height;
    Npp32u bytes = 0;
    check(nppiFilterMedianGetBufferSize_8u_C1R_Ctx(t.size(), window, &bytes, t.context));
    auto* const copy = static_cast<Npp8u*>(t.room.scratch(padded_bytes + bytes));
    check(nppiCopyReplicateBorder_8u_C1R_Ctx(t.first().row<Npp8u>(0), t.step(), t.size(), copy, step, padded,
                                             reach, reach, t.context));
    t.call(copy + std::ptrdiff_t{reach} * (step + 1), step, t.dst(), t.dst_step(), t.size(), window,
           NppiPoint{reach, reach}, copy + padded_bytes);
}

// NPP's one separable filter in a single call has the same weights along both axes, as the benchmark's have.
template <Weights Kind>
void separable(const Target& t) {
    filtering(t, t.side, t.room.weights(Kind, t.side));
}

// The targets of a pass along the rows, and of one down the columns of its result.
template <class Passes>
void in_two_passes(const Target& t, Passes passes) {
    const ImageView out = t.frame.out;
    const std::size_t pitch = (out.row_bytes() + 511) / 512 * 512;
    const ImageView between(t.room.scratch(pitch * out.height()), out.size(), pitch, out.format(),
                            Memory::device);
    const Frame first{t.frame.in, between, t.frame.stream};
    const Frame second{{between}, out, t.frame.stream};
    passes(Target{t.function, nullptr, false, t.side, first, t.context, t.room},
           Target{t.second_function, nullptr, false, t.side, second, t.context, t.room});
}

void row_then_column(const Target& t) {
    in_two_passes(t, [&](const Target& rows, const Target& columns) {
        filtering(rows, NppiSize{t.side, 1}, NppiPoint{t.side / 2, 0});
        filtering(columns, NppiSize{1, t.side}, NppiPoint{0, t.side / 2});
    });
}

template <Weights Kind>
void weighted_row_then_column(const Target& t) {
    in_two_passes(t, [&](const Target& rows, const Target& columns) {
        for (const Target& pass : {rows, columns})
            filtering(pass, t.room.weights(Kind, t.side), t.side, t.side / 2);
    });
}

void box_by_integral(const Target& t) {
    int bytes = 0;
    check(nppiFilterBoxBorderAdvancedGetDeviceBufferSize(t.size(), t.first().format().channels, &bytes));
    t.call(t.src(), t.step(), t.size(), NppiPoint{}, t.dst(), t.dst_step(), t.size(),
           NppiSize{t.side, t.side}, NppiPoint{t.side / 2, t.side / 2}, NPP_BORDER_REPLICATE,
           t.room.scratch(bytes));
}

template <NppiInterpolationMode Mode>
void resizing(const Target& t) {
    t.call(t.src(), t.step(), t.size(), all_of(t.first()), t.dst(), t.dst_step(), size_of(t.frame.out),
           all_of(t.frame.out), Mode);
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

// A bin for each value, as cuimg has.
void binning(const Target& t) {
    const int bins = t.first().format().type == Type::u8 ? 256 : Room::most_bins;
    const auto each = [](int value) { return std::array{value, value, value, value}; };
    std::size_t bytes = 0;  // This format asks for the most.
    check(nppiHistogramEvenGetBufferSize_16u_C4R_Ctx(t.size(), each(bins + 1).data(), &bytes, t.context));
    void* const scratch = t.room.scratch(bytes);
    if (t.first().format().channels == 1)
        return t.call(t.src(), t.step(), t.size(), t.result(), bins + 1, 0, bins, scratch);
    const std::array counts{t.result(0), t.result(1), t.result(2), t.result(3)};
    t.call(t.src(), t.step(), t.size(), counts.data(), each(bins + 1).data(), each(0).data(),
           each(bins).data(), scratch);
}

// The first of a measurement's results, from this row of the room's.
double result_as(const Target& t, int row, Type type) {
    const Image first =
        download({t.result(row), {1, 1}, sample_bytes(type), {type, 1}, Memory::device}, t.frame.stream);
    return sum(first).values[0];
}

double first_double(const Target& t) {
    return *download(t.room.results(), t.frame.stream).row<double>(0);
}

double first_maximum(const Target& t) {
    return result_as(t, 1, t.first().format().type);
}

double first_count(const Target& t) {
    return result_as(t, 0, Type::s32);
}

double other_pixels(const Target& t) {
    return static_cast<double>(t.size().width) * t.size().height - first_count(t);
}

Family measurement(const std::string& name, void (*call)(const Target&),
                   double (*first_number)(const Target&)) {
    return {{name}, call, "", Launching::in_a_graph, first_number};
}

// Where a derivative is negative, NPP's unsigned result is 0, and cuimg's is the absolute value.
void clipped_sobel(const Frame& f) {
    filter(f.in[0], f.out, 3, {-1, 0, 1, -2, 0, 2, -1, 0, 1}, Border::replicate, f.stream);
}

void negated_laplacian(const Frame& f) {
    filter(f.in[0], f.out, 3, {-1, -1, -1, -1, 8, -1, -1, -1, -1}, Border::replicate, f.stream);
}

Family defined_as(const Call& definition, Family family) {
    family.definition = definition;
    return family;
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
    {"subtract", arithmetic("Sub", reversed)},
    {"multiply", arithmetic("Mul", binary)},
    {"divide", arithmetic("Div", reversed)},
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
    {"sobel", defined_as(clipped_sobel, plain("FilterSobelVertBorder", fixed))},
    {"scharr", {{"FilterScharrVertBorder_TU_C1R"}, fixed}},
    {"laplacian", defined_as(negated_laplacian, plain("FilterLaplaceBorder", fixed<NPP_MASK_SIZE_3_X_3>))},
    {"filter", {{"FilterBorder32f_T_CNR", "FilterBorder_32f_CNR"}, matrix}},
    {"ellipse", plain("ErodeBorder", elliptic_window)},
    {"nearest", plain("Resize", resizing<NPPI_INTER_NN>)},
    {"bilinear", plain("Resize", resizing<NPPI_INTER_LINEAR>)},
    {"cubic", plain("Resize", resizing<NPPI_INTER_CUBIC>)},
    {"area", plain("Resize", resizing<NPPI_INTER_SUPER>)},
    {"flip", plain("Mirror", unary<NPP_VERTICAL_AXIS>)},
    {"transpose", plain("Transpose", unary)},
    {"warp_nearest", plain("WarpAffine", turning<NPPI_INTER_NN>)},
    {"warp_bilinear", plain("WarpAffine", turning<NPPI_INTER_LINEAR>)},
    {"warp_cubic", plain("WarpAffine", turning<NPPI_INTER_CUBIC>)},
    {"warp_perspective", plain("WarpPerspective", foreshortening)},
    {"sum", measurement("Sum_T_CNR", totals<0>, first_double)},
    {"mean_and_deviation", measurement("Mean_StdDev_T_C1R", totals<0, 1>, first_double)},
    {"min_max", measurement("MinMax_T_CNR", extremes, first_maximum)},
    {"count_nonzero", measurement("CountInRange_T_C1R", counting_zeros, other_pixels)},
    {"histogram", measurement("HistogramEven_T_CNR", binning, first_count)},
};

constexpr const char* two_passes = ", rows and then columns";

template <Weights Kind>
std::vector<Family> with_weights() {
    return {plain("FilterGaussAdvancedBorder", separable<Kind>),
            {{"FilterRowBorder32f_T_CNR", "FilterRowBorder_32f_CNR"},
             weighted_row_then_column<Kind>,
             two_passes}};
}

std::vector<Family> gaussians(int side) {
    std::vector<Family> all = with_weights<Weights::gaussian>();
    if (side <= 15) all.push_back(plain("FilterGaussBorder", gaussian));
    return all;
}

std::vector<Family> boxes() {
    std::vector<Family> all = with_weights<Weights::box>();
    all.push_back(plain("FilterBoxBorder", windowed));
    all.push_back({{"FilterBoxBorder_T_CNR"}, row_then_column, two_passes});
    all.push_back({{"FilterBoxBorderAdvanced_T_CNR"}, box_by_integral, "", Launching::on_a_plain_stream});
    return all;
}

std::vector<Family> morphologies(const std::string& name, const std::string& extreme, int side) {
    std::vector<Family> all{plain("Filter" + extreme + "Border", windowed),
                            {{"Filter" + extreme + "Border_T_CNR"}, row_then_column, two_passes}};
    if (side <= max_window) all.push_back(plain(name + "Border", masked_window));  // It visits every tap.
    if (side == 3) all.push_back(plain(name + "3x3Border", fixed));
    return all;
}

}  // namespace

std::vector<Family> families_of(const std::string& operation, int side) {
    if (operation == "gaussian") return gaussians(side);
    if (operation == "box") return boxes();
    if (operation == "separable") return with_weights<Weights::line>();
    if (operation == "median") {
        return {
            plain("FilterMedianBorder", median_window),
            {{"FilterMedian_8u_C1R"}, median_of_padded, ", on a padded copy", Launching::on_a_plain_stream}};
    }
    if (operation == "erode") return morphologies("Erode", "Min", side);
    if (operation == "dilate") return morphologies("Dilate", "Max", side);
    if (operation == "sobel" && side == 5)
        return {{{"FilterSobelVertMaskBorder_T_C1R", "FilterSobelVertBorder_8u16s_C1R"},
                 fixed<NPP_MASK_SIZE_5_X_5>}};
    if (operation == "sobel" && side == 7) return {};
    const auto found = families.find(operation);
    if (found == families.end()) return {};
    return {found->second};
}

}  // namespace cuimg::bench
