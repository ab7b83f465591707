#include "src/pipeline/runner.hpp"

#include "src/pipeline/streaming.hpp"

namespace cuimg {

const Program& Runner::program() {
    const int gpu = current_gpu();
    const std::scoped_lock lock(mutex_);
    const auto known = programs_.find(gpu);
    if (known != programs_.end()) return known->second;
    return programs_
        .emplace(gpu, Program::compiled(recipe_, gpu::compute_capability(gpu), Loading::on_current_gpu))
        .first->second;
}

std::shared_ptr<Workspace> Runner::workspace(const char* caller) {
    const int gpu = current_gpu();
    const std::scoped_lock lock(mutex_);
    std::shared_ptr<Workspace>& kept = workspaces_[gpu];
    if (!kept || !kept->is_alive()) kept = std::make_shared<Workspace>(caller);
    return kept;
}

void Runner::prepare(const char* caller) {
    if (program().needs_temporaries()) workspace(caller);
}

void Runner::run_on_cpu(const char* caller, const Images& images, StreamRef stream) const {
    if (stream.given()) gpu::wait_for(caller, stream);
    on_cpu_.run(caller, images, {caller, nullptr, {}});
}

void Runner::run_on_gpu(const char* caller, const Images& images, const Strips& strips, StreamRef stream) {
    const Program& kernels = program();
    const int on_gpu = images.count(Memory::device);
    if (on_gpu == images.count()) {
        const auto space = kernels.needs_temporaries() ? workspace(caller) : nullptr;
        return kernels.run(caller, images, {caller, space ? &space->pool() : nullptr, stream});
    }
    if (stream.given() || on_gpu > 0) gpu::wait_for(caller, stream);
    stream_through_gpu(caller, recipe_, kernels, *workspace(caller), images, strips);
}

}  // namespace cuimg
