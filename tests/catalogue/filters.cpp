// The catalogue's filters.
#include "tests/catalogue/options.hpp"

namespace cuimg::catalogue {
namespace {

template <class Options, class Arguments, class... Given>
Options bordered(const Arguments& a, Given... given) {
    auto options = with_alpha<Options>(a, a.border, given...);
    options.border_value = a.upper;
    return options;
}

const auto filtering = [](const auto& a) { return bordered<FilterOptions>(a); };
const auto laplacian_options = [](const auto& a) { return bordered<LaplacianOptions>(a, a.multiplier); };
const auto guided = [](const auto& a) { return bordered<Options<Border, Mask, Alpha>>(a); };
const auto derivative = [](const auto& a) {
    return bordered<DerivativeOptions>(a, a.aperture, a.multiplier);
};

StructuringElement ellipse(const Parameters& a) {
    return StructuringElement::ellipse(a.window);
}

BilateralWeights smoothing(const Parameters& a) {
    return {a.window.width, 200 * a.weight, 2};
}

AdaptiveLevel local_level(const Parameters& a) {
    return {a.window, 10 * a.weight - 4, a.local_mean};
}

Type gradient_type(const Sweep& s) {
    return s.format.type == Type::u8 ? Type::s16 : Type::f32;
}

void with_every_aperture(Sweep& s) {
    s.add().output_type = s.format.type;
    for (const auto& [name, aperture] :
         {std::pair("sobel5", Aperture::five), std::pair("sobel7", Aperture::seven),
          std::pair("scharr", Aperture::scharr)}) {
        Variant& variant = s.add(name);
        variant.aperture = aperture;
        variant.output_type = gradient_type(s);
    }
}

void with_both_norms(Sweep& s) {
    for (const auto& [name, norm] : {std::pair("sobel_l1", Norm::l1), std::pair("sobel_l2", Norm::l2)}) {
        Variant& variant = s.add(name);
        variant.norm = norm;
        variant.output_type = s.format.type;
    }
}

void at_small_sizes(Sweep& s, const std::string& name) {
    for (const int side : {3, 5, 7}) {
        Variant& variant = s.add(name + std::to_string(side));
        variant.window = side;
        variant.horizontal = variant.vertical = std::vector(side, default_line_weight);
        variant.matrix.assign(static_cast<std::size_t>(side) * side, default_matrix_weight);
    }
}

}  // namespace

const std::vector<Operation>& filters() {
    static const std::vector<Operation> rows{
        {"sobel", Operands::current,
         [](Pipeline& p, const StepArguments& a) { p.sobel(a.axis, derivative(a)); },
         [](const CallArguments& a) { sobel(a.src, a.dst(), a.axis, derivative(a), a.stream); },
         with_every_aperture},
        {"sobel_both", Operands::current, [](Pipeline& p, const StepArguments& a) { p.sobel(derivative(a)); },
         [](const CallArguments& a) { sobel(a.src, a.outputs[0], a.outputs[1], derivative(a), a.stream); },
         [](Sweep& s) { s.add().output_type = gradient_type(s); }, Results::two},
        {"sobel_magnitude", Operands::current,
         [](Pipeline& p, const StepArguments& a) { p.sobel_magnitude(a.norm, derivative(a)); },
         [](const CallArguments& a) { sobel_magnitude(a.src, a.dst(), a.norm, derivative(a), a.stream); },
         with_both_norms},
        {"sobel_direction", Operands::current,
         [](Pipeline& p, const StepArguments& a) { p.sobel_direction(derivative(a)); },
         [](const CallArguments& a) { sobel_direction(a.src, a.dst(), derivative(a), a.stream); }},
        {"laplacian", Operands::current,
         [](Pipeline& p, const StepArguments& a) { p.laplacian(a.neighbors, laplacian_options(a)); },
         [](const CallArguments& a) {
             laplacian(a.src, a.dst(), a.neighbors, laplacian_options(a), a.stream);
         },
         [](Sweep& s) { s.add().output_type = s.format.type; }},
        {"gaussian_blur", Operands::current,
         [](Pipeline& p, const StepArguments& a) { p.gaussian_blur(a.window, bordered<GaussianOptions>(a)); },
         [](const CallArguments& a) {
             gaussian_blur(a.src, a.dst(), a.window, bordered<GaussianOptions>(a), a.stream);
         },
         [](Sweep& s) { at_small_sizes(s, "gaussian"); }},
        {"box_blur", Operands::current,
         [](Pipeline& p, const StepArguments& a) { p.box_blur(a.window, filtering(a)); },
         [](const CallArguments& a) { box_blur(a.src, a.dst(), a.window, filtering(a), a.stream); },
         [](Sweep& s) { at_small_sizes(s, "box"); }},
        {"separable_filter", Operands::current,
         [](Pipeline& p, const StepArguments& a) {
             p.separable_filter(a.horizontal, a.vertical, filtering(a));
         },
         [](const CallArguments& a) {
             separable_filter(a.src, a.dst(), a.horizontal, a.vertical, filtering(a), a.stream);
         },
         [](Sweep& s) { at_small_sizes(s, "separable"); }},
        {"filter", Operands::current,
         [](Pipeline& p, const StepArguments& a) { p.filter(a.window, a.matrix, filtering(a)); },
         [](const CallArguments& a) { filter(a.src, a.dst(), a.window, a.matrix, filtering(a), a.stream); },
         [](Sweep& s) { at_small_sizes(s, "filter"); }},
        {"erode", Operands::current,
         [](Pipeline& p, const StepArguments& a) { p.erode(a.window, filtering(a)); },
         [](const CallArguments& a) { erode(a.src, a.dst(), a.window, filtering(a), a.stream); },
         [](Sweep& s) { at_small_sizes(s, "erode"); }},
        {"dilate", Operands::current,
         [](Pipeline& p, const StepArguments& a) { p.dilate(a.window, filtering(a)); },
         [](const CallArguments& a) { dilate(a.src, a.dst(), a.window, filtering(a), a.stream); },
         [](Sweep& s) { at_small_sizes(s, "dilate"); }},
        {"erode_by_ellipse", Operands::current,
         [](Pipeline& p, const StepArguments& a) { p.erode(ellipse(a), filtering(a)); },
         [](const CallArguments& a) { erode(a.src, a.dst(), ellipse(a), filtering(a), a.stream); },
         [](Sweep& s) { s.add().window = 7; }},
        {"open", Operands::current,
         [](Pipeline& p, const StepArguments& a) { p.open(a.window, filtering(a)); },
         [](const CallArguments& a) { open(a.src, a.dst(), a.window, filtering(a), a.stream); }},
        {"close", Operands::current,
         [](Pipeline& p, const StepArguments& a) { p.close(ellipse(a), filtering(a)); },
         [](const CallArguments& a) { close(a.src, a.dst(), ellipse(a), filtering(a), a.stream); }},
        {"top_hat", Operands::current,
         [](Pipeline& p, const StepArguments& a) { p.top_hat(a.window, filtering(a)); },
         [](const CallArguments& a) { top_hat(a.src, a.dst(), a.window, filtering(a), a.stream); }},
        {"black_hat", Operands::current,
         [](Pipeline& p, const StepArguments& a) { p.black_hat(a.window, filtering(a)); },
         [](const CallArguments& a) { black_hat(a.src, a.dst(), a.window, filtering(a), a.stream); }},
        {"morphological_gradient", Operands::current,
         [](Pipeline& p, const StepArguments& a) {
             p.morphological_gradient(StructuringElement::cross(a.window), filtering(a));
         },
         [](const CallArguments& a) {
             morphological_gradient(a.src, a.dst(), StructuringElement::cross(a.window), filtering(a),
                                    a.stream);
         }},
        {"median", Operands::current,
         [](Pipeline& p, const StepArguments& a) { p.median(a.window.width, filtering(a)); },
         [](const CallArguments& a) { median(a.src, a.dst(), a.window.width, filtering(a), a.stream); },
         [](Sweep& s) { at_small_sizes(s, "median"); }},
        {"bilateral", Operands::current,
         [](Pipeline& p, const StepArguments& a) { p.bilateral(smoothing(a), filtering(a)); },
         [](const CallArguments& a) { bilateral(a.src, a.dst(), smoothing(a), filtering(a), a.stream); }},
        {"guided_bilateral", Operands::one_more,
         [](Pipeline& p, const StepArguments& a) { p.bilateral(a.inputs[0], smoothing(a), guided(a)); },
         [](const CallArguments& a) {
             bilateral(a.src, a.inputs[0], a.dst(), smoothing(a), guided(a), a.stream);
         }},
        {"adaptive_threshold", Operands::current,
         [](Pipeline& p, const StepArguments& a) {
             p.adaptive_threshold(local_level(a), 255, ThresholdMode::binary, filtering(a));
         },
         [](const CallArguments& a) {
             adaptive_threshold(a.src, a.dst(), local_level(a), 255, ThresholdMode::binary, filtering(a),
                                a.stream);
         }},
    };
    return rows;
}

}  // namespace cuimg::catalogue
