#include "src/graph/runner.hpp"

#include "src/graph/streaming.hpp"

namespace cuimg {

const ImageRules& Runner::image_rules() {
    const std::scoped_lock lock(mutex_);
    if (!image_rules_) image_rules_ = std::make_unique<ImageRules>(recipe_);
    return *image_rules_;
}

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

void Runner::run_on_cpu(const char* caller, const Images& images, StreamRef stream) {
    if (stream.given()) gpu::wait_for(caller, stream);
    cpu_strips_.run(caller, recipe_, images);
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
