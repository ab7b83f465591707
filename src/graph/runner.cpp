#include "src/graph/runner.hpp"

#include <new>

#include "src/base/fail.hpp"
#include "src/graph/execution.hpp"
#include "src/graph/held_images.hpp"
#include "src/graph/streaming.hpp"
#include "src/runtime/float_state.hpp"
#include "src/runtime/scratch.hpp"

namespace cuimg {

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

Images Runner::check(const char* caller, const InputImages& inputs, const OutputImages& outputs) {
    return checked_graph().image_rules.check(caller, inputs.views, outputs);
}

const Program& Runner::cpu_program() {
    const Graph& steps = graph();
    const std::scoped_lock lock(mutex_);
    return cpu_program_ ? *cpu_program_
                        : cpu_program_.emplace(Program::step_by_step(steps, "it is for the CPU"));
}

const Program& Runner::program(const char* caller) {
    const int gpu = gpu::current_index(caller);
    const Graph& steps = graph();
    const std::scoped_lock lock(mutex_);
    const auto known = programs_.find(gpu);
    if (known != programs_.end()) return known->second;
    return programs_
        .emplace(gpu, Program::compiled(caller, steps, gpu::description(caller).capability,
                                        Loading::on_current_gpu))
        .first->second;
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
    const Program& kernels = program(caller);
    kernels.check_runs_on_gpu();
    if (kernels.passes().size() > 1) pool(caller);
}

void Runner::run_on_cpu(const char* caller, Images images, StreamRef stream) try {
    const StandardFloatState standard_floats;
    if (stream.given() || images.any_pinned) gpu::wait_for(caller, stream);
    cpu_strips_.run(caller, cpu_program(), std::move(images));
} catch (const std::bad_alloc&) {
    fail_without_host_memory(caller);
}

void Runner::run_on_device_images(const char* caller, const Program& kernels, const Images& images,
                                  Scratch* scratch, StreamRef stream) {
    Execution execution(kernels, kernels.everything(), Memory::device);
    execution.plan_in(images);
    const std::size_t bytes = execution.temporary_bytes();
    if (bytes == 0) return execution.run(caller, nullptr, stream);
    if (scratch != nullptr)
        return execution.run(caller, detail::ScratchAccess::on_gpu(caller, *scratch, bytes, stream), stream);
    execution.run(caller, pool(caller).take(caller, bytes, stream).get(), stream);
}

void Runner::run_on_gpu(const char* caller, Images images, const Strips& strips, Scratch* scratch,
                        StreamRef stream) try {
    const StandardFloatState standard_floats;
    const Program& kernels = program(caller);
    kernels.check_runs_on_gpu();
    if (!images.any_on_host) return run_on_device_images(caller, kernels, images, scratch, stream);

    const gpu::Context context = gpu::current_context(caller);
    if (stream.given() || images.any_on_gpu || images.any_pinned) gpu::wait_for(caller, stream);
    const std::shared_ptr<Workspace> buffers = workspace(context);
    const HostRun run{caller, kernels, context, *buffers, strips};
    const Section& first = kernels.sections()[0];
    if (kernels.sections().size() == 1 && !first.needs_whole_images())
        return stream_section(run, first, images);
    run_with_held_images(run, pool(caller), std::move(images));
} catch (const std::bad_alloc&) {
    fail_without_host_memory(caller);
}

}  // namespace cuimg
