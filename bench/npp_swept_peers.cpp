// NPP's function for a case of the sweep. There are too many to name, so each is looked up by NPP's own
// naming scheme, and an operation says only in which order its arguments come.
#include <dlfcn.h>

#include <array>
#include <map>
#include <memory>

#include "bench/npp_peers.hpp"

namespace cuimg::bench {
namespace {

// One function, and the frame to call it on.
struct Target {
    void* function;
    bool is_scaled;
    const Frame& frame;
    const NppStreamContext& context;
    const void* weights;  // On the GPU, for a filter.

    template <class... Arguments>
    void call(Arguments... arguments) const {
        if (is_scaled) return invoke(arguments..., 0, context);
        invoke(arguments..., context);
    }

    template <class... Arguments>
    void invoke(Arguments... arguments) const {
        check(reinterpret_cast<NppStatus (*)(Arguments...)>(function)(arguments...));
    }

    const void* src(int index = 0) const { return frame.in.at(index).data(); }
    int step(int index = 0) const { return static_cast<int>(frame.in.at(index).pitch()); }
    void* dst() const { return frame.out.data(); }
    int dst_step() const { return static_cast<int>(frame.out.pitch()); }
    ConstImageView first() const { return frame.in.empty() ? frame.out : frame.in[0]; }
    NppiSize size() const { return {first().width(), first().height()}; }

    // `use` gets the constant by value for one channel, and otherwise an array.
    template <class Use>
    void with_constant(Use use) const {
        const auto as = [&](auto sample) {
            const std::array all{sample, sample, sample, sample};
            first().format().channels == 1 ? use(sample) : use(all.data());
        };
        switch (first().format().type) {
            case Type::u8: return as(Npp8u{swept_constant});
            case Type::u16: return as(Npp16u{swept_constant});
            case Type::s16: return as(Npp16s{swept_constant});
            case Type::s32: return as(Npp32s{swept_constant});
            default: return as(Npp32f{swept_constant});
        }
    }
};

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
    filtering(t, t.weights, NppiSize{Side, Side}, NppiPoint{Side / 2, Side / 2});
}

template <NppiInterpolationMode Mode>
void resizing(const Target& t) {
    const NppiSize to{t.frame.out.width(), t.frame.out.height()};
    t.call(t.src(), t.step(), t.size(), NppiRect{0, 0, t.size().width, t.size().height}, t.dst(),
           t.dst_step(), to, NppiRect{0, 0, to.width, to.height}, Mode);
}

struct Family {
    // To try in turn. T and U are the types of the input and the output, and N is the number of channels.
    std::vector<std::string> names;
    void (*call)(const Target&);
};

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
    {"reverse_channels", plain("SwapChannels", reversal)},
    {"take_channel", {{"Copy_T_CNC1R"}, unary}},
    {"split", {{"Copy_T_CNPNR"}, splitting}},
    {"merge", {{"Copy_T_PNCNR"}, merging}},
    {"convert", {{"Convert_TU_CNR"}, conversion}},
    {"sobel", plain("FilterSobelVertBorder", fixed)},
    {"laplacian", plain("FilterLaplaceBorder", fixed<NPP_MASK_SIZE_3_X_3>)},
    {"gaussian3", plain("FilterGaussBorder", fixed<NPP_MASK_SIZE_3_X_3>)},
    {"gaussian5", plain("FilterGaussBorder", fixed<NPP_MASK_SIZE_5_X_5>)},
    {"gaussian7", plain("FilterGaussBorder", fixed<NPP_MASK_SIZE_7_X_7>)},
    {"box3", plain("FilterBoxBorder", windowed<3>)},
    {"box5", plain("FilterBoxBorder", windowed<5>)},
    {"box7", plain("FilterBoxBorder", windowed<7>)},
    {"filter3", {{"FilterBorder32f_T_CNR", "FilterBorder_32f_CNR"}, matrix<3>}},
    {"filter5", {{"FilterBorder32f_T_CNR", "FilterBorder_32f_CNR"}, matrix<5>}},
    {"filter7", {{"FilterBorder32f_T_CNR", "FilterBorder_32f_CNR"}, matrix<7>}},
    {"erode3", plain("Erode3x3Border", fixed)},
    {"erode5", plain("FilterMinBorder", windowed<5>)},
    {"erode7", plain("FilterMinBorder", windowed<7>)},
    {"nearest", plain("Resize", resizing<NPPI_INTER_NN>)},
    {"bilinear", plain("Resize", resizing<NPPI_INTER_LINEAR>)},
    {"area", plain("Resize", resizing<NPPI_INTER_SUPER>)},
};

std::string npp_name(Type type) {
    const std::string name = to_string(type);
    return name.substr(1) + name[0];
}

// Empty if the pattern is for another format.
std::string spelled(const std::string& pattern, Type input, Type output, int channels) {
    std::string name = pattern;
    const auto replace = [&](const std::string& from, const std::string& to) {
        const std::size_t at = name.find(from);
        if (at != std::string::npos) name.replace(at, from.size(), to);
    };
    replace("_TU_", "_" + npp_name(input) + (output == input ? "" : npp_name(output)) + "_");
    replace("_T_", "_" + npp_name(input) + "_");
    replace("CN", "C" + std::to_string(channels));
    replace("PN", "P" + std::to_string(channels));
    const bool fits = name.find("_" + npp_name(input)) != std::string::npos &&
                      name.find("C" + std::to_string(channels)) != std::string::npos;
    return fits ? "nppi" + name + "_Ctx" : "";
}

// NPP refuses some unaligned views.
bool takes(const Call& peer, const Frame& frame) try {
    peer(frame);
    return true;
} catch (const std::runtime_error&) {
    return false;
}

}  // namespace

Call npp_swept_peer(const std::string& name, const Frame& model, const NppStreamContext& context) {
    std::string operation = name.substr(0, name.rfind(':'));
    operation = operation.substr(operation.rfind(':') + 1);
    const auto found = families.find(operation.substr(0, operation.find("_to_")));
    if (found == families.end()) return {};
    const Format output = model.out.format();
    const Format input = model.in.empty() ? output : model.in[0].format();
    if (operation == "fill" && output.type == Type::f16) return {};  // Its constant has no plain type.

    for (const std::string& pattern : found->second.names) {
        const std::string symbol =
            spelled(pattern, input.type, output.type, std::max(input.channels, output.channels));
        void* function = dlsym(RTLD_DEFAULT, symbol.c_str());
        if (function == nullptr) continue;
        static const auto weights = [] {
            auto image = std::make_shared<Image>(Size{49, 1}, Format{Type::f32, 1}, Memory::device);
            fill(*image, 0.02);
            StreamRef().synchronize();
            return image;
        }();
        const bool is_scaled = symbol.find("Sfs") != std::string::npos;
        Call peer = [=, call = found->second.call](const Frame& frame) {
            call({function, is_scaled, frame, context, weights->data()});
        };
        return takes(peer, model) ? peer : Call();
    }
    return {};
}

}  // namespace cuimg::bench
