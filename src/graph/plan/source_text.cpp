#include "src/graph/plan/source_text.hpp"

#include <cstring>
#include <set>

#include "src/base/fail.hpp"
#include "src/graph/plan/formula_source.hpp"
#include "src/runtime/gpu/runtime.hpp"
#include "src/runtime/jit/type_headers.hpp"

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

std::size_t functor_bytes(const DeviceCode& code) {
    return code.formula ? (std::max<std::size_t>(code.formula->constants.size(), 1) + code.formula->values) *
                              sizeof(float)
                        : code.type.bytes;
}

std::string functor_member(Steps steps, const Step& step) {
    return "functor" + describe(&step - steps.first);
}

std::string values_member(Steps steps, const Step& step) {
    return "values" + describe(&step - steps.first);
}

std::string borders_member(Steps steps, const Step& step, const WindowedInput& window) {
    return "borders" + describe(&step - steps.first) + "_" + describe(window.operand);
}

}  // namespace

StepParameters::StepParameters(Steps steps) : steps_(steps) {
    const auto add = [&](const void* value, std::size_t size, std::size_t member_size) {
        const std::size_t end = bytes_.size() + padded(member_size);
        const auto* first = static_cast<const std::byte*>(value);
        bytes_.insert(bytes_.end(), first, first + size);
        bytes_.resize(end);
    };
    for (const Step& step : steps) {
        const DeviceCode& code = *step.code;
        offsets_.push_back(bytes_.size());
        if (code.formula) {
            add(code.formula->constants.data(), code.formula->constants.size() * sizeof(float),
                functor_bytes(code));
        } else {
            add(&code.functor, code.type.bytes, code.type.bytes);
        }
        for (const WindowedInput& window : code.windows)
            add(&window.borders, sizeof window.borders, sizeof window.borders);
        // The settings of a step that changes the geometry hold its values.
        if (changes_geometry(step)) source_places_.resize(source_places_.size() + step.record_uses.size());
        if (!code.setup) continue;
        const SetupCode& setup = code.setup.value();
        for (std::size_t i = 0; i < step.record_uses.size(); ++i)
            source_places_.push_back({bytes_.size() + i * setup.source_bytes, setup.source_bytes});
        add(setup.bytes.data(), setup.bytes.size(), setup.bytes.size());
    }
}

const void* StepParameters::bytes_with(const std::vector<AnySource>& values,
                                       std::vector<std::byte>& room) const {
    if (values.empty()) return bytes_.data();
    room = copy_with(values);
    return room.data();
}

std::vector<std::byte> StepParameters::copy_with(const std::vector<AnySource>& values) const {
    std::vector<std::byte> copy = bytes_;
    for (std::size_t i = 0; i < values.size(); ++i)
        std::memcpy(&copy[source_places_[i].offset], &values[i], source_places_[i].bytes);
    return copy;
}

// Reading all the functors' headers would take NVRTC a fifth of its time.
std::string StepParameters::includes() const {
    std::set<std::string> paths;
    for (const Step& step : steps_) {
        const DeviceCode& code = *step.code;
        if (code.formula) paths.insert("kernels/engines/formula/packets.cuh");
        if (!code.formula) jit::add_headers_for(code.type.name(), paths);
        if (code.tile_function != nullptr && !steps_.any(needs_gather_engine))
            paths.insert("kernels/engines/bayer/kernel.cuh");
        if (!code.setup) continue;
        paths.insert("kernels/functors/parts/changing.hpp");
        jit::add_headers_for(code.setup->type, paths);
    }
    std::string text;
    for (const std::string& path : paths) text += include(path);
    return text;
}

std::string StepParameters::setups() const {
    std::string text;
    for (const Step& step : steps_) {
        if (!step.code->setup) continue;
        text += "    const auto " + functor(step) + " = " +
                invocation("made_from", {"parameters." + functor_member(steps_, step),
                                         "parameters." + values_member(steps_, step),
                                         describe(step.binding.input.channels)}) +
                ";\n";
    }
    return text.empty() ? text : "    wait_for_previous_kernel();\n" + text;
}

std::string StepParameters::declaration() const {
    std::string formulas;
    std::string members;
    const auto add = [&](const std::string& type, const std::string& name) {
        members += "    alignas(8) " + type + " " + name + ";\n";
    };
    for (const Step& step : steps_) {
        const DeviceCode& code = *step.code;
        const std::string type =
            code.formula ? "Formula" + describe(&step - steps_.first) : std::string(code.type.name());
        if (code.formula) formulas += formula_source(*code.formula, type);
        add(type, functor_member(steps_, step));
        for (const WindowedInput& window : code.windows) add("Borders", borders_member(steps_, step, window));
        if (code.setup)
            add(instance("SetupWithSources", {code.setup.value().type}), values_member(steps_, step));
    }
    // If the host's compiler lays a functor out differently, compiling fails. Then fusion is off, and no byte
    // is wrong.
    return formulas + "struct Parameters {\n" + members +
           "};\nstatic_assert(sizeof(Parameters) == " + describe(bytes_.size()) + ");\n";
}

