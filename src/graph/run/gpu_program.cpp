#include "src/graph/run/gpu_program.hpp"

#include <algorithm>
#include <cstdlib>
#include <string_view>

namespace cuimg {
namespace {

bool user_wants_waiting() {
    const char* setting = std::getenv("CUIMG_WAIT_FOR_KERNELS");
    return setting != nullptr && std::string_view(setting) == "1";
}

}  // namespace

GpuProgram::GpuProgram(const Graph& graph, ComputeCapability gpu, Loading loading, const LoneSteps& lone)
    : graph_(graph), gpu_(gpu), loading_(loading), always_waits_(user_wants_waiting()) {
    Program& planned = planned_.emplace(
        graph.recipe().fusion() == Fusion::on
            ? Program::fused(graph, gpu, lone)
            : Program::unfused(graph, "the pipeline was made with Fusion::off", FormulaKernels::fastest));
    compilations_ = planned.start_compiling(gpu, jit::Urgency::background);
}

const Program& GpuProgram::settle(const char* caller) {
    if (lasting_ != nullptr) return *lasting_;
    Program& planned = planned_.value();
    const std::optional<std::string> failure = planned.take_kernels(caller, compilations_, loading_);
    if (!failure || !planned.why_unfused().empty()) return *(lasting_ = &planned);
    Program& fallback = fallback_.emplace(Program::unfused(graph_, *failure, FormulaKernels::fastest));
    fallback.take_kernels(caller, fallback.start_compiling(gpu_, jit::Urgency::awaited), loading_);
    return *(lasting_ = &fallback);
}

const Program& GpuProgram::lasting(const char* caller) {
    // Other threads can run in the meantime.
    for (const jit::PendingCompilation& compilation : compilations_) compilation.wait();
    const std::scoped_lock lock(mutex_);
    return settle(caller);
}

const Program* GpuProgram::lasting_if_ready(const char* caller) {
    if (const Program* settled = lasting_) return settled;
    if (always_waits_) return &lasting(caller);
    const std::scoped_lock lock(mutex_);
    const auto is_ready = std::mem_fn(&jit::PendingCompilation::is_ready);
    if (!std::all_of(compilations_.begin(), compilations_.end(), is_ready)) return nullptr;
    return &settle(caller);
}

const Program& GpuProgram::interim(const char* caller) {
    const std::scoped_lock lock(mutex_);
    if (interim_) return *interim_;
    Program program =
        Program::unfused(graph_, "the kernels are being compiled", FormulaKernels::quickest_to_compile);
    program.take_kernels(caller, program.start_compiling(gpu_, jit::Urgency::awaited), loading_);
    return interim_.emplace(std::move(program));
}

}  // namespace cuimg
