#include "src/graph/streaming.hpp"

#include <cuimg/cpu.hpp>

#include <algorithm>
#include <atomic>
#include <cstring>

#include "src/base/extent.hpp"
#include "src/base/fail.hpp"
#include "src/graph/strips.hpp"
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

// What all the streams of one run share.
struct Job {
    const char* caller;
    const Program& program;
    gpu::Context context;
    const Images& images;
    StripGrid grid;
    Transport transport;

    bool maps_memory() const { return transport == Transport::mapped; }
};

// Takes strips through the GPU on one stream.
class Carrier {
public:
    Carrier(const Job& job, Workspace& workspace) : job_(job), borrowed_(workspace.borrow_stream()) {}

    // Queues a strip. If the strip before still occupies the pinned buffers, it first waits for that one.
    void start(const Strip& strip) {
        const Images& whole = job_.images;
        if (is_staged_) finish();
        is_staged_ = whole.count(Memory::host) > 0;
        Images part;
        std::size_t slot = 0;
        for (const ConstImageView& input : whole.inputs)
            part.inputs.push_back(brought_in(input, strip, slot++));
        const std::size_t first_output = slot;
        for (const ImageView& output : whole.outputs)
            part.outputs.push_back(target_for(output, strip, slot++));
        void* const temporaries =
            borrowed_->buffer(job_.caller, Memory::device, slot, job_.program.temporary_bytes(part));
        job_.program.run(job_.caller, part, temporaries, borrowed_->stream());

        for (int i = 0; i < whole.outputs.size(); ++i) {
            const ImageView landed = landing(whole.outputs[i], strip, first_output + i);
            if (!job_.maps_memory()) start_copy(part.outputs[i].roi(strip.output_in_strip()), landed);
            if (whole.outputs[i].memory() == Memory::host)
                deliveries_.push_back({landed, whole.outputs[i].roi(strip.output_in_image())});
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
        const Size largest = job_.grid.largest();
        return {borrowed_->buffer(job_.caller, memory, slot,
                                  pixel_bytes(format) * largest.width * largest.height),
                size, size.width * pixel_bytes(format), format, memory};
    }

    template <class View>
    View mapped(View view) const {
        if (view.memory() == Memory::device) return view;
        return {gpu::device_address(job_.caller, view.data()), view.size(), view.pitch(), view.format(),
                Memory::device};
    }

    // Puts a strip of an input where a kernel can read it.
    ConstImageView brought_in(ConstImageView image, const Strip& strip, std::size_t slot) {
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

    // Where the GPU delivers a strip's output.
    ImageView landing(ImageView image, const Strip& strip, std::size_t slot) {
        const ImageView place = image.roi(strip.output_in_image());
        return image.memory() == Memory::host ? buffer(Memory::pinned, slot, place.size(), image.format())
                                              : place;
    }

    // Where the last kernel writes it, halo included.
    ImageView target_for(ImageView image, const Strip& strip, std::size_t slot) {
        return job_.maps_memory() ? mapped(landing(image, strip, slot))
                                  : buffer(Memory::device, slot, strip.size(), image.format());
    }

    const Job& job_;
    Workspace::BorrowedStream borrowed_;
    bool is_staged_ = false;
    std::vector<Delivery> deliveries_;
};

// Takes the next strip until there are none. While the GPU works on one, this prepares another.
void carry(const Job& job, Workspace& workspace, int streams, std::atomic<std::int64_t>& next) {
    std::vector<Carrier> carriers;
    carriers.reserve(streams);
    std::size_t turn = 0;
    for (std::int64_t strip = next++; strip < job.grid.count(); strip = next++, turn = (turn + 1) % streams) {
        if (turn == carriers.size()) carriers.emplace_back(job, workspace);
        carriers[turn].start(job.grid[strip]);
    }
    for (std::size_t i = 0; i < carriers.size(); ++i) carriers[(turn + i) % carriers.size()].finish();
}

void carry_with_threads(const Job& job, Workspace& workspace, int streams, int threads) {
    std::atomic<std::int64_t> next = 0;
    cpu::on_threads(threads, [&](int thread) {
        try {
            const gpu::ContextScope inside(job.context);
            carry(job, workspace, (streams + thread) / threads, next);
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

void stream_through_gpu(const char* caller, const Recipe& recipe, const Program& program,
                        const gpu::Context& context, Workspace& workspace, const Images& images,
                        const Strips& strips) {
    using Tuning = StreamingTuning;
    const Size size = images.size();
    const std::size_t pixel =
        recipe.bytes_per_pixel() + (program.needs_temporaries() ? 2 * recipe.widest_pixel() : 0);
    const std::size_t bytes = pixel * size.width * size.height;
    const bool pageable = images.count(Memory::host) > 0;
    const bool maps =
        program.is_one_pointwise_pass() && (pageable || bytes <= Tuning::most_mapped_pinned_bytes);
    const Transport transport = maps ? Transport::mapped : Transport::copied;
    const Division usual = usual_division(pageable ? Memory::host : Memory::pinned, transport);

    const int streams = strips.streams > 0 ? strips.streams : usual.streams;
    const std::size_t strip_bytes =
        std::clamp(bytes / streams / 2, usual.least_strip_bytes, usual.most_strip_bytes);
    const Job job{caller,
                  program,
                  context,
                  images,
                  strips.rows > 0 ? StripGrid(size, recipe.halo(), {size.width, strips.rows})
                                  : StripGrid::of_about(strip_bytes / pixel, size, recipe.halo()),
                  transport};
    const std::int64_t threads =
        pageable ? std::min((streams - 1) / Tuning::streams_per_thread + 1, cpu_threads()) : 1;
    carry_with_threads(job, workspace, streams, static_cast<int>(std::min(threads, job.grid.count())));
}

}  // namespace cuimg
