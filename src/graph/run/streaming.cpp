#include "src/graph/run/streaming.hpp"

#include <cuimg/cpu.hpp>

#include <algorithm>
#include <atomic>
#include <cmath>
#include <cstring>

#include "src/base/extent.hpp"
#include "src/base/fail.hpp"
#include "src/graph/run/rects.hpp"
#include "src/graph/run/strip_shapes.hpp"
#include "src/runtime/threads.hpp"

namespace cuimg {
namespace {

// How the work is divided, unless the caller says. A strip's bytes are those of all its images and
// temporaries.
struct Division {
    int streams;
    std::size_t least_strip_bytes;
    std::size_t most_strip_bytes;
};

// These were measured on an H100 with PCIe 5 and 16 cores.
struct StreamingTuning {
    // One thread copies pageable memory at a sixth of the bus's speed, so many threads are needed. Each has
    // two streams, and fills one's buffers while the GPU works on the other's.
    static constexpr int streams_per_thread = 2;
    static constexpr Division pageable_and_mapped{24, 512 << 10, 1 << 20};
    // With copies, a strip takes three calls into the driver, and the threads queue for its lock. So strips
    // are larger.
    static constexpr Division pageable_and_copied{16, 1 << 20, 2 << 20};

    // Each copy costs about 5 us, which favours large strips. But the first upload and the last download
    // overlap with nothing, which favours small ones.
    static constexpr Division pinned_and_copied{4, 2 << 20, 4 << 20};
    // A kernel moves pinned memory a quarter slower than copies do, but it has neither of those costs.
    static constexpr std::size_t most_mapped_pinned_bytes = 12 << 20;
    static constexpr Division pinned_and_mapped{1, most_mapped_pinned_bytes, most_mapped_pinned_bytes};
};

// How pixels cross the bus.
enum class Transport {
    copied,
    mapped,  // The kernel reads and writes pinned memory itself.
};

Division usual_division(Memory memory, Transport transport) {
    using Tuning = StreamingTuning;
    const bool mapped = transport == Transport::mapped;
    if (memory == Memory::pinned) return mapped ? Tuning::pinned_and_mapped : Tuning::pinned_and_copied;
    Division division = mapped ? Tuning::pageable_and_mapped : Tuning::pageable_and_copied;
    division.streams = std::min(division.streams, cpu_threads() * Tuning::streams_per_thread);
    return division;
}

// A plain copy on the calling thread alone.
void copy_on_cpu(ConstImageView src, ImageView dst) {
    if (src.contiguous() && dst.contiguous()) {
        std::memcpy(dst.data(), src.data(), span_bytes(src));
        return;
    }
    for (int y = 0; y < src.height(); ++y) std::memcpy(dst.row<char>(y), src.row<char>(y), src.row_bytes());
}

// Whether it reads each input once, writes each output once, and moves nothing else.
bool is_one_pointwise_pass(const Section& section) {
    const Pass& pass = *section.first_pass;
    return &pass + 1 == section.end_pass && (pass.generated || !pass.steps.first->passes_samples_on()) &&
           !pass.steps.any([](const Step& step) {
               return !step.node->footprint().is_same_pixel() || !step.takes_any_one_size();
           });
}

bool has_pageable_image(const Section& section, const Arguments& images) {
    const auto is_pageable = [&](const GraphImage& image) {
        return images.views[image.id].memory() == Memory::host;
    };
    return std::any_of(section.loads.begin(), section.loads.end(), is_pageable) ||
           std::any_of(section.stores.begin(), section.stores.end(), is_pageable);
}

// What all the streams of one section share.
struct Job : HostRun {
    const Section& section;
    const Arguments& images;
    StripGrid grid;
    Transport transport;
    bool has_pageable_image;

    bool maps_memory() const { return transport == Transport::mapped; }
};

// Takes strips through the GPU on one stream.
class Carrier {
public:
    explicit Carrier(const Job& job)
        : job_(job),
          borrowed_(job.workspace.borrow_stream()),
          execution_(job.program, job.section, job.images, Memory::device) {}

