#include "src/graph/explanation.hpp"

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

// A step's several results of one format are named once, as in "split -> u8c1".
std::string formats_of(const Graph& graph, const std::vector<GraphImage>& images) {
    std::vector<GraphImage> distinct = images;
    const auto are_alike = [&](const GraphImage& a, const GraphImage& b) {
        return graph.writer_of(a) == graph.writer_of(b) && a.format == b.format;
    };
    distinct.erase(std::unique(distinct.begin(), distinct.end(), are_alike), distinct.end());
    return listed(distinct, " and ", [](const GraphImage& image) { return to_string(image.format); });
}

std::string origin_of(const jit::Compilation& compilation) {
    if (compilation.origin == jit::Origin::process) return "compiled earlier in this process";
    return (compilation.origin == jit::Origin::disk ? "read from the disk cache in " : "compiled in ") +
           describe(compilation.time.count()) + " ms";
}

std::string remark_on(const Pass& pass) {
    if (pass.generated) return " (fused, " + origin_of(pass.compilation) + ")";
    if (pass.footprint.is_whole_image())
        return " (needs the whole image, so a run on host images holds that on the GPU)";
    return pass.steps.first->passes_samples_on() ? " (after a copy of what it passes on)" : "";
}

// Whether the list of kernels says it all: each step reads only inputs and the result of the step before.
bool is_chain(const Graph& graph) {
    for (const Step& step : graph.steps()) {
        const int index = graph.index_of(step);
        const bool is_last = &step == &graph.steps().back();
        const GraphImage& result = step.results[0];
        if (!is_last && (graph.is_output(result) || graph.last_reader_of(result) != index + 1)) return false;
    }
    return true;
}

// Such as "  image2 = absdiff(image1, inputs[1])".
std::string branches_of(const Graph& graph) {
    const auto name_of = [&](const GraphImage& image) {
        if (graph.is_output(image)) return "outputs[" + describe(index_of(graph.outputs(), image)) + "]";
        if (graph.writer_of(image) != Graph::no_step) return "image" + describe(graph.writer_of(image) + 1);
        return "inputs[" + describe(index_of(graph.inputs(), image)) + "]";
    };
    std::string text = "The graph:\n";
    for (const Step& step : graph.steps()) {
        text += "  " + listed(step.results, ", ", name_of) + " = " + step.name() + "(" +
                listed(step.images.operands, ", ", name_of) + ")";
        if (step.images.mask)
            text += " where " + name_of(*step.images.mask) + ", else " + name_of(step.images.passed_on);
        text += "\n";
    }
    return text;
}

}  // namespace

std::string explanation_of(const Program& program) {
    const Graph& graph = program.graph();
    std::string text =
        to_string(graph.inputs()[0].format) + " to " + formats_of(graph, graph.outputs()) + ", ";
    if (graph.recipe().steps().empty() && graph.outputs().size() == 1)
        return text + "without steps: a copy.\n";

    const bool is_fused = program.why_unfused().empty();
    text += is_fused ? "in " + counted(program.passes().size(), "kernel") + ":\n" : "step by step:\n";
    int number = 0;
    for (const Pass& pass : program.passes()) {
        text += "  " + describe(++number) + ". " + listed(pass.steps, " + ", std::mem_fn(&Step::name)) +
                " -> " + formats_of(graph, pass.stores) + remark_on(pass) + "\n";
    }
    if (!is_chain(graph)) text += branches_of(graph);
    if (graph.dropped_steps() > 0)
        text += "Dropped: " + counted(graph.dropped_steps(), "step") + " that no output needs.\n";
    if (!is_fused) text += "Fusion is off: " + program.why_unfused() + ".\n";
    if (!program.why_formulas_fail().empty())
        text += "It cannot run on this GPU, as a formula needs NVRTC: " + program.why_formulas_fail() + ".\n";
    return text;
}

}  // namespace cuimg
