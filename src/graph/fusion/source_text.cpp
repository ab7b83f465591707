#include "src/graph/fusion/source_text.hpp"

#include "src/base/fail.hpp"
#include "src/runtime/gpu/runtime.hpp"
#include "src/runtime/jit/headers.hpp"

namespace cuimg {
namespace {

std::size_t padded(std::size_t bytes) {
    return kernels::round_up(bytes, alignof(FunctorBytes));
}

std::string joined(const std::vector<std::string>& parts) {
    std::string text;
    for (const std::string& part : parts) text += (text.empty() ? "" : ", ") + part;
    return text;
}

std::string include(const std::string& path) {
    return "#include \"" + path + "\"\n";
}

}  // namespace

StepParameters::StepParameters(Steps steps) : declaration_("struct Parameters {\n") {
    const auto add = [&](std::string_view type, const std::string& name, const void* value,
                         std::size_t size) {
        const auto* first = static_cast<const std::byte*>(value);
        bytes_.insert(bytes_.end(), first, first + size);
        bytes_.resize(padded(bytes_.size()));
        declaration_ += "    alignas(8) " + std::string(type) + " " + name + ";\n";
    };
    for (const Step& step : steps) {
        const std::string number = describe(&step - steps.first);
        const DeviceCode& code = *step.code;
        add(code.type.name(), "functor" + number, &code.functor, code.type.bytes);
        if (code.filter) add("Borders", "borders" + number, &code.filter->borders, sizeof(kernels::Borders));
    }
    // If the host's compiler lays a functor out differently, compiling fails. Then fusion is off, and no byte
    // is wrong.
    declaration_ += "};\nstatic_assert(sizeof(Parameters) == " + describe(bytes_.size()) + ");\n";
}

std::size_t StepParameters::bytes_of(const Step& step) {
    return padded(step.code->type.bytes) + (is_tile_filter(step) ? padded(sizeof(kernels::Borders)) : 0);
}

std::string StepWriter::add_pointwise(Steps steps, std::string current) {
    for (const Step& step : steps) {
        const bool copies_alpha = step.alpha == kernels::AlphaRule::copy;
        std::vector<std::string> arguments{member("functor", step),
                                           copies_alpha ? "AlphaRule::copy" : "AlphaRule::process"};
        for (const Operand& operand : step.operands)
            arguments.push_back(operand.view ? packet_of(*operand.view) : current);
        const int elements = step.code->blind_to_channels ? lanes.samples_of(step.output) : lanes.count;
        current =
            add_result(step, current, invocation(instance("run_step", {describe(elements)}), arguments));
    }
    return current;
}

std::string StepWriter::add_result(const Step& step, const std::string& current, std::string result) {
    const std::string kept = step.kept ? packet_of(*step.kept) : current;
    // A filter has one input, so to copy its alpha is to keep it.
    if (step.alpha == kernels::AlphaRule::leave ||
        (step.alpha == kernels::AlphaRule::copy && is_tile_filter(step))) {
        result = invocation(instance("with_alpha_of", {to_string(step.output.type)}), {kept, result});
    }
    if (step.mask) result = invocation("where", {packet_of(*step.mask), result, kept});
    std::string name = "result" + describe(&step - kernel.first);
    text += "        const auto " + name + " = " + result + ";\n";
    return name;
}

std::string StepWriter::member(const char* kind, const Step& step) const {
    return std::string("parameters.") + kind + describe(&step - kernel.first);
}

std::string instance(const std::string& name, const std::vector<std::string>& arguments) {
    return name + "<" + joined(arguments) + ">";
}

std::string invocation(const std::string& name, const std::vector<std::string>& arguments) {
    return name + "(" + joined(arguments) + ")";
}

std::string KernelText::whole_source() const {
    std::string text;
    for (const char* header : engine_headers) text += include(header);
    for (const jit::Header& header : jit::headers()) {
        const std::string path = header.path;
        if (path.rfind("kernels/functors/", 0) == 0) text += include(path);
    }
    // Compilers differ in how much of a functor's name they qualify.
    text += "using namespace cuimg;\nusing namespace cuimg::kernels;\n" + parameters.declaration();
    return text + "extern \"C\" __global__ void __launch_bounds__(" + describe(most_threads) + ") " +
           gpu::fused_kernel_name + "(const " + arguments_type +
           " arguments, const Parameters parameters) {\n" + body + "}\n";
}

}  // namespace cuimg