    // Queues a strip. If the strip before still occupies the pinned buffers, it first waits for that one.
    void start(const Strip& strip) {
        const Section& section = job_.section;
        if (is_staged_) finish();
        is_staged_ = job_.has_pageable_image;
        execution_.plan(strip);

        // Each load and each store has a slot of buffers, and the temporaries have the next.
        std::size_t slot = 0;
        for (const GraphImage& load : section.loads)
            execution_.place_load(load,
                                  brought_in(job_.images.views[load.id], execution_.pieces_of(load), slot++));
        const std::size_t first_store_slot = slot;
        for (std::size_t i = 0; i < section.stores.size(); ++i)
            execution_.place_store(i, target_for(i, slot++));
        void* const temporaries =
            borrowed_->buffer(job_.caller, Memory::device, slot, execution_.temporary_bytes());
        execution_.run(job_.caller, temporaries, borrowed_->stream());

        for (std::size_t i = 0; i < section.stores.size(); ++i) {
            const ImageView share = share_of(i);
            if (share.empty()) continue;
            const ImageView landed = landing(i, first_store_slot + i);
            if (!lands_directly(i)) start_copy(execution_.made_share(i), landed);
            if (share.memory() == Memory::host) deliveries_.push_back({landed, share});
        }
    }

    void finish() {
        gpu::wait_for(job_.caller, borrowed_->stream());
        for (const Delivery& delivery : deliveries_) copy_on_cpu(delivery.from, delivery.to);
        deliveries_.clear();
    }

private:
    struct Delivery {
        ConstImageView from;
        ImageView to;
    };

    void start_copy(ConstImageView src, ImageView dst) const {
        gpu::start_copy(job_.caller, src, dst, borrowed_->stream());
    }

    ImageView buffer(Memory memory, std::size_t slot, Size size, Format format) {
        const std::size_t pitch = size.width * pixel_bytes(format);
        return {borrowed_->buffer(job_.caller, memory, slot, pitch * size.height), size, pitch, format,
                memory};
    }

    ImageView mapped(ImageView view) const {
        if (view.memory() == Memory::device) return view;
        return {gpu::device_address(job_.caller, view.data()), view.size(), view.pitch(), view.format(),
                Memory::device};
    }

    // Puts a strip of an input where a kernel can read it.
    ImageView brought_in(ImageView image, const Strip& strip, std::size_t slot) {
        if (is_empty(strip.first_piece())) return {};
        const bool read_in_place =
            strip.is_one_piece() && (job_.maps_memory() || image.memory() == Memory::device);
        const ImageView on_gpu =
            read_in_place ? ImageView() : buffer(Memory::device, slot, strip.size(), image.format());
        if (image.memory() == Memory::host) {
            const ImageView staged = buffer(Memory::pinned, slot, strip.size(), image.format());
            strip.for_each_piece([&](Rect from, Rect to) { copy_on_cpu(image.roi(from), staged.roi(to)); });
            if (read_in_place) return mapped(staged);
            start_copy(staged, on_gpu);
            return on_gpu;
        }
        if (read_in_place) return mapped(image.roi(strip.first_piece()));
        strip.for_each_piece([&](Rect from, Rect to) { start_copy(image.roi(from), on_gpu.roi(to)); });
        return on_gpu;
    }

    ImageView share_of(std::size_t store) const {
        return job_.images.views[job_.section.stores[store].id].roi(execution_.share_of(store));
    }

    // Where the GPU delivers a strip's share of a store.
    ImageView landing(std::size_t store, std::size_t slot) {
        const ImageView share = share_of(store);
        return share.memory() == Memory::host ? buffer(Memory::pinned, slot, share.size(), share.format())
                                              : share;
    }

    // Whether the kernel writes there itself.
    bool lands_directly(std::size_t store) const {
        const ImageView share = share_of(store);
        return !share.empty() && execution_.writes_only_share(store) &&
               (job_.maps_memory() || share.memory() == Memory::device);
    }

