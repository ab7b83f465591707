#include "src/graph/plan/explanation.hpp"

#include "src/base/fail.hpp"

namespace cuimg {
namespace {

template <class Items, class TextOf>
std::string listed(const Items& items, const char* separator, TextOf text_of) {
    std::string text;
    for (const auto& item : items) text += (text.empty() ? "" : separator) + std::string(text_of(item));
    return text;
}

std::string counted(std::size_t count, const std::string& noun) {
    return describe(count) + " " + noun + (count == 1 ? "" : "s");
}

// A step's several results of one format are named once, as in "split -> u8c1". Chroma planes never are.
std::string formats_of(const Graph& graph, const std::vector<GraphImage>& images) {
    if (images.empty()) return "values";
    std::vector<GraphImage> distinct = images;
    const auto are_alike = [&](const GraphImage& a, const GraphImage& b) {
        return graph.writer_of(a) == graph.writer_of(b) && a.format == b.format &&
               b.resolution != Resolution::half;
    };
    distinct.erase(std::unique(distinct.begin(), distinct.end(), are_alike), distinct.end());
    return listed(distinct, " and ", [](const GraphImage& image) { return to_string(image.format); });
}

std::string origin_of(const jit::Compilation& compilation) {
    if (compilation.origin == jit::Origin::process) return "compiled earlier in this process";
    return (compilation.origin == jit::Origin::disk ? "read from the disk cache in " : "compiled in ") +
           describe(compilation.time.count()) + " ms";
}

bool is_a_view(const Graph& graph, const Pass& pass) {
    return pass.is_lone_crop() && !graph.is_output(pass.stores[0]);
}

std::string remark_on(const Graph& graph, const Pass& pass) {
    if (is_a_view(graph, pass)) return " (a view, which needs no kernel)";
    if (pass.generated) return " (fused, " + origin_of(pass.compilation) + ")";
    if (pass.loads.empty() && pass.stores.empty()) return " (on the host, if all that it reads is)";
    if (pass.footprint.is_whole_image())
        return " (needs the whole image, so a run on host images holds that on the GPU)";
    return pass.steps.first->passes_samples_on() ? " (after a copy of what it passes on)" : "";
}

// Whether the list of kernels says it all: each step reads only inputs and the result of the step before.
bool is_chain(const Graph& graph) {
    for (const Step& step : graph.steps()) {
        const int index = graph.index_of(step);
        const bool is_last = &step == &graph.steps().back();
        if (step.results.empty() || !step.record_uses.empty()) return false;
        const GraphImage& result = step.results[0];
        if (!is_last &&
            (step.results.size() > 1 || graph.is_output(result) || graph.last_reader_of(result) != index + 1))
            return false;
    }
    return true;
}

// The position among all the inputs or outputs of the image that has this index among the images.
template <class Value>
std::string position_of(std::size_t index, const std::vector<Value>& values) {
    for (const Value& value : values) index += value.position <= index ? 1 : 0;
    return describe(index);
}

// Such as "image2", or "image2_1" for the second of a step's results.
std::string result_name(const Graph& graph, const char* kind, int id) {
    const Step& writer = graph.steps()[graph.writer_of(id)];
    const std::string name = kind + describe(graph.writer_of(id) + 1);
    return writer.results.size() + writer.record_results.size() == 1
               ? name
               : name + "_" + describe(id - writer.first_result_id);
}

std::string name_of(const Graph& graph, const GraphImage& image) {
    if (graph.is_output(image))
        return "outputs[" + position_of(index_of(graph.outputs(), image), graph.record_outputs()) + "]";
    if (graph.writer_of(image) != Graph::no_step) return result_name(graph, "image", image.id);
    return "inputs[" + position_of(index_of(graph.inputs(), image), graph.parameters()) + "]";
}

std::string name_of(const Graph& graph, const RecordUse& use) {
    const GraphRecord& record = use.record.value();
    const std::string channel = use.channel < 0 || record.size == 1 ? "" : "[" + describe(use.channel) + "]";
    if (graph.writer_of(record.id) != Graph::no_step) return result_name(graph, "value", record.id) + channel;
    return "inputs[" + describe(graph.parameters()[graph.record_index(record.id)].position) + "]" + channel;
}

// Such as "  image2 = absdiff(image1, inputs[1])".
std::string line_of(const Graph& graph, const Step& step) {
    std::vector<std::string> results;
    std::vector<std::string> operands;
    results.reserve(step.results.size() + step.record_results.size());
    operands.reserve(step.images.operands.size() + step.record_uses.size());
    for (const GraphImage& image : step.results) results.push_back(name_of(graph, image));
    for (const GraphRecord& record : step.record_results)
        results.push_back(name_of(graph, RecordUse{record}));
    for (const GraphImage& image : step.images.operands) operands.push_back(name_of(graph, image));
    for (const RecordUse& use : step.record_uses) {
        if (use.record) operands.push_back(name_of(graph, use));
    }
    const auto itself = [](const std::string& name) { return name; };
    std::string text = "  " + listed(results, ", ", itself) + " = " + step.name() + "(" +
                       listed(operands, ", ", itself) + ")";
    if (step.images.mask)
        text +=
            " where " + name_of(graph, *step.images.mask) + ", else " + name_of(graph, step.images.passed_on);
    return text + "\n";
}

std::string branches_of(const Graph& graph) {
    std::string text = "The graph:\n";
    for (const Step& step : graph.steps()) text += line_of(graph, step);
    for (const RecordOutput& output : graph.record_outputs())
        text += "  outputs[" + describe(output.position) + "] = " + name_of(graph, output.use) + "\n";
    return text;
}

// Each different one once.
std::string cache_remarks_on(const Program& program) {
    std::string text;
    for (const Pass& pass : program.passes()) {
        const std::string& remark = pass.compilation.cache_remark;
        if (text.find(remark) == std::string::npos)
            text += "The disk cache was passed over: " + remark + ".\n";
    }
    return text;
}

}  // namespace

std::string explanation_of(const Program& program) {
    const Graph& graph = program.graph();
    std::string text =
        to_string(graph.inputs()[0].format) + " to " + formats_of(graph, graph.outputs()) + ", ";
    if (graph.recipe().steps().empty() && graph.outputs().size() == 1 && graph.record_outputs().empty())
        return text + "without steps: a copy.\n";

    const auto kernels = std::count_if(program.passes().begin(), program.passes().end(),
                                       [&](const Pass& pass) { return !is_a_view(graph, pass); });
    const bool is_fused = program.why_unfused().empty();
    text += is_fused ? "in " + counted(kernels, "kernel") + ":\n" : "step by step:\n";
    int number = 0;
    for (const Pass& pass : program.passes()) {
        text += "  " + describe(++number) + ". " + listed(pass.steps, " + ", std::mem_fn(&Step::name)) +
                " -> " + formats_of(graph, pass.stores) + remark_on(graph, pass) + "\n";
    }
    if (!is_chain(graph)) text += branches_of(graph);
    if (graph.dropped_steps() > 0)
        text += "Dropped: " + counted(graph.dropped_steps(), "step") + " that no output needs.\n";
    text += cache_remarks_on(program);
    if (!is_fused) text += "Fusion is off: " + program.why_unfused() + ".\n";
    if (!program.why_formulas_fail().empty())
        text += "It cannot run on this GPU, as a formula needs NVRTC: " + program.why_formulas_fail() + ".\n";
    return text;
}

}  // namespace cuimg
