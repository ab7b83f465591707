#include "src/graph/run/cpu_strips.hpp"
#include "src/graph/nodes/pointwise_node.hpp"

#include <algorithm>
#include <climits>
#include <map>
#include <utility>

#include "src/graph/run/rects.hpp"
#include "src/graph/run/strip_shapes.hpp"
#include "src/runtime/threads.hpp"

namespace cuimg {
namespace {

struct CpuStripTuning {
    // Of the widest image between two steps. A few of them fit in an L2 cache.
    static constexpr std::size_t strip_bytes = 128 << 10;

    // The steps before a filter also compute its halo, on both sides of every strip. So a strip has 128 rows
    // for each row of halo if that fits in `tall_strip_bytes`, which makes 2% more work, and never under 32.
    static constexpr std::size_t tall_strip_bytes = 256 << 10;
    static constexpr int wanted_rows_per_halo = 128;
    static constexpr int rows_per_halo = 32;

    // If a thread's share of the image is shorter than this, the threads work on each step together.
    static constexpr int least_rows_per_halo = 16;

    // A wider image is also cut into columns, so that the buffers do not grow with it.
    static constexpr int most_columns = 16384;
};

// The most bytes that an image between the section's steps has for each pixel of the basis.
double widest_temporary(const Section& section, const Arguments& images, const StripBasis& basis) {
    std::size_t bytes = basis.pixels();
    for (const Pass* pass = section.first_pass; pass + 1 < section.end_pass; ++pass)
        bytes = std::max(bytes, images.bytes_of(pass->stores));
    return static_cast<double>(bytes) / static_cast<double>(basis.pixels());
}

StripGrid strips_for(const Section& section, const Arguments& images, const StripBasis& basis, int threads) {
    using Tuning = CpuStripTuning;
    using kernels::divide_rounding_up;
    using kernels::s64;
    const Size image = basis.image;
    const Halo halo = basis.halo;
    const bool needs_buffers = section.steps.size() > 1 || section.steps.first->passes_samples_on();
    if (!needs_buffers || section.needs_whole_images()) return {image, halo, image};

    const int most_columns = std::max(Tuning::most_columns, Tuning::rows_per_halo * halo.columns);
    const int columns = basis.needs_whole_rows ? image.width : std::min(image.width, most_columns);
    const s64 share = divide_rounding_up<s64>(image.height, threads);
    if (share < Tuning::least_rows_per_halo * halo.rows) return {image, halo, {columns, image.height}};

    const double row_bytes = columns * widest_temporary(section, images, basis);
    const auto fitting = [&](std::size_t bytes) {
        return static_cast<int>(static_cast<double>(bytes) / row_bytes);
    };
    const int rows =
        std::max({fitting(Tuning::strip_bytes),
                  std::min(fitting(Tuning::tall_strip_bytes), Tuning::wanted_rows_per_halo * halo.rows),
                  Tuning::rows_per_halo * halo.rows, 1});
    const s64 strips_each = std::max<s64>((share + rows / 2) / rows, 1);
    return {image, halo, {columns, static_cast<int>(divide_rounding_up(share, strips_each))}};
}

// Takes strips through a section, on one thread's buffers.
class StripWorker {
public:
    StripWorker(const char* caller, const Program& program, const Section& section, const Arguments& images,
                CpuStrips::Buffers& buffers)
        : caller_(caller),
          section_(section),
          images_(images),
          execution_(program, section, images, Memory::host),
          buffers_(buffers) {
        buffers_.resize(std::max(buffers_.size(), section.loads.size() + 1));
    }

    void run(const Strip& strip) {
        execution_.plan(strip);
        for (std::size_t i = 0; i < section_.loads.size(); ++i)
            place_load(section_.loads[i], buffers_[i + 1]);
        for (std::size_t i = 0; i < section_.stores.size(); ++i) {
            if (execution_.writes_only_share(i)) execution_.place_store(i, share_of(i));
        }
        execution_.run(caller_, buffers_[0].with_room_for(execution_.temporary_bytes()), {});
        for (std::size_t i = 0; i < section_.stores.size(); ++i) {
            if (!share_of(i).empty()) copy_image(caller_, execution_.made_share(i), share_of(i), {});
        }
    }

private:
    ImageView share_of(std::size_t store) const {
        return images_.views[section_.stores[store].id].roi(execution_.share_of(store));
    }