    // Where the kernel writes a store, halo included.
    ImageView target_for(std::size_t store, std::size_t slot) {
        if (lands_directly(store)) return mapped(landing(store, slot));
        const GraphImage& image = job_.section.stores[store];
        return buffer(Memory::device, slot, size_of_rect(execution_.written(image)), image.format);
    }

    const Job& job_;
    Workspace::BorrowedStream borrowed_;
    StripExecution execution_;
    bool is_staged_ = false;
    std::vector<Delivery> deliveries_;
};

// Takes the next strip until there are none. While the GPU works on one, this prepares another.
void carry(const Job& job, int streams, std::atomic<std::int64_t>& next) {
    std::vector<Carrier> carriers;
    carriers.reserve(streams);
    std::size_t turn = 0;
    for (std::int64_t strip = next++; strip < job.grid.count(); strip = next++, turn = (turn + 1) % streams) {
        if (turn == carriers.size()) carriers.emplace_back(job);
        carriers[turn].start(job.grid[strip]);
    }
    for (std::size_t i = 0; i < carriers.size(); ++i) carriers[(turn + i) % carriers.size()].finish();
}

void carry_with_threads(const Job& job, int streams, int threads) {
    std::atomic<std::int64_t> next = 0;
    cpu::on_threads(threads, [&](int thread) {
        try {
            const gpu::ContextScope inside(job.context);
            carry(job, (streams + thread) / threads, next);
        } catch (...) {
            next = job.grid.count();
            throw;
        }
    });
}

}  // namespace

void check_strips(const char* caller, const Strips& strips) {
    if (strips.streams < 0 || strips.streams > max_streams) {
        fail(ErrorCode::invalid_argument, caller, "streams is ", strips.streams, "; accepted: 0 to ",
             max_streams);
    }
    if (strips.rows < 0)
        fail(ErrorCode::invalid_argument, caller, "rows is ", strips.rows, "; it must not be negative");
}

int share_of_streams(int runs) {
    return std::max(usual_division(Memory::host, Transport::mapped).streams / runs,
                    StreamingTuning::streams_per_thread);
}

void stream_section(const HostRun& run, const Section& section, const Arguments& images) {
    using Tuning = StreamingTuning;
    const StripBasis basis(section, images.sizes);
    if (basis.pixels() == 0) return;
    Execution whole(run.program, section, images.records, Memory::device);
    whole.plan_in(images);
    const std::size_t bytes =
        images.bytes_of(section.loads) + images.bytes_of(section.stores) + whole.temporary_bytes();

    const bool pageable = has_pageable_image(section, images);
    const bool maps =
        is_one_pointwise_pass(section) && (pageable || bytes <= Tuning::most_mapped_pinned_bytes);
    const Transport transport = maps ? Transport::mapped : Transport::copied;
    const Division usual = usual_division(pageable ? Memory::host : Memory::pinned, transport);

    const int streams = run.strips.streams > 0 ? run.strips.streams : usual.streams;
    const std::size_t strip_bytes =
        std::clamp(bytes / streams / 2, usual.least_strip_bytes, usual.most_strip_bytes);
    const double pixels_per_byte = static_cast<double>(basis.pixels()) / static_cast<double>(bytes);
    const StripGrid grid =
        run.strips.rows > 0 ? StripGrid(basis.image, basis.halo, {basis.image.width, run.strips.rows})
                            : without_much_overlap(basis.grid_of_about(static_cast<std::size_t>(std::ceil(
                                                       static_cast<double>(strip_bytes) * pixels_per_byte))),
                                                   run.program, section, images, Memory::device);
    const std::int64_t threads =
        pageable ? std::min((streams - 1) / Tuning::streams_per_thread + 1, cpu_threads()) : 1;
    carry_with_threads({run, section, images, grid, transport, pageable}, streams,
                       static_cast<int>(std::min(threads, grid.count())));
}

}  // namespace cuimg
