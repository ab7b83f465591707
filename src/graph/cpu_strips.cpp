#include "src/graph/cpu_strips.hpp"

#include <algorithm>
#include <utility>

#include "src/graph/strips.hpp"
#include "src/graph/unfused_step.hpp"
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

StripGrid strips_for(const Recipe& recipe, Size image, int threads) {
    using Tuning = CpuStripTuning;
    using kernels::divide_rounding_up;
    using kernels::s64;
    const Halo halo = recipe.halo();
    const int columns =
        std::min(image.width, std::max(Tuning::most_columns, Tuning::rows_per_halo * halo.columns));
    const s64 share = divide_rounding_up<s64>(image.height, threads);
    if (share < Tuning::least_rows_per_halo * halo.rows) return {image, halo, {columns, image.height}};

    std::size_t widest = 1;
    for (std::size_t i = 0; i + 1 < recipe.steps.size(); ++i)
        widest = std::max(widest, pixel_bytes(recipe.steps[i].output));
    const auto fitting = [&](std::size_t bytes) { return static_cast<int>(bytes / (columns * widest)); };
    const int rows =
        std::max({fitting(Tuning::strip_bytes),
                  std::min(fitting(Tuning::tall_strip_bytes), Tuning::wanted_rows_per_halo * halo.rows),
                  Tuning::rows_per_halo * halo.rows, 1});
    const s64 strips_each = std::max<s64>((share + rows / 2) / rows, 1);
    return {image, halo, {columns, static_cast<int>(divide_rounding_up(share, strips_each))}};
}

// Takes strips through the steps, on one thread's buffers.
class StripWorker {
public:
    StripWorker(const char* caller, const Recipe& recipe, const Images& images, CpuStrips::Buffers& buffers)
        : caller_(caller),
          steps_(recipe.steps),
          wraps_(recipe.halo().wraps),
          images_(images),
          buffers_(buffers) {
        buffers_.resize(first_input_buffer + images.inputs.size());
    }

    void run(const Strip& strip) {
        cut_inputs(strip);
        find_regions(strip);
        ConstImageView current = inputs_[0].roi(regions_[0]);
        for (std::size_t i = 0; i < steps_.size(); ++i) {
            const Rect region = regions_[i + 1];
            const auto like_output = [&](std::size_t buffer) {
                return image_in(buffer, {region.width, region.height}, steps_[i].output);
            };
            OutputImages outputs;
            if (i + 1 < steps_.size()) {
                outputs.push_back(like_output(i % 2));
            } else {
                for (const ImageView& output : images_.outputs)
                    outputs.push_back(output.roi(strip.output_in_image()));
            }
            const Offset origin{region.x - regions_[i].x, region.y - regions_[i].y};
            run_unfused(steps_[i], {inputs_, region, current, origin, outputs}, {},
                        [&] { return like_output(spare_buffer); });
            current = outputs[0];
        }
    }

private:
    // The steps' results take turns in buffers 0 and 1.
    static constexpr std::size_t spare_buffer = 2;
    static constexpr std::size_t first_input_buffer = 3;

    ImageView image_in(std::size_t buffer, Size size, Format format) {
        const std::size_t pitch = size.width * pixel_bytes(format);
        Image& memory = buffers_[buffer];
        if (memory.pitch() * memory.height() < pitch * size.height)
            memory = Image(size, format, Memory::host);
        return {memory.data(), size, pitch, format, Memory::host};
    }

    // Only a strip of several pieces, for a wrapped border, has to be copied.
    void cut_inputs(const Strip& strip) {
        inputs_.clear();
        for (const ConstImageView& image : images_.inputs) {
            if (strip.is_one_piece()) {
                inputs_.push_back(image.roi(strip.first_piece()));
                continue;
            }
            const ImageView joined =
                image_in(first_input_buffer + inputs_.size(), strip.size(), image.format());
            strip.for_each_piece(
                [&](Rect from, Rect to) { copy_image(caller_, image.roi(from), joined.roi(to), {}); });
            inputs_.push_back(joined);
        }
    }

    // regions_[i] is the part of the strip that step i reads, and so the part that step i - 1 must compute. A
    // wrapped border is right only at the edges of the whole strip.
    void find_regions(const Strip& strip) {
        regions_.assign(steps_.size() + 1, strip.output_in_strip());
        for (std::size_t i = steps_.size(); i-- > 0;) {
            const Footprint own = steps_[i].node->footprint();
            const Footprint footprint = wraps_ && !own.is_same_pixel() ? Footprint::whole_image() : own;
            regions_[i] = footprint.input_for(regions_[i + 1], strip.size(), strip.size());
        }
    }

    const char* caller_;
    const std::vector<Step>& steps_;
    bool wraps_;
    const Images& images_;
    CpuStrips::Buffers& buffers_;
    std::vector<ConstImageView> inputs_;
    std::vector<Rect> regions_;
};

}  // namespace

void CpuStrips::run(const char* caller, const Recipe& recipe, const Images& images) {
    if (recipe.steps.empty()) return copy_image(caller, images.inputs[0], images.outputs[0], {});

    const Size size = images.size();
    const int threads =
        cpu::threads_for(recipe.steps.size() * recipe.bytes_per_pixel() * size.width * size.height);
    const bool needs_buffers = recipe.steps.size() > 1 || recipe.steps[0].keeps_samples();
    const StripGrid grid = needs_buffers ? strips_for(recipe, size, threads) : StripGrid(size, {}, size);

    // With few strips, one thread walks through them, and each step shares its work among all the threads.
    const int workers = 2 * grid.count() > threads + 1 ? threads : 1;
    TeamBuffers buffers = borrow_buffers();
    buffers.resize(std::max<std::size_t>(buffers.size(), workers));
    cpu::on_threads(workers, [&](int worker) {
        StripWorker strips(caller, recipe, images, buffers[worker]);
        const std::int64_t end = grid.count() * (worker + 1) / workers;
        for (std::int64_t strip = grid.count() * worker / workers; strip < end; ++strip)
            strips.run(grid[strip]);
    });
    return_buffers(std::move(buffers));
}

CpuStrips::TeamBuffers CpuStrips::borrow_buffers() {
    const std::scoped_lock lock(mutex_);
    if (idle_.empty()) return {};
    TeamBuffers buffers = std::move(idle_.back());
    idle_.pop_back();
    return buffers;
}

void CpuStrips::return_buffers(TeamBuffers buffers) {
    const std::scoped_lock lock(mutex_);
    idle_.push_back(std::move(buffers));
}

}  // namespace cuimg
