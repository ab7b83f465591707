// The catalogue's pointwise operations.
#include <algorithm>
#include <random>

#include "tests/catalogue/options.hpp"

namespace cuimg::catalogue {
namespace {

const auto mask_only = [](const auto& a) { return masked<Options<Mask>>(a); };
const auto write = [](const auto& a) { return with_alpha<WriteOptions>(a); };
const auto gray = [](const auto& a) { return masked<GrayOptions>(a, a.gray); };
const auto arithmetic = [](const auto& a) { return with_alpha<ArithmeticOptions>(a, a.scale); };
const auto division = [](const auto& a) { return with_alpha<DivisionOptions>(a, a.scale, a.rounding); };

PerChannel<ConstImageView> all_planes(const CallArguments& a) {
    PerChannel<ConstImageView> planes{a.src};
    for (const ConstImageView& plane : a.inputs) planes.push_back(plane);
    return planes;
}

ColorMatrix color_matrix_of(const Parameters& p) {
    return {{{1.5, -p.weight, 0.1, 7}, {p.weight, 0.5, 0.25, -3}, {-0.2, 0.1, 1.1, 0}}};
}

ChannelTables three_tables_of(const Parameters& p) {
    return ChannelTables({p.table, {p.table.rbegin(), p.table.rend()}, p.table});
}

// It has fewer colours than a byte has values, so some pixels have none. Half of the palettes are short
// enough for the GPU to keep a colour in each lane.
Palette palette_of(const Parameters& p) {
    const std::size_t count = p.table[0] % 2 == 0 ? 31 : 254;
    std::vector<Scalar> colors;
    colors.reserve(count);
    for (std::size_t i = 0; i < count; ++i) colors.emplace_back(p.table[i], p.table[i + 1], p.table[i + 2]);
    return Palette(colors);
}

void with_hue_range(Sweep& s) {
    s.add().range = s.format.type == Type::u8 ? HueRange::full : HueRange::degrees;
}

void to_other_types(Sweep& s) {
    for (const Type type : {Type::u8, Type::u16, Type::s16, Type::s32, Type::f16, Type::f32}) {
        if (type != s.format.type) s.add("convert_to_" + to_string(type)).type = type;
    }
}

void with_random_table(Sweep& s) {
    std::vector<std::uint8_t>& table = s.add().table;
    table.resize(256);
    std::generate(table.begin(), table.end(), std::minstd_rand());
}

void with_usual_maps(Sweep& s) {
    ChannelMap& reversed = s.add("reverse_channels").map;
    for (int c = s.format.channels - 1; c >= 0; --c) reversed.push_back(c);
    s.add("take_channel").map = {0};
    s.add("to_four_channels").map = {0, 0, 0, ChannelSource::constant(1)};
}

// The sweep's format is the output's.
void from_planes(Sweep& s) {
    Variant& variant = s.add();
    variant.input = {s.format.type, 1};
    variant.further_inputs.assign(s.format.channels - 1, variant.input);
}

// A constant that an integer type cannot hold takes another functor.
void with_fraction(Sweep& s) {
    const std::string name = s.add().name;
    s.add(name.substr(0, name.rfind('_')) + "_fraction").constant = 0.7;
}

void transcendental(Sweep& s) {
    s.add().precision = Precision::transcendental;
}

}  // namespace

const std::vector<Operation>& pointwise_operations() {
    static const std::vector<Operation> rows{
        {"to_gray", Operands::current,
         [](Pipeline& p, const StepArguments& a) { p.to_gray(a.order, gray(a)); },
         [](const CallArguments& a) { to_gray(a.src, a.dst(), a.order, gray(a), a.stream); }},
        {"to_gray_planes", Operands::two_more,
         [](Pipeline& p, const StepArguments& a) { p.to_gray(a.inputs[0], a.inputs[1], gray(a)); },
         [](const CallArguments& a) {
             to_gray(a.src, a.inputs[0], a.inputs[1], a.dst(), gray(a), a.stream);
         }},
        {"to_hsv", Operands::current,
         [](Pipeline& p, const StepArguments& a) { p.to_hsv(a.order, a.range, write(a)); },
         [](const CallArguments& a) { to_hsv(a.src, a.dst(), a.order, a.range, write(a), a.stream); },
         with_hue_range},
        {"from_hsv", Operands::current,
         [](Pipeline& p, const StepArguments& a) { p.from_hsv(a.order, a.range, write(a)); },
         [](const CallArguments& a) { from_hsv(a.src, a.dst(), a.order, a.range, write(a), a.stream); },
         with_hue_range},
        {"to_lab", Operands::current,
         [](Pipeline& p, const StepArguments& a) { p.to_lab(a.order, write(a)); },
         [](const CallArguments& a) { to_lab(a.src, a.dst(), a.order, write(a), a.stream); }},
        {"from_lab", Operands::current,
         [](Pipeline& p, const StepArguments& a) { p.from_lab(a.order, write(a)); },
         [](const CallArguments& a) { from_lab(a.src, a.dst(), a.order, write(a), a.stream); }},
        {"premultiply", Operands::current,
         [](Pipeline& p, const StepArguments& a) { p.premultiply(write(a)); },
         [](const CallArguments& a) { premultiply(a.src, a.dst(), write(a), a.stream); }},
        {"unpremultiply", Operands::current,
         [](Pipeline& p, const StepArguments& a) { p.unpremultiply(write(a)); },
         [](const CallArguments& a) { unpremultiply(a.src, a.dst(), write(a), a.stream); }},
        {"apply_color_matrix", Operands::current,
         [](Pipeline& p, const StepArguments& a) { p.apply_color_matrix(color_matrix_of(a), write(a)); },
         [](const CallArguments& a) {
             apply_color_matrix(a.src, a.dst(), color_matrix_of(a), write(a), a.stream);
         }},
        {"composite", Operands::one_more_and_alpha,
         [](Pipeline& p, const StepArguments& a) { p.composite(a.inputs[0], a.inputs[1], write(a)); },
         [](const CallArguments& a) {
             composite(a.src, a.inputs[0], a.inputs[1], a.dst(), write(a), a.stream);
         }},
        {"composite_over", Operands::one_more,
         [](Pipeline& p, const StepArguments& a) { p.composite_over(a.inputs[0], write(a)); },
         [](const CallArguments& a) { composite_over(a.src, a.inputs[0], a.dst(), write(a), a.stream); }},
        {"invert", Operands::current, [](Pipeline& p, const StepArguments& a) { p.invert(write(a)); },
         [](const CallArguments& a) { invert(a.src, a.dst(), write(a), a.stream); }},
        {"scale_channels", Operands::current,
         [](Pipeline& p, const StepArguments& a) { p.scale_channels(a.constant, write(a)); },
         [](const CallArguments& a) { scale_channels(a.src, a.dst(), a.constant, write(a), a.stream); },
         [](Sweep& s) { s.add().constant = 0.7; }},
        {"blend", Operands::one_more,
         [](Pipeline& p, const StepArguments& a) { p.blend(a.inputs[0], a.weight, 0.25, write(a)); },
         [](const CallArguments& a) {
             blend(a.src, a.inputs[0], a.dst(), a.weight, 0.25, write(a), a.stream);
         }},
        {"convert", Operands::current,
         [](Pipeline& p, const StepArguments& a) { p.convert(a.type, write(a)); },
         [](const CallArguments& a) { convert(a.src, a.dst(), write(a), a.stream); }, to_other_types},
        {"convert_scaled", Operands::current,
         [](Pipeline& p, const StepArguments& a) { p.convert(a.type, a.weight, a.constant, write(a)); },
         [](const CallArguments& a) { convert(a.src, a.dst(), a.weight, a.constant, write(a), a.stream); },
         [](Sweep& s) { s.add().type = Type::f32; }},
        {"threshold", Operands::current,
         [](Pipeline& p, const StepArguments& a) { p.threshold(a.upper[0], 200, a.mode, write(a)); },
         [](const CallArguments& a) {
             threshold(a.src, a.dst(), a.upper[0], 200, a.mode, write(a), a.stream);
         }},
        {"in_range", Operands::current,
         [](Pipeline& p, const StepArguments& a) { p.in_range(a.constant, a.upper); },
         [](const CallArguments& a) {
             in_range(a.src, a.dst(), a.constant, a.upper, mask_only(a), a.stream);
         },
         [](Sweep& s) {
             Variant& range = s.add();
             range.constant = 0.5;
             range.upper = 200;
         }},
        {"look_up", Operands::current,
         [](Pipeline& p, const StepArguments& a) { p.look_up(a.table, write(a)); },
         [](const CallArguments& a) { look_up(a.src, a.dst(), a.table, write(a), a.stream); },
         with_random_table},
        {"look_up_channels", Operands::current,
         [](Pipeline& p, const StepArguments& a) { p.look_up(three_tables_of(a), write(a)); },
         [](const CallArguments& a) { look_up(a.src, a.dst(), three_tables_of(a), write(a), a.stream); },
         with_random_table},
        {"look_up_palette", Operands::current,
         [](Pipeline& p, const StepArguments& a) { p.look_up(palette_of(a), write(a)); },
         [](const CallArguments& a) { look_up(a.src, a.dst(), palette_of(a), write(a), a.stream); },
         with_random_table},
        {"copy", Operands::other, [](Pipeline& p, const StepArguments& a) { p.copy(a.inputs[0], write(a)); },
         [](const CallArguments& a) { copy(a.inputs[0], a.dst(), write(a), a.stream); }},
        {"fill", Operands::nothing, [](Pipeline& p, const StepArguments& a) { p.fill(a.constant, write(a)); },
         [](const CallArguments& a) { fill(a.dst(), a.constant, write(a), a.stream); }},
        {"map_channels", Operands::current,
         [](Pipeline& p, const StepArguments& a) { p.map_channels(a.map, write(a)); },
         [](const CallArguments& a) { map_channels(a.src, a.dst(), a.map, write(a), a.stream); },
         with_usual_maps},
        {"split", Operands::current, [](Pipeline& p, const StepArguments& /*a*/) { p.split(); },
         [](const CallArguments& a) { split(a.src, a.outputs, mask_only(a), a.stream); },
         [](Sweep& s) { s.add(); }, Results::one_per_channel},
        {"merge", Operands::two_more, [](Pipeline& p, const StepArguments& a) { p.merge(a.inputs); },
         [](const CallArguments& a) { merge(all_planes(a), a.dst(), mask_only(a), a.stream); }, from_planes},
        {"add", Operands::one_more,
         [](Pipeline& p, const StepArguments& a) { p.add(a.inputs[0], arithmetic(a)); },
         [](const CallArguments& a) { add(a.src, a.inputs[0], a.dst(), arithmetic(a), a.stream); },
         [](Sweep& s) {
             s.add();
             s.add("add_masked").is_masked = true;
         }},
        {"add_constant", Operands::current,
         [](Pipeline& p, const StepArguments& a) { p.add(a.constant, arithmetic(a)); },
         [](const CallArguments& a) { add(a.src, a.constant, a.dst(), arithmetic(a), a.stream); }},
        {"subtract", Operands::one_more,
         [](Pipeline& p, const StepArguments& a) { p.subtract(a.inputs[0], arithmetic(a)); },
         [](const CallArguments& a) { subtract(a.src, a.inputs[0], a.dst(), arithmetic(a), a.stream); }},
        {"subtract_constant", Operands::current,
         [](Pipeline& p, const StepArguments& a) { p.subtract(a.constant, arithmetic(a)); },
         [](const CallArguments& a) { subtract(a.src, a.constant, a.dst(), arithmetic(a), a.stream); }},
        {"multiply", Operands::one_more,
         [](Pipeline& p, const StepArguments& a) { p.multiply(a.inputs[0], arithmetic(a)); },
         [](const CallArguments& a) { multiply(a.src, a.inputs[0], a.dst(), arithmetic(a), a.stream); }},
        {"multiply_constant", Operands::current,
         [](Pipeline& p, const StepArguments& a) { p.multiply(a.constant, arithmetic(a)); },
         [](const CallArguments& a) { multiply(a.src, a.constant, a.dst(), arithmetic(a), a.stream); },
         with_fraction},
        {"absdiff", Operands::one_more,
         [](Pipeline& p, const StepArguments& a) { p.absdiff(a.inputs[0], arithmetic(a)); },
         [](const CallArguments& a) { absdiff(a.src, a.inputs[0], a.dst(), arithmetic(a), a.stream); }},
        {"absdiff_constant", Operands::current,
         [](Pipeline& p, const StepArguments& a) { p.absdiff(a.constant, arithmetic(a)); },
         [](const CallArguments& a) { absdiff(a.src, a.constant, a.dst(), arithmetic(a), a.stream); }},
        {"minimum", Operands::one_more,
         [](Pipeline& p, const StepArguments& a) { p.minimum(a.inputs[0], arithmetic(a)); },
         [](const CallArguments& a) { minimum(a.src, a.inputs[0], a.dst(), arithmetic(a), a.stream); }},
        {"minimum_constant", Operands::current,
         [](Pipeline& p, const StepArguments& a) { p.minimum(a.constant, arithmetic(a)); },
         [](const CallArguments& a) { minimum(a.src, a.constant, a.dst(), arithmetic(a), a.stream); }},
        {"maximum", Operands::one_more,
         [](Pipeline& p, const StepArguments& a) { p.maximum(a.inputs[0], arithmetic(a)); },
         [](const CallArguments& a) { maximum(a.src, a.inputs[0], a.dst(), arithmetic(a), a.stream); }},
        {"maximum_constant", Operands::current,
         [](Pipeline& p, const StepArguments& a) { p.maximum(a.constant, arithmetic(a)); },
         [](const CallArguments& a) { maximum(a.src, a.constant, a.dst(), arithmetic(a), a.stream); }},
        {"subtract_from", Operands::one_more,
         [](Pipeline& p, const StepArguments& a) { p.subtract_from(a.inputs[0], arithmetic(a)); },
         [](const CallArguments& a) { subtract(a.inputs[0], a.src, a.dst(), arithmetic(a), a.stream); }},
        {"subtract_from_constant", Operands::current,
         [](Pipeline& p, const StepArguments& a) { p.subtract_from(a.constant, arithmetic(a)); },
         [](const CallArguments& a) { subtract(a.constant, a.src, a.dst(), arithmetic(a), a.stream); }},
        {"multiply_scaled", Operands::one_more,
         [](Pipeline& p, const StepArguments& a) { p.multiply_scaled(a.inputs[0], write(a)); },
         [](const CallArguments& a) { multiply_scaled(a.src, a.inputs[0], a.dst(), write(a), a.stream); }},
        {"multiply_scaled_constant", Operands::current,
         [](Pipeline& p, const StepArguments& a) { p.multiply_scaled(a.constant, write(a)); },
         [](const CallArguments& a) { multiply_scaled(a.src, a.constant, a.dst(), write(a), a.stream); },
         with_fraction},
        {"divide", Operands::one_more,
         [](Pipeline& p, const StepArguments& a) { p.divide(a.inputs[0], division(a)); },
         [](const CallArguments& a) { divide(a.src, a.inputs[0], a.dst(), division(a), a.stream); }},
        {"divide_constant", Operands::current,
         [](Pipeline& p, const StepArguments& a) { p.divide(a.constant, division(a)); },
         [](const CallArguments& a) { divide(a.src, a.constant, a.dst(), division(a), a.stream); },
         with_fraction},
        {"abs", Operands::current, [](Pipeline& p, const StepArguments& a) { p.abs(arithmetic(a)); },
         [](const CallArguments& a) { abs(a.src, a.dst(), arithmetic(a), a.stream); }},
        {"square", Operands::current, [](Pipeline& p, const StepArguments& a) { p.square(arithmetic(a)); },
         [](const CallArguments& a) { square(a.src, a.dst(), arithmetic(a), a.stream); }},
        {"sqrt", Operands::current, [](Pipeline& p, const StepArguments& a) { p.sqrt(arithmetic(a)); },
         [](const CallArguments& a) { sqrt(a.src, a.dst(), arithmetic(a), a.stream); }},
        {"log", Operands::current, [](Pipeline& p, const StepArguments& a) { p.log(arithmetic(a)); },
         [](const CallArguments& a) { log(a.src, a.dst(), arithmetic(a), a.stream); }, transcendental},
        {"exp", Operands::current, [](Pipeline& p, const StepArguments& a) { p.exp(arithmetic(a)); },
         [](const CallArguments& a) { exp(a.src, a.dst(), arithmetic(a), a.stream); }, transcendental},
        {"accumulate", Operands::sum,
         [](Pipeline& p, const StepArguments& a) { p.accumulate(a.inputs[0], write(a)); },
         [](const CallArguments& a) { accumulate(a.src, a.dst(), write(a), a.stream); }},
        {"accumulate_weighted", Operands::sum,
         [](Pipeline& p, const StepArguments& a) { p.accumulate_weighted(a.inputs[0], a.weight, write(a)); },
         [](const CallArguments& a) { accumulate_weighted(a.src, a.dst(), a.weight, write(a), a.stream); }},
        {"accumulate_square", Operands::sum,
         [](Pipeline& p, const StepArguments& a) { p.accumulate_square(a.inputs[0], write(a)); },
         [](const CallArguments& a) { accumulate_square(a.src, a.dst(), write(a), a.stream); }},
        {"accumulate_product", Operands::one_more_and_sum,
         [](Pipeline& p, const StepArguments& a) {
             p.accumulate_product(a.inputs[0], a.inputs[1], write(a));
         },
         [](const CallArguments& a) { accumulate_product(a.src, a.inputs[0], a.dst(), write(a), a.stream); }},
        {"bitwise_and", Operands::one_more,
         [](Pipeline& p, const StepArguments& a) { p.bitwise_and(a.inputs[0], write(a)); },
         [](const CallArguments& a) { bitwise_and(a.src, a.inputs[0], a.dst(), write(a), a.stream); }},
        {"bitwise_and_constant", Operands::current,
         [](Pipeline& p, const StepArguments& a) { p.bitwise_and(a.constant, write(a)); },
         [](const CallArguments& a) { bitwise_and(a.src, a.constant, a.dst(), write(a), a.stream); }},
        {"bitwise_or", Operands::one_more,
         [](Pipeline& p, const StepArguments& a) { p.bitwise_or(a.inputs[0], write(a)); },
         [](const CallArguments& a) { bitwise_or(a.src, a.inputs[0], a.dst(), write(a), a.stream); }},
        {"bitwise_or_constant", Operands::current,
         [](Pipeline& p, const StepArguments& a) { p.bitwise_or(a.constant, write(a)); },
         [](const CallArguments& a) { bitwise_or(a.src, a.constant, a.dst(), write(a), a.stream); }},
        {"bitwise_xor", Operands::one_more,
         [](Pipeline& p, const StepArguments& a) { p.bitwise_xor(a.inputs[0], write(a)); },
         [](const CallArguments& a) { bitwise_xor(a.src, a.inputs[0], a.dst(), write(a), a.stream); }},
        {"bitwise_xor_constant", Operands::current,
         [](Pipeline& p, const StepArguments& a) { p.bitwise_xor(a.constant, write(a)); },
         [](const CallArguments& a) { bitwise_xor(a.src, a.constant, a.dst(), write(a), a.stream); }},
        {"bitwise_not", Operands::current,
         [](Pipeline& p, const StepArguments& a) { p.bitwise_not(write(a)); },
         [](const CallArguments& a) { bitwise_not(a.src, a.dst(), write(a), a.stream); }},
        {"compare", Operands::one_more,
         [](Pipeline& p, const StepArguments& a) { p.compare(a.inputs[0], a.comparison, write(a)); },
         [](const CallArguments& a) {
             compare(a.src, a.inputs[0], a.dst(), a.comparison, write(a), a.stream);
         }},
        {"compare_constant", Operands::current,
         [](Pipeline& p, const StepArguments& a) { p.compare(a.constant, a.comparison, write(a)); },
         [](const CallArguments& a) {
             compare(a.src, a.constant, a.dst(), a.comparison, write(a), a.stream);
         }},
    };
    return rows;
}

}  // namespace cuimg::catalogue
