// Components on the CPU: union-find on the *streaks* of set pixels, which here are as long as their row lets
// them be. Each thread finds and joins the streaks of its share of the rows, and then one joins the shares.
#include <algorithm>
#include <cstring>
#include <numeric>
#include <vector>

#include "kernels/core/bits.hpp"
#include "src/engines/components/engine.hpp"
#include "src/runtime/threads.hpp"

namespace cuimg {
namespace {

using kernels::ComponentArguments;
using kernels::ComponentGoal;
using kernels::u32;
using kernels::u64;
using kernels::u8;

struct Streak {
    int begin;
    int end;
    bool has_seed;
};

constexpr int group_pixels = 32;

// A bit for each of 32 bytes that is not 0.
u32 nonzero_bits(const u8* bytes) {
    constexpr u64 low_bits = 0x7F7F7F7F7F7F7F7F;
    constexpr u64 gather_tops = 0x0002040810204081;
    u32 bits = 0;
    for (int i = 0; i < group_pixels; i += 8) {
        u64 eight = 0;
        std::memcpy(&eight, bytes + i, sizeof eight);
        bits |= static_cast<u32>(((((eight & low_bits) + low_bits) | eight) & ~low_bits) * gather_tops >> 56)
                << i;
    }
    return bits;
}

bool has_seed(const ComponentArguments& arguments, int y, int begin, int end) {
    if (arguments.goal == ComponentGoal::holes)
        return begin == 0 || end == arguments.grid.width || y == 0 || y == arguments.grid.height - 1;
    const u8* const row = arguments.input.row(y);
    return arguments.goal == ComponentGoal::hysteresis &&
           std::any_of(row + begin, row + end, [](u8 pixel) { return pixel == 2; });
}

void add_streaks_of_row(const ComponentArguments& arguments, int y, std::vector<Streak>& streaks) {
    const int width = arguments.grid.width;
    const u8* const row = arguments.input.row(y);
    const bool is_background = arguments.goal == ComponentGoal::holes;
    const auto add = [&](int begin, int end) {
        streaks.push_back({begin, end, has_seed(arguments, y, begin, end)});
    };
    int begin = -1;  // Of the streak that has not ended yet.
    for (int x = 0; x < width; x += group_pixels) {
        u8 last_group[group_pixels];
        const bool is_last = width - x < group_pixels;
        if (is_last)
            std::fill(std::copy(row + x, row + width, last_group), std::end(last_group),
                      is_background ? 1 : 0);
        const u32 bits = nonzero_bits(is_last ? last_group : row + x) ^ (is_background ? ~0U : 0);
        for (u32 changes = bits ^ (bits << 1 | (begin >= 0 ? 1 : 0)); changes != 0; changes &= changes - 1) {
            const int column = x + kernels::lowest_bit(changes);
            if (begin >= 0) add(begin, column);
            begin = begin >= 0 ? -1 : column;
        }
    }
    if (begin >= 0) add(begin, width);
}

// All streaks in raster order, with their components.
class StreakForest {
public:
    explicit StreakForest(const ComponentArguments& arguments) : first_of_row_(arguments.grid.height + 1) {
        const auto height = static_cast<std::size_t>(arguments.grid.height);
        const int reach = arguments.grid.row_shift;
        const int threads = cpu::threads_for(height * arguments.grid.width);
        const auto rows_of = [&](int thread) { return cpu::share_of(height, thread, threads); };
        std::vector<std::vector<Streak>> found(threads);
        cpu::on_threads(threads,
                        [&](int thread) { found[thread] = find_streaks(arguments, rows_of(thread)); });
        std::partial_sum(first_of_row_.begin(), first_of_row_.end(), first_of_row_.begin());

        streaks_.resize(first_of_row_.back());
        components_.resize(first_of_row_.back());
        cpu::on_threads(threads, [&](int thread) { join_share(found[thread], rows_of(thread), reach); });
        for (int thread = 1; thread < threads; ++thread) {
            if (const std::size_t y = rows_of(thread).first; y > 0) join_rows(y, reach);
        }
        // A parent comes before its children, so by then it holds its component.
        for (u32 i = 0; i < components_.size(); ++i)
            components_[i] = components_[i] == i ? count_++ : components_[components_[i]];
    }

    // They are numbered from 0, in the order of their first pixels.
    u32 components() const { return count_; }

    // Calls `visit(y, streak, its component)`.
    template <class Visit>
    void for_each_streak(cpu::Share rows, const Visit& visit) const {
        for (std::size_t y = rows.first; y < rows.end; ++y) {
            for (u32 i = first_of_row_[y]; i < first_of_row_[y + 1]; ++i)
                visit(y, streaks_[i], components_[i]);
        }
    }

private:
    // It leaves each row's number of streaks in `first_of_row_`, at the next row's place.
    std::vector<Streak> find_streaks(const ComponentArguments& arguments, cpu::Share rows) {
        std::vector<Streak> found;
        for (std::size_t y = rows.first; y < rows.end; ++y) {
            const std::size_t before = found.size();
            add_streaks_of_row(arguments, static_cast<int>(y), found);
            first_of_row_[y + 1] = static_cast<u32>(found.size() - before);
        }
        return found;
    }

