#include "src/graph/plan/program.hpp"
#include "src/graph/plan/general_formula_kernel.hpp"

#include <utility>

#include "src/base/fail.hpp"
#include "src/graph/plan/step_traits.hpp"
#include "src/runtime/float_state.hpp"

namespace cuimg {
namespace {

bool is_lone_formula(Steps steps) {
    return steps.first->code && steps.first->code->formula;
}

// A lone step runs the library's own kernel, unless a generated one is faster.
bool is_better_generated(Steps steps) {
    const Step& step = steps.back();
    if (steps.size() > 1 || is_lone_formula(steps)) return true;
    if (!step.code) return false;
    return step.passes_samples_on() || step.code->setup ||
           (step.code->filter && !step.code->filter->is_compiled_ahead);
}

Footprint footprint_of(const Subgraph& group) {
    if (group.steps.size() == 1) return group.steps.first->node->footprint();
    if (group.steps.any([](const Step& step) { return step.node->footprint().is_whole_image(); }))
        return Footprint::whole_image();
    return group.steps.any(changes_geometry) ? Footprint::moved() : Footprint::around(group.halo());
}

}  // namespace

Pass::Pass(const Graph& graph, Steps range)
    : Subgraph(graph, range),
      footprint(footprint_of(*this)),
      needs_even_origin(range.any(&Step::needs_even_origin)) {
    if (range.size() == 1) stores = range.first->results;
}

bool Pass::gathers() const {
    return steps.size() > 1 && steps.any(needs_gather_engine);
}

bool Pass::is_lone_crop() const {
    return steps.size() == 1 && has_role(*steps.first, GatherRole::crop);
}

Section::Section(const Graph& graph, const Pass* first, const Pass* end)
    : Subgraph(graph, {first->steps.first, end[-1].steps.last}),
      first_pass(first),
      end_pass(end),
      reach(halo()),
      released(last_reads(graph)) {
    std::copy_if(stores.begin(), stores.end(), std::back_inserter(held),
                 [&](const GraphImage& image) { return !graph.is_output(image); });
}

Program::Program(const Graph& graph, std::vector<Pass> passes)
    : graph_(graph),
      passes_(std::move(passes)),
      everything_(graph, passes_.data(), passes_.data() + passes_.size()) {
    const auto needs_whole_images = [](const Pass& pass) { return pass.footprint.is_whole_image(); };
    for (const Pass* first = everything_.first_pass; first != everything_.end_pass;
         first = sections_.back().end_pass) {
        const Pass* end = std::max(std::find_if(first, everything_.end_pass, needs_whole_images), first + 1);
        sections_.emplace_back(graph, first, end);
    }
    assign_buffers();
}

Program Program::step_by_step(const Graph& graph, std::string reason) {
    std::vector<Pass> passes;
    passes.reserve(graph.steps().size());
    for (const Step& step : graph.steps()) passes.emplace_back(graph, Steps{&step, &step + 1});
    Program program(graph, std::move(passes));
    program.why_unfused_ = std::move(reason);
    return program;
}

Program Program::unfused(const Graph& graph, std::string reason, FormulaKernels kernels) {
    Program program = step_by_step(graph, std::move(reason));
    for (Pass& pass : program.passes_) {
        if (!is_lone_formula(pass.steps)) continue;
        pass.generated = kernels == FormulaKernels::fastest ? fused_kernel(graph, pass)
                                                            : std::make_unique<GeneralFormulaKernel>(pass);
    }
    return program;
}

Program Program::fused(const Graph& graph, ComputeCapability gpu, const LoneSteps& lone) {
    const StandardFloatState standard_floats;
    std::vector<Pass> passes;
    for (const Steps steps : plan(graph, jit::parameter_bytes(gpu), lone)) {
        Pass& pass = passes.emplace_back(graph, steps);
        if (is_better_generated(steps)) pass.generated = fused_kernel(graph, pass);
    }
    return {graph, std::move(passes)};
}

std::vector<jit::PendingCompilation> Program::start_compiling(ComputeCapability gpu,
                                                              jit::Urgency urgency) const {
    std::vector<jit::PendingCompilation> compilations;
    for (const Pass& pass : passes_) {
        if (pass.generated)
            compilations.push_back(jit::start_compiling(pass.generated->source(), gpu, urgency));
    }
    return compilations;
}

std::optional<std::string> Program::take_kernels(const char* caller,
                                                 const std::vector<jit::PendingCompilation>& compilations,
                                                 Loading loading) try {
    auto compilation = compilations.begin();
    for (Pass& pass : passes_) {
        if (!pass.generated) continue;
        pass.compilation = compilation++->get();
        if (loading == Loading::on_current_gpu)
            pass.kernel = gpu::load_kernel(caller, *pass.compilation.code);
    }
    return std::nullopt;
} catch (const jit::Unavailable& cause) {
    for (Pass& pass : passes_) pass.generated = nullptr;
    return why_formulas_fail_ = cause.what();
}

bool Program::reads_after_writing(const GraphImage& input, const GraphImage& output) const {
    const auto comes_no_later = [&](const Pass& pass) {
        return graph_.index_of(pass.steps.back()) >= graph_.writer_of(output);
    };
    const Pass& writer = *std::find_if(passes_.begin(), passes_.end(), comes_no_later);
    return graph_.last_reader_of(input) > graph_.index_of(writer.steps.back());
}

// A pass never writes over what it loads, and an output's buffer stays its own: in a strip, the output may
// have to be made there first. The result of a crop may be a view of its input, and so holds that one's
// buffers too.
void Program::assign_buffers() {
    buffers_.resize(graph_.value_count());
    std::vector<std::vector<int>> held(graph_.value_count());  // By id.
    std::vector<int> holders;
    std::vector<int> free_buffers;
    for (const Pass& pass : passes_) {
        for (const GraphImage& store : pass.stores) {
            if (free_buffers.empty()) free_buffers.push_back(buffer_count_++);
            holders.resize(buffer_count_);
            if (pass.is_lone_crop()) held[store.id] = held[pass.loads[0].id];
            held[store.id].push_back(buffers_[store.id] = free_buffers.back());
            free_buffers.pop_back();
            for (const int buffer : held[store.id]) ++holders[buffer];
        }
        for (const GraphImage& load : pass.last_reads(graph_)) {
            for (const int buffer : std::exchange(held[load.id], {})) {
                if (--holders[buffer] == 0) free_buffers.push_back(buffer);
            }
        }
    }
}

void Program::check_runs_on_gpu() const {
    if (!why_formulas_fail_.empty()) fail_without_compiler(why_formulas_fail_);
}

void fail_without_compiler(const std::string& cause) {
    fail(ErrorCode::cuda, "compute", "on the GPU a formula needs NVRTC, and ", cause);
}

}  // namespace cuimg