    // Only a strip of several pieces, for a wrapped border, has to be copied.
    void place_load(const GraphImage& load, CpuStrips::Buffer& buffer) {
        const ImageView& image = images_.views[load.id];
        const Strip pieces = execution_.pieces_of(load);
        if (pieces.is_one_piece()) return execution_.place_load(load, image.roi(pieces.first_piece()));
        const ImageView joined = buffer.image(pieces.size(), load.format);
        pieces.for_each_piece(
            [&](Rect from, Rect to) { copy_image(caller_, image.roi(from), joined.roi(to), {}); });
        execution_.place_load(load, joined);
    }

    const char* caller_;
    const Section& section_;
    const Arguments& images_;
    StripExecution execution_;
    CpuStrips::Buffers& buffers_;  // The temporaries', and then one for each load.
};

void run_section(const char* caller, const Program& program, const Section& section, const Arguments& images,
                 std::vector<CpuStrips::Buffers>& buffers) {
    if (section.stores.empty()) {  // A step that gives records.
        Execution execution(program, section, images.records, Memory::host);
        execution.plan_in(images);
        execution.temporary_bytes();
        return execution.run(caller, nullptr, {});
    }
    const StripBasis basis(section, images.sizes);
    if (basis.pixels() == 0) return;
    const int threads = cpu::threads_for(section.steps.size() *
                                         (images.bytes_of(section.loads) + images.bytes_of(section.stores)));
    const StripGrid grid = without_much_overlap(strips_for(section, images, basis, threads), program, section,
                                                images, Memory::host);

    // With few strips, one thread walks through them, and each step shares its work among all the threads.
    const int workers = 2 * grid.count() > threads + 1 ? threads : 1;
    buffers.resize(std::max<std::size_t>(buffers.size(), workers));
    cpu::on_threads(workers, [&](int worker) {
        StripWorker strips(caller, program, section, images, buffers[worker]);
        const std::int64_t end = grid.count() * (worker + 1) / workers;
        for (std::int64_t strip = grid.count() * worker / workers; strip < end; ++strip)
            strips.run(grid[strip]);
    });
}

}  // namespace

void* CpuStrips::Buffer::with_room_for(std::size_t bytes) {
    constexpr int row_bytes = 4096;  // One row could not hold 2 GB.
    if (memory_.pitch() * memory_.height() < bytes) {
        memory_ = {};
        const auto rows = static_cast<int>(std::min<std::size_t>(bytes / row_bytes + 1, INT_MAX));
        memory_ = Image({row_bytes, rows}, {Type::u8, 1}, Memory::host);
    }
    return memory_.data();
}

ImageView CpuStrips::Buffer::image(Size size, Format format) {
    const std::size_t pitch = size.width * pixel_bytes(format);
    return {with_room_for(pitch * size.height), size, pitch, format, Memory::host};
}

void CpuStrips::run(const char* caller, const Program& program, Arguments& images) {
    RunBuffers buffers = borrow_buffers();
    Buffers& idle = buffers.for_held_images;
    std::map<int, Buffer> held;
    for (const Section& section : program.sections()) {
        for (const GraphImage& image : section.held) {
            if (idle.empty()) idle.emplace_back();
            images.views[image.id] =
                (held[image.id] = std::move(idle.back())).image(images.sizes[image.id], image.format);
            idle.pop_back();
        }
        run_section(caller, program, section, images, buffers.of_threads);
        for (const GraphImage& image : section.released) idle.push_back(std::move(held[image.id]));
    }
    return_buffers(std::move(buffers));
}

CpuStrips::RunBuffers CpuStrips::borrow_buffers() {
    const std::scoped_lock lock(mutex_);
    if (idle_.empty()) return {};
    RunBuffers buffers = std::move(idle_.back());
    idle_.pop_back();
    return buffers;
}

void CpuStrips::return_buffers(RunBuffers buffers) {
    const std::scoped_lock lock(mutex_);
    idle_.push_back(std::move(buffers));
}

}  // namespace cuimg
