#include "src/graph/run/held_images.hpp"
#include "src/graph/run/record_outputs.hpp"

#include <map>

#include "src/graph/run/execution.hpp"

namespace cuimg {
namespace {

// Whole images in the GPU's pool, by id.
class PooledImages {
public:
    PooledImages(const char* caller, const gpu::PoolLease& pool, StreamRef stream)
        : caller_(caller), pool_(pool), stream_(stream) {}

    // Replaces the image's view.
    void take(const GraphImage& image, Arguments& images) {
        const Size size = images.sizes[image.id];
        const auto pitch =
            kernels::round_up<std::size_t>(size.width * pixel_bytes(image.format), kernels::vector_bytes);
        const std::size_t bytes = std::max<std::size_t>(pitch * size.height, 1);
        void* const pixels = (memory_[image.id] = pool_.take(caller_, bytes, stream_)).get();
        images.views[image.id] = {pixels, size, pitch, image.format, Memory::device};
    }

    void give_back(const GraphImage& image) { memory_.erase(image.id); }

private:
    const char* caller_;
    const gpu::PoolLease& pool_;
    StreamRef stream_;
    std::map<int, gpu::PoolLease::Taken> memory_;
};

void run_on_whole_images(const HostRun& run, const Section& section, const Arguments& images,
                         const gpu::PoolLease& pool, StreamRef stream) {
    const auto is_on_host = [&](const GraphImage& image) {
        return images.views[image.id].memory() != Memory::device && !images.views[image.id].empty();
    };
    PooledImages copies(run.caller, pool, stream);
    Arguments on_gpu = images;
    for (const GraphImage& load : section.loads) {
        if (!is_on_host(load)) continue;
        copies.take(load, on_gpu);
        gpu::start_copy(run.caller, images.views[load.id], on_gpu.views[load.id], stream);
    }
    for (const GraphImage& store : section.stores) {
        if (is_on_host(store)) copies.take(store, on_gpu);
    }

    Execution execution(run.program, section, images.records, Memory::device);
    execution.plan_in(on_gpu);
    const std::size_t bytes = execution.temporary_bytes();
    execution.run(run.caller, bytes > 0 ? pool.take(run.caller, bytes, stream).get() : nullptr, stream);
    for (const GraphImage& store : section.stores) {
        if (is_on_host(store))
            gpu::start_copy(run.caller, on_gpu.views[store.id], images.views[store.id], stream);
    }
    gpu::wait_for(run.caller, stream);
}

}  // namespace

void run_with_held_images(const HostRun& run, const gpu::PoolLease& pool, Arguments images) {
    const Workspace::BorrowedStream borrowed = run.workspace.borrow_stream();
    PooledImages held(run.caller, pool, borrowed->stream());
    const std::size_t record_bytes = images.records.computed_bytes();
    const gpu::PoolLease::Taken records = record_bytes > 0
                                              ? pool.take(run.caller, record_bytes, borrowed->stream())
                                              : gpu::PoolLease::Taken{nullptr, {}};
    images.records.place(records.get(), Memory::device);
    for (const Section& section : run.program.sections()) {
        if (images.records.has_results_of(*section.steps.first)) continue;
        for (const GraphImage& image : section.held) held.take(image, images);
        if (section.needs_whole_images()) {
            run_on_whole_images(run, section, images, pool, borrowed->stream());
        } else {
            gpu::wait_for(run.caller,
                          borrowed->stream());  // Until then, other streams must not use the memory.
            stream_section(run, section, images);
        }
        for (const GraphImage& image : section.released) held.give_back(image);
    }
    write_record_outputs(run.caller, run.program.graph(), images, borrowed->stream());
}

}  // namespace cuimg
