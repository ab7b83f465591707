#include "src/graph/run/strip_shapes.hpp"

#include <cmath>

namespace cuimg {

StripGrid without_much_overlap(const StripGrid& rows, const Program& program, const Section& section,
                               const Arguments& images, Memory where) {
    if (rows.count() == 1 ||
        !section.steps.any([](const Step& step) { return step.node->footprint().is_moved(); }))
        return rows;
    StripExecution execution(program, section, images, where);
    const auto work_with = [&](const StripGrid& grid) {
        constexpr std::int64_t most_samples = 5;
        const std::int64_t samples = std::min(grid.count(), most_samples);
        double work = 0;
        for (std::int64_t i = 0; i < samples; ++i) {
            execution.plan(grid[(2 * i + 1) * grid.count() / (2 * samples)]);
            work += execution.work();
        }
        return work * static_cast<double>(grid.count()) / static_cast<double>(samples);
    };
    const StripBasis basis(section, images.sizes);
    const double least = work_with({basis.image, basis.halo, basis.image});
    constexpr double little_more = 1.5;
    if (work_with(rows) <= little_more * least) return rows;

    // Strips are still worth this much, as they stay in the cache or overlap their transfers.
    constexpr double bearable = 2.5;
    const Size first = rows[0].size();
    constexpr double least_side = 64;
    for (double side = std::max(std::sqrt(static_cast<double>(first.width) * first.height), least_side);;
         side *= 2) {
        // In whole cells of a warp.
        const int length = static_cast<int>(std::min(side, 0x1p30)) & -kernels::warp_size;
        const StripGrid squares(basis.image, basis.halo, side < 0x1p30 ? Size{length, length} : basis.image);
        if (squares.count() == 1 || work_with(squares) <= bearable * least) return squares;
    }
}

}  // namespace cuimg
