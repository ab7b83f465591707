#include "src/pipeline/kernel_source.hpp"

#include <algorithm>
#include <array>

#include "kernels/layout/fused_layout.hpp"
#include "src/core/fail.hpp"
#include "src/jit/headers.hpp"

namespace cuimg {
namespace {

using Names = std::vector<std::string>;

std::string instance(const std::string& name, const Names& arguments) {
    std::string text = name + "<";
    for (const std::string& argument : arguments)
        text += (&argument == arguments.data() ? "" : ", ") + argument;
    return text + ">";
}

std::string pixel_type(Format format) {
    return instance("Pixel", {to_string(format.type), describe(format.channels)});
}

std::string operand_number(const FusedChain& chain, const Source& source) {
    if (!source) return "so_far";
    const auto is_it = [&](const Source& loaded) { return loaded && loaded->index() == source->index(); };
    return describe(1 +
                    (std::find_if(chain.loaded.begin(), chain.loaded.end(), is_it) - chain.loaded.begin()));
}

std::string pass_on_type(const FusedChain& chain, const Step& step, kernels::AlphaRule alpha) {
    constexpr std::array rules{"AlphaRule::process", "AlphaRule::copy", "AlphaRule::leave"};
    return instance("PassOn", {rules.at(static_cast<std::size_t>(alpha)),
                               step.mask ? operand_number(chain, step.mask) : "no_mask",
                               operand_number(chain, step.kept)});
}

std::string chain_declaration(const std::string& name, const FusedChain& chain) {
    Names steps;
    for (const Step& step : chain.steps) {
        Names arguments{std::string(step.functor.type.name), describe(step.output.channels),
                        pass_on_type(chain, step, step.alpha)};
        for (const Operand& operand : step.operands) arguments.push_back(operand_number(chain, operand.view));
        steps.push_back("\n    " + instance("Step", arguments));
    }
    // Should the host's compiler lay a functor out differently, fusion is off, and no byte is wrong.
    return "using " + name + " = " + instance("Chain", steps) + ";\nstatic_assert(sizeof(" + name +
           ") == " + describe(chain.functors.size()) + ");\n";
}

std::string inputs_type(const FusedShape& shape, const FusedChain& chain, std::size_t first_index) {
    Names inputs;
    for (const Source& image : chain.loaded) {
        inputs.push_back(
            instance("Input", {pixel_type(shape.format_of(image)), describe(first_index + inputs.size())}));
    }
    return instance("TypeList", inputs);
}

std::string output_type(const Step& last) {
    if (last.outputs == 1 || last.filter() != nullptr) return pixel_type(last.output);
    return instance("Planar", {to_string(last.output.type), describe(last.outputs)});
}

std::string opening(const std::string& engine) {
    std::string text = "#include \"kernels/engines/" + engine + ".cuh\"\n";
    for (const jit::Header& header : jit::headers()) {
        const std::string path = header.path;
        if (path.rfind("kernels/functors/", 0) == 0) text += "#include \"" + path + "\"\n";
    }
    // Compilers differ in how much of a name they qualify.
    return text + "using namespace cuimg;\nusing namespace cuimg::kernels;\n";
}

std::string entry(const std::string& parameters, const std::string& call) {
    return std::string("extern \"C\" __global__ void __launch_bounds__(warp_size) ") +
           gpu::fused_kernel_name + "(" + parameters + ") {\n    " + call + ";\n}\n";
}

std::string pointwise_source(const FusedShape& shape) {
    return opening("fused_pointwise") + chain_declaration("Steps", shape.before) +
           entry("const FusedPointwiseArguments arguments, const Steps steps",
                 instance("run_fused_pointwise",
                          {describe(shape.lane_pixels), output_type(shape.steps.back())}) +
                     "(arguments, steps, " + inputs_type(shape, shape.before, 0) + "{})");
}

std::string stencil_source(const FusedShape& shape) {
    const Step& filter = *shape.filter;
    const Window window = filter.filter()->window;
    // A filter has one input, so copying its alpha is passing it on.
    const auto alpha = filter.alpha == kernels::AlphaRule::copy ? kernels::AlphaRule::leave : filter.alpha;
    const std::string middle =
        instance("FilterStep", {"TheFilter", describe(filter.input.channels), describe(window.width),
                                describe(window.height), pass_on_type(shape.after, filter, alpha),
                                describe(shape.lane_pixels)});
    return opening("fused_stencil") + chain_declaration("Before", shape.before) +
           chain_declaration("After", shape.after) +
           "using TheFilter = " + std::string(filter.functor.type.name) +
           ";\nstatic_assert(sizeof(TheFilter) == " + describe(filter.functor.type.bytes) + ");\n" +
           entry(
               "const FusedStencilArguments arguments, const Before before, const TheFilter filter, const "
               "After after",
               instance("FusedStencil",
                        {middle, output_type(shape.steps.back()), inputs_type(shape, shape.before, 0),
                         inputs_type(shape, shape.after, shape.before.loaded.size())}) +
                   "::run(arguments, before, filter, after)");
}

}  // namespace

std::string kernel_source(const FusedShape& shape) {
    return shape.filter != nullptr ? stencil_source(shape) : pointwise_source(shape);
}

}  // namespace cuimg
