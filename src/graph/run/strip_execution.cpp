#include "src/graph/run/strip_execution.hpp"

#include "src/graph/run/rects.hpp"

namespace cuimg {

StripBasis::StripBasis(const Section& section, const std::vector<Size>& sizes)
    : needs_whole_rows(section.steps.any(&Step::resizes)) {
    for (const GraphImage& store : section.stores) {
        const Size size = sizes[store.id];
        if (size.width > 0 && size.height > image.height) image = size;
    }
    if (!needs_whole_rows) {
        halo = section.reach;
        return;
    }
    // This only guides the strips' height. Each strip works out what it needs exactly.
    constexpr double most_rows = 1 << 20;
    double rows = 0;
    for (const Step& step : section.steps) {
        const Footprint footprint = step.node->footprint();
        const auto in_basis = [&](int of_image, const GraphImage& which) {
            return static_cast<double>(of_image) * image.height / std::max(sizes[which.id].height, 1);
        };
        rows += in_basis(footprint.halo().rows, step.frame()) +
                in_basis(footprint.halo_in_outputs(), step.results[0]);
    }
    halo.rows = static_cast<int>(std::min(rows, most_rows));
}

StripGrid StripBasis::grid_of_about(std::size_t strip_pixels) const {
    if (!needs_whole_rows) return StripGrid::of_about(strip_pixels, image, halo);
    return {image, halo, {image.width, StripGrid::rows_of_about(strip_pixels, image, halo)}};
}

StripExecution::StripExecution(const Program& program, const Section& section, const Arguments& arguments,
                               Memory where)
    : Execution(program, section, arguments.records, where),
      stores_(section.stores),
      sizes_(arguments.sizes),
      basis_(StripBasis(section, sizes_).image),
      joins_pieces_(section.reach.wraps && !section.steps.any([&](const Step& step) {
          return !step.takes_any_one_size() || step.node->place_dependence() != PlaceDependence::none ||
                 sizes_[step.frame().id] != basis_;
      })),
      wanted_(section.stores.size()) {}

void StripExecution::plan(const Strip& strip) {
    strip_ = strip;
    for (std::size_t i = 0; i < wanted_.size(); ++i)
        wanted_[i] = joins_pieces_ ? strip.output_in_strip() : share_of(i);
    if (joins_pieces_) joined_sizes_.assign(sizes_.size(), strip.size());
    Execution::plan(joins_pieces_ ? joined_sizes_ : sizes_, wanted_);
}

Strip StripExecution::pieces_of(const GraphImage& load) const {
    return joins_pieces_ ? strip_ : Strip::of_one_piece(needed(load));
}

void StripExecution::place_load(const GraphImage& load, ImageView joined) {
    place(load, joined, joins_pieces_ ? all_of(strip_.size()) : needed(load));
}

Rect StripExecution::share_of(std::size_t store) const {
    return in_proportion(strip_.output_in_image(), basis_, sizes_[stores_[store].id]);
}

bool StripExecution::writes_only_share(std::size_t store) const {
    return written(stores_[store]) == wanted_[store];
}

void StripExecution::place_store(std::size_t store, ImageView written_part) {
    place(stores_[store], written_part, written(stores_[store]));
}

ImageView StripExecution::made_share(std::size_t store) const {
    return part_of(stores_[store], wanted_[store]);
}

}  // namespace cuimg