    // It touches only the streaks of these rows, so threads need no lock.
    void join_share(const std::vector<Streak>& found, cpu::Share rows, int reach) {
        const u32 first = first_of_row_[rows.first];
        std::copy(found.begin(), found.end(), streaks_.begin() + first);
        std::iota(components_.begin() + first, components_.begin() + first_of_row_[rows.end], first);
        for (std::size_t y = rows.first + 1; y < rows.end; ++y) join_rows(y, reach);
    }

    // Joins the streaks of row y with those above. `reach` is 1 if diagonal neighbours touch, and otherwise
    // 0.
    void join_rows(std::size_t y, int reach) {
        for (u32 upper = first_of_row_[y - 1], lower = first_of_row_[y];
             upper < first_of_row_[y] && lower < first_of_row_[y + 1];) {
            const Streak& a = streaks_[upper];
            const Streak& b = streaks_[lower];
            if (a.begin < b.end + reach && b.begin < a.end + reach) {
                const u32 first = root(upper);
                const u32 second = root(lower);
                components_[std::max(first, second)] = std::min(first, second);
            }
            ++(a.end < b.end ? upper : lower);
        }
    }

    // It halves the path as it goes.
    u32 root(u32 streak) {
        while (components_[streak] != streak) streak = components_[streak] = components_[components_[streak]];
        return streak;
    }

    std::vector<u32> first_of_row_;
    std::vector<Streak> streaks_;
    std::vector<u32> components_;  // While the streaks are being joined, their parents.
    u32 count_ = 0;
};

// For each component, its label, or 0 if it is not wanted.
std::vector<u32> labels_of(const StreakForest& forest, const ComponentArguments& arguments) {
    const cpu::Share all_rows{0, static_cast<std::size_t>(arguments.grid.height)};
    const bool wants_seeds = arguments.goal != ComponentGoal::objects;
    const kernels::AreaBounds wanted = wants_seeds ? kernels::AreaBounds{1} : arguments.bounds.given;
    // At first each is an area, which where seeds are wanted counts only the streaks that have one.
    std::vector<u32> labels(forest.components());
    forest.for_each_streak(all_rows, [&](std::size_t /*y*/, const Streak& streak, u32 component) {
        if (streak.has_seed || !wants_seeds) labels[component] += streak.end - streak.begin;
    });
    u32 count = 0;
    for (u32& label : labels) label = wanted.has(label) ? ++count : 0;
    return labels;
}

void add_streak(kernels::BlobSums& blob, std::size_t y, const Streak& streak) {
    const auto length = static_cast<u64>(streak.end - streak.begin);
    const kernels::BlobSums at_origin{
        length, length * (length - 1) / 2,    0, length * (length - 1) * (2 * length - 1) / 6, 0, 0, ~0U,
        ~0U,    static_cast<u32>(length - 1), 0};
    const kernels::BlobSums s = at_origin.moved(streak.begin, static_cast<kernels::s64>(y));
    blob = {blob.area + s.area,
            blob.x + s.x,
            blob.y + s.y,
            blob.xx + s.xx,
            blob.xy + s.xy,
            blob.yy + s.yy,
            std::max(blob.inverted_left, s.inverted_left),
            std::max(blob.inverted_top, s.inverted_top),
            std::max(blob.right, s.right),
            std::max(blob.bottom, s.bottom)};
}

void measure(const StreakForest& forest, const std::vector<u32>& labels,
             const ComponentArguments& arguments) {
    const kernels::BlobList& blobs = arguments.blobs;
    *blobs.count = labels.empty() ? 0 : *std::max_element(labels.begin(), labels.end());
    std::fill_n(blobs.sums, std::min(*blobs.count, blobs.room), kernels::BlobSums{});
    forest.for_each_streak({0, static_cast<std::size_t>(arguments.grid.height)},
                           [&](std::size_t y, const Streak& streak, u32 component) {
                               const u32 label = labels[component];
                               if (label != 0 && label <= blobs.room)
                                   add_streak(blobs.sums[label - 1], y, streak);
                           });
}

// `sample_of(label)` is for any label, and 0 stands for the pixels that were not joined.
template <class SampleOf>
void paint(const StreakForest& forest, const std::vector<u32>& labels, const ComponentArguments& arguments,
           const SampleOf& sample_of) {
    using Sample = decltype(sample_of(0));
    const kernels::BrickGrid& grid = arguments.grid;
    cpu::in_shares(grid.height, sizeof(Sample) * grid.width * grid.height, [&](cpu::Share rows) {
        for (std::size_t y = rows.first; y < rows.end; ++y) {
            auto* const row = reinterpret_cast<Sample*>(arguments.output.row(y));
            std::fill_n(row, grid.width, sample_of(0));
            forest.for_each_streak({y, y + 1}, [&](std::size_t /*y*/, const Streak& streak, u32 component) {
                if (labels[component] != 0)
                    std::fill(row + streak.begin, row + streak.end, sample_of(labels[component]));
            });
        }
    });
}

}  // namespace

void ComponentTask::run_on_cpu(const ComponentArguments& arguments) const {
    const StreakForest forest(arguments);
    const std::vector<u32> labels = labels_of(forest, arguments);
    if (result == ComponentResult::blobs) measure(forest, labels, arguments);
    if (result == ComponentResult::mask) {
        const bool inverts = goal == ComponentGoal::holes;
        paint(forest, labels, arguments, [&](u32 label) -> u8 { return (label != 0) != inverts ? 255 : 0; });
    } else if (arguments.output.data != nullptr) {
        paint(forest, labels, arguments, [](u32 label) { return label; });
    }
}

}  // namespace cuimg
