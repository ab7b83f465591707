#include "src/graph/plan/general_formula_kernel.hpp"

#include "kernels/engines/formula/layout.hpp"
#include "src/base/fail.hpp"

namespace cuimg {

static_assert(kernels::max_formula_loads == max_formula_images + 2);

std::string GeneralFormulaKernel::source() const {
    const Step& step = *group_.steps.first;
    const auto from_pixel = [&](const char* function, const GraphImage& image, const std::string& more = "") {
        return instance_for(std::string("pixel.template ") + function, image.format) + "(" +
               describe(index_of(group_.loads, image)) + more + ")";
    };
    std::vector<std::string> arguments{"pixel.place()"};
    for (const GraphImage& image : step.images.operands) arguments.push_back(from_pixel("reader", image));
    std::string rule = "BorderRule::replicate";
    for (const WindowedInput& window : step.code->windows) {
        const std::string borders = parameters_.borders(step, window);
        arguments[window.operand + 1] =
            from_pixel("reader", step.images.operands[window.operand], ", " + borders);
        rule = borders + ".rule";
    }

    std::string compute = "[&](const auto& pixel) {\n";
    const auto add = [&](const std::string& line) { compute += "        " + line + ";\n"; };
    if (step.images.mask)
        add("if (" + from_pixel("load", *step.images.mask) + "[0] == 0) return " +
            from_pixel("load", step.images.passed_on));
    add("auto result = " + invocation(instance("result_pixel", {to_string(step.output().type)}),
                                      {invocation(parameters_.functor(step), arguments)}));
    if (step.alpha == kernels::AlphaRule::leave)
        add("result[3] = " + from_pixel("load", step.images.passed_on) + "[3]");
    add("return result");

    const Halo reach = step.node->footprint().halo();
    const std::string call =
        invocation(instance("run_general_formula", {describe(reach.columns), describe(reach.rows)}),
                   {"arguments", rule, compute + "    }"});
    return KernelText{{"kernels/engines/formula/general.cuh"},
                      parameters_,
                      kernels::formula_warps * kernels::warp_size,
                      "FormulaArguments",
                      parameters_.setups() + "    " + call + ";\n"}
        .whole_source();
}

void GeneralFormulaKernel::launch(const char* caller, gpu::LoadedKernel kernel, const PassOperands& images,
                                  StreamRef stream) const {
    const ImageView& output = images.stores[0];
    kernels::FormulaArguments arguments{
        kernels::RunGrid::of(output.width(), output.height(), kernels::formula_warps * kernels::warp_size),
        output.height(),
        {},
        rows_of(output),
        {}};
    set_loads(arguments, images);
    std::vector<std::byte> room;
    gpu::launch(caller, kernel,
                {arguments.grid.runs, kernels::formula_warps, &arguments,
                 parameters_.bytes_with(images.values, room)},
                stream);
}

}  // namespace cuimg
