#include "src/graph/runner.hpp"

#include "src/graph/streaming.hpp"
#include "src/runtime/float_state.hpp"
#include "src/runtime/scratch.hpp"

namespace cuimg {

const ImageRules& Runner::image_rules() {
    const std::scoped_lock lock(mutex_);
    if (!image_rules_) image_rules_ = std::make_unique<ImageRules>(recipe_);
    return *image_rules_;
}

const Program& Runner::program(const char* caller) {
    const int gpu = gpu::current_index(caller);
    const std::scoped_lock lock(mutex_);
    const auto known = programs_.find(gpu);
    if (known != programs_.end()) return known->second;
    return programs_
        .emplace(gpu,
                 Program::compiled(caller, recipe_, gpu::compute_capability(gpu), Loading::on_current_gpu))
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
    if (program(caller).needs_temporaries()) pool(caller);
}

void Runner::run_on_cpu(const char* caller, const Images& images, StreamRef stream) {
    const StandardFloatState standard_floats;
    if (stream.given()) gpu::wait_for(caller, stream);
    cpu_strips_.run(caller, recipe_, images);
}

void Runner::run_on_device_images(const char* caller, const Images& images, Scratch* scratch,
                                  StreamRef stream) {
    const Program& kernels = program(caller);
    const std::size_t bytes = kernels.temporary_bytes(images);
    if (bytes == 0) return kernels.run(caller, images, nullptr, stream);
    if (scratch != nullptr)
        return kernels.run(caller, images, detail::ScratchAccess::on_gpu(caller, *scratch, bytes, stream),
                           stream);

    const gpu::PoolLease::Taken temporaries = pool(caller).take(caller, bytes, stream);
    kernels.run(caller, images, temporaries.get(), stream);
}

void Runner::run_on_gpu(const char* caller, const Images& images, const Strips& strips, Scratch* scratch,
                        StreamRef stream) {
    const StandardFloatState standard_floats;
    const int on_gpu = images.count(Memory::device);
    if (on_gpu == images.count()) return run_on_device_images(caller, images, scratch, stream);

    const gpu::Context context = gpu::current_context(caller);
    const Program& kernels = program(caller);
    if (stream.given() || on_gpu > 0) gpu::wait_for(caller, stream);
    stream_through_gpu(caller, recipe_, kernels, context, *workspace(context), images, strips);
}

}  // namespace cuimg
