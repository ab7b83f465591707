#include "src/graph/run/runner.hpp"

#include <cuimg/copy.hpp>

#include <new>

#include "src/base/fail.hpp"
#include "src/graph/plan/step_traits.hpp"
#include "src/graph/run/execution.hpp"
#include "src/graph/run/held_images.hpp"
#include "src/graph/run/record_outputs.hpp"
#include "src/graph/run/streaming.hpp"
#include "src/runtime/float_state.hpp"
#include "src/runtime/scratch.hpp"

namespace cuimg {
namespace {

// An output may be the very same view as an input that a later pass still reads. Then it is made in an image
// of its own, and copied to its view at the end.
class Detours {
public:
    Detours(const Program& program, Arguments& arguments) {
        for (const SharedView& shared : arguments.shared_views) {
            if (program.reads_after_writing(shared.input, shared.output))
                detours_.push_back({shared.output, arguments.views[shared.output.id], {}});
        }
    }

    // For a run that may allocate and wait.
    void allocate(Arguments& arguments) {
        for (Detour& detour : detours_) {
            const Memory memory = detour.target.memory() == Memory::device ? Memory::device : Memory::host;
            detour.made = Image(detour.target.size(), detour.output.format, memory);
            arguments.views[detour.output.id] = detour.made;
        }
    }
    void copy_and_wait(StreamRef stream) const {
        for (const Detour& detour : detours_) {
            copy(detour.made, detour.target, detour.target.memory() == Memory::device ? stream : StreamRef());
            if (detour.target.memory() == Memory::device) stream.synchronize();
        }
    }

    // For a run on device images, which makes them among its temporaries.
    void leave_unplaced(Execution& execution) const {
        for (const Detour& detour : detours_) execution.unplace(detour.output);
    }
    void copy_from(const Execution& execution, StreamRef stream) const {
        for (const Detour& detour : detours_)
            copy(execution.part_of(detour.output, execution.written(detour.output)), detour.target, stream);
    }

private:
    struct Detour {
        GraphImage output;
        ImageView target;
        Image made;
    };