std::string StepParameters::functor(const Step& step) const {
    return (step.code->setup ? "" : "parameters.") + functor_member(steps_, step);
}

std::string StepParameters::borders(const Step& step, const WindowedInput& window) const {
    return "parameters." + borders_member(steps_, step, window);
}

std::size_t StepParameters::bytes_of(const Step& step) {
    const DeviceCode& code = *step.code;
    return padded(functor_bytes(code)) + code.windows.size() * padded(sizeof(kernels::Borders)) +
           (code.setup ? code.setup->bytes.size() : 0);
}

StepWriter::StepWriter(const StepParameters& parameters, LaneWidth lanes, Engine engine)
    : parameters_(parameters), lanes_(lanes), engine_(std::move(engine)) {}

void StepWriter::add(const Step& step, const std::string& functor) {
    const DeviceCode& code = *step.code;
    if (code.formula) return add_result(step, formula_result(step));
    const bool copies_alpha = step.alpha == kernels::AlphaRule::copy;
    std::vector<std::string> arguments{functor, copies_alpha ? "AlphaRule::copy" : "AlphaRule::process"};
    for (const GraphImage& operand : step.images.operands) arguments.push_back(packet_of(operand));
    const int elements =
        code.blind_to_channels ? lanes_.samples_of(step.results[0]) : lanes_.count / code.element_pixels;
    add_result(step, invocation(instance("run_step", {describe(elements)}), arguments));
}

std::string StepWriter::formula_result(const Step& step) const {
    const auto of_lane = [&](const char* name, Format format) {
        return instance(name, {to_string(format.type), describe(format.channels), describe(lanes_.count)});
    };
    std::vector<std::string> arguments{parameters_.functor(step), engine_.place};
    for (std::size_t i = 0; i < step.images.operands.size(); ++i) {
        const GraphImage& image = step.images.operands[i];
        const FormulaImage& read = step.code->formula->images[i];
        arguments.push_back(read.has_neighbors()
                                ? engine_.neighborhood(image, read.radius.rows)
                                : of_lane("LanePixels", image.format) + "{" + packet_of(image) + "}");
    }
    return invocation(of_lane("run_formula", step.output()), arguments);
}

void StepWriter::add_result(const Step& step, std::string result) {
    const GraphImage& passed_on = step.images.passed_on;
    const auto take_alpha_of = [&](const GraphImage& image) {
        result = invocation(instance("with_alpha_of", {to_string(step.output().type)}),
                            {packet_of(image), result});
    };
    if (step.alpha == kernels::AlphaRule::leave) take_alpha_of(passed_on);
    // A filter copies the alpha of its operand, which need not be `passed_on`: the second pass of an opening
    // passes on the source of the first. Other steps copy the alpha themselves.
    if (step.alpha == kernels::AlphaRule::copy && filter_of(step) != nullptr) take_alpha_of(step.frame());
    if (step.images.mask)
        result = invocation("where", {packet_of(*step.images.mask), result, packet_of(passed_on)});
    const std::string all = "planes" + describe(results_.size());
    if (step.results.size() > 1) define(all, result);
    for (const GraphImage& image : step.results) {
        results_.push_back(image);
        const std::string plane =
            instance("plane_of", {describe(step.results.size()), describe(index_of(step.results, image))});
        define(packet_of(image), step.results.size() > 1 ? invocation(plane, {all}) : result);
    }
}

std::string StepWriter::packet_of(const GraphImage& image) const {
    const int index = index_of(results_, image);
    return index < static_cast<int>(results_.size()) ? "result" + describe(index) : engine_.packet(image);
}

std::string instance_for(const std::string& name, Format format) {
    return instance(name, {to_string(format.type), describe(format.channels)});
}

std::string instance(const std::string& name, const std::vector<std::string>& arguments) {
    return name + "<" + joined(arguments) + ">";
}

std::string invocation(const std::string& name, const std::vector<std::string>& arguments) {
    return name + "(" + joined(arguments) + ")";
}

std::string KernelText::whole_source() const {
    std::string text;
    for (const std::string& header : engine_headers) text += include(header);
    text += parameters.includes();
    // Compilers differ in how much of a functor's name they qualify.
    text += "using namespace cuimg;\nusing namespace cuimg::kernels;\n" + parameters.declaration();
    return text + "extern \"C\" __global__ void __launch_bounds__(" + describe(most_threads) + ") " +
           gpu::fused_kernel_name + "(const " + arguments_type +
           " arguments, const Parameters parameters) {\n" + body + "}\n";
}

}  // namespace cuimg