    std::vector<Detour> detours_;
};

// The steps that are not worth fusing in this run. On host images, the steps around one that needs a whole
// image still go through in strips, so that their transfers overlap.
LoneSteps lone_steps_for(const Graph& graph, const Arguments& arguments) {
    LoneSteps lone;
    if (graph.has_one_size() || graph.steps().size() == 1 || graph.recipe().fusion() == Fusion::off)
        return lone;
    for (const Step& step : graph.steps()) {
        if (!changes_geometry(step)) continue;
        if ((arguments.any_on_host && step.node->footprint().is_whole_image()) ||
            !step.node->fuses_at({arguments.sizes[step.frame().id], arguments.sizes[step.results[0].id]}))
            lone.push_back(graph.index_of(step));
    }
    return lone;
}

}  // namespace

Recipe& Runner::recipe_to_change() {
    programs_.clear();
    cpu_program_.reset();
    graph_.reset();
    return recipe_;
}

const Runner::CheckedGraph& Runner::checked_graph() {
    const std::scoped_lock lock(mutex_);
    return graph_ ? *graph_ : graph_.emplace(recipe_);
}

const Graph& Runner::graph() {
    return checked_graph().graph;
}

Arguments Runner::check(const char* caller, const InputImages& inputs, const OutputImages& outputs) {
    return checked_graph().rules.check(caller, inputs, outputs);
}

const Program& Runner::cpu_program() {
    const Graph& steps = graph();
    const std::scoped_lock lock(mutex_);
    return cpu_program_ ? *cpu_program_
                        : cpu_program_.emplace(Program::step_by_step(steps, "it is for the CPU"));
}

GpuProgram& Runner::gpu_program(const char* caller, const LoneSteps& lone) {
    const int gpu = gpu::current_index(caller);
    const Graph& steps = graph();
    const std::scoped_lock lock(mutex_);
    const auto known = programs_.find({gpu, lone});
    if (known != programs_.end()) return known->second;
    return programs_
        .try_emplace({gpu, lone}, steps, gpu::description(caller).capability, Loading::on_current_gpu, lone)
        .first->second;
}

// A graph would keep the interim program's kernels for good, so a capture waits.
const Program& Runner::program_for(const char* caller, const Arguments& arguments, StreamRef stream) {
    GpuProgram& programs = gpu_program(caller, lone_steps_for(graph(), arguments));
    const Program* program = programs.lasting_if_ready(caller);
    if (program == nullptr)
        program = gpu::is_capturing(caller, stream) ? &programs.lasting(caller) : &programs.interim(caller);
    program->check_runs_on_gpu();
    return *program;
}

const gpu::PoolLease& Runner::pool(const char* caller) {
    const int gpu = gpu::current_index(caller);
    const std::scoped_lock lock(mutex_);
    return pools_.try_emplace(gpu, caller).first->second;
}

// For each GPU, it holds the workspace of the context that it last ran in.
std::shared_ptr<Workspace> Runner::workspace(const gpu::Context& context) {
    const std::shared_ptr<Workspace> shared = Workspace::of(context);
    const std::scoped_lock lock(mutex_);
    return workspaces_[context.gpu] = shared;
}

void Runner::prepare(const char* caller) {
    const Program& kernels = gpu_program(caller).lasting(caller);
    kernels.check_runs_on_gpu();
    if (kernels.passes().size() > 1) pool(caller);
}

void Runner::start_preparing(const char* caller) {
    GpuProgram& programs = gpu_program(caller);
    const Program* lasting = programs.lasting_if_ready(caller);
    (lasting != nullptr ? *lasting : programs.interim(caller)).check_runs_on_gpu();
}

void Runner::run_on_cpu(const char* caller, Arguments arguments, StreamRef stream) try {
    const StandardFloatState standard_floats;
    if (stream.given() || arguments.any_pinned) gpu::wait_for(caller, stream);
    const Program& program = cpu_program();
    std::vector<ScalarRecord> records(arguments.records.computed_bytes() / sizeof(ScalarRecord));
    arguments.records.place(records.data(), Memory::host);
    Detours detours(program, arguments);
    detours.allocate(arguments);
    cpu_strips_.run(caller, program, arguments);
    detours.copy_and_wait({});
    write_record_outputs(caller, program.graph(), arguments, {});
} catch (const std::bad_alloc&) {
    fail_without_host_memory(caller);
}

void Runner::run_on_device_images(const char* caller, const Program& kernels, Arguments& arguments,
                                  Scratch* scratch, StreamRef stream) {
    if (arguments.has_variable_on_host && gpu::is_capturing(caller, stream)) {
        fail(ErrorCode::memory_mismatch, caller,
             "a Variable is on the host, where a captured graph cannot follow it; make it in Memory::device");
    }
    Execution execution(kernels, kernels.everything(), arguments.records, Memory::device);
    execution.plan_in(arguments);
    const Detours detours(kernels, arguments);
    detours.leave_unplaced(execution);

    const std::size_t temporary_bytes = execution.temporary_bytes();
    const std::size_t bytes = temporary_bytes + arguments.records.computed_bytes();
    gpu::PoolLease::Taken taken{nullptr, {}};
    if (bytes > 0 && scratch == nullptr) taken = pool(caller).take(caller, bytes, stream);
    void* const memory = bytes > 0 && scratch != nullptr
                             ? detail::ScratchAccess::on_gpu(caller, *scratch, bytes, stream)
                             : taken.get();
    arguments.records.place(static_cast<char*>(memory) + temporary_bytes, Memory::device);
    execution.run(caller, memory, stream);
    detours.copy_from(execution, stream);
    write_record_outputs(caller, kernels.graph(), arguments, stream);
}

void Runner::run_on_gpu(const char* caller, Arguments arguments, const Strips& strips, Scratch* scratch,
                        StreamRef stream) try {
    const StandardFloatState standard_floats;
    const Program& kernels = program_for(caller, arguments, stream);
    if (!arguments.any_on_host) return run_on_device_images(caller, kernels, arguments, scratch, stream);

    const gpu::Context context = gpu::current_context(caller);
    if (stream.given() || arguments.any_on_gpu || arguments.any_pinned) gpu::wait_for(caller, stream);
    const std::shared_ptr<Workspace> buffers = workspace(context);
    const HostRun run{caller, kernels, context, *buffers, strips};
    Detours detours(kernels, arguments);
    detours.allocate(arguments);
    const Section& first = kernels.sections()[0];
    if (kernels.sections().size() == 1 && !first.needs_whole_images() && arguments.variables.empty()) {
        stream_section(run, first, arguments);
    } else {
        run_with_held_images(run, pool(caller), std::move(arguments));
    }
    detours.copy_and_wait(stream);
} catch (const std::bad_alloc&) {
    fail_without_host_memory(caller);
}

}  // namespace cuimg
