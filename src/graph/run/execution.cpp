#include "src/graph/run/execution.hpp"
#include "src/graph/run/unfused_step.hpp"

#include <numeric>

#include "src/base/extent.hpp"
#include "src/graph/run/rects.hpp"

namespace cuimg {
namespace {

Rect at_resolution(Rect full, Resolution resolution) {
    return resolution == Resolution::half ? halved(full) : full;
}

}  // namespace

Execution::Execution(const Program& program, const Section& section, const RunRecords& records, Memory where)
    : program_(program),
      section_(section),
      records_(records),
      where_(where),
      images_(program.graph().value_count()),
      passes_(section.end_pass - section.first_pass) {
    std::size_t values = 0;
    for (const Step& step : section.steps) values += step.record_uses.size();
    operands_.values.reserve(values);
}

void Execution::plan(const std::vector<Size>& sizes, const std::vector<Rect>& wanted) {
    sizes_ = &sizes;
    for (const GraphImage& load : section_.loads) images_[load.id] = {};
    for (const Pass* pass = section_.first_pass; pass != section_.end_pass; ++pass) {
        for (const GraphImage& store : pass->stores) images_[store.id] = {};
    }
    for (std::size_t i = 0; i < wanted.size(); ++i) images_[section_.stores[i].id].needed = wanted[i];

    for (std::size_t index = passes_.size(); index-- > 0;) {
        const Pass& pass = section_.first_pass[index];
        const PassState& state = passes_[index] = plan_pass(pass);
        if (!state.has_work) continue;
        for (const GraphImage& store : pass.stores)
            images_[store.id].rect = at_resolution(state.stored, store.resolution);
        for (const GraphImage& load : pass.loads) {
            Rect& needed = images_[load.id].needed;
            needed = around_both(needed, loaded_rect(load, state));
        }
    }
}

Rect Execution::loaded_rect(const GraphImage& load, const PassState& state) const {
    return load.resolution == Resolution::own ? all_of((*sizes_)[load.id])
                                              : at_resolution(state.loaded, load.resolution);
}

Execution::PassState Execution::plan_pass(const Pass& pass) const {
    const std::vector<Size>& sizes = *sizes_;
    const Step& step = *pass.steps.first;
    const Size frame = sizes[step.frame().id];
    if (step.results.empty()) return {all_of(frame), {}, frame, {}, !records_.has_results_of(step)};
    PassState state{{}, {}, frame, sizes[step.results[0].id]};
    for (const GraphImage& store : pass.stores) {
        const Rect needed = images_[store.id].needed;
        state.stored = around_both(
            state.stored, store.resolution == Resolution::half ? doubled(needed, state.stored_size) : needed);
    }
    state.has_work = !is_empty(state.stored);
    if (!state.has_work) return state;

    if (pass.footprint.is_whole_image()) state.stored = all_of(state.stored_size);
    if (step.resizes()) {
        const Rect whole_rows{0, state.stored.y, state.stored_size.width, state.stored.height};
        state.loaded = pass.footprint.input_for(whole_rows, state.stored_size, state.loaded_size);
        if (!step.node->makes_parts_of_rows()) state.stored = whole_rows;
        return state;
    }

    state.loaded = pass.footprint.input_for(state.stored, state.stored_size, state.loaded_size);
    if (pass.needs_even_origin) state.loaded = doubled(halved(state.loaded), state.loaded_size);
    // A kernel takes what it loads for a whole image. Where that was cut out of a larger one the borders are
    // wrong, but they spoil only the halo.
    if (where_ == Memory::device || pass.needs_even_origin) state.stored = state.loaded;
    return state;
}

void Execution::plan_whole(const std::vector<Size>& sizes) {
    std::vector<Rect> wanted;
    wanted.reserve(section_.stores.size());
    for (const GraphImage& store : section_.stores) wanted.push_back(all_of(sizes[store.id]));
    plan(sizes, wanted);
}

void Execution::plan_in(const Arguments& images) {
    plan_whole(images.sizes);
    for (const auto* list : {&section_.loads, &section_.stores}) {
        for (const GraphImage& image : *list)
            place(image, images.views[image.id], all_of(images.sizes[image.id]));
    }
}

void Execution::place(const GraphImage& image, ImageView view, Rect rect) {
    images_[image.id] = {images_[image.id].needed, rect, view, true};
}

ImageView Execution::part_of(const GraphImage& image, Rect rect) const {
    const ImageState& state = images_[image.id];
    return state.view.roi({rect.x - state.rect.x, rect.y - state.rect.y, rect.width, rect.height});
}

// See PassOperands::spare.
bool Execution::needs_spare(const Pass& pass, const PassState& state) const {
    const Step& step = *pass.steps.first;
    if (pass.generated || !step.passes_samples_on() || !images_[pass.stores[0].id].is_placed) return false;
    const auto is_output = [&](const GraphImage& load) {
        return images_[load.id].is_placed && load.resolution == Resolution::full &&
               identical(part_of(load, state.stored), part_of(pass.stores[0], state.stored));
    };
    return !is_output(step.images.passed_on) && std::any_of(pass.loads.begin(), pass.loads.end(), is_output);
}

// The tile engine is fastest on rows that are aligned to 16 bytes, and the CPU on rows without gaps.
std::size_t Execution::pitch_of(Rect rect, Format format) const {
    return kernels::round_up<std::size_t>(rect.width * pixel_bytes(format),
                                          where_ == Memory::device ? kernels::vector_bytes : 1);
}

std::size_t Execution::temporary_bytes() {
    constexpr std::size_t allocation_alignment = 256;
    const int spare_buffer = program_.buffer_count();
    offsets_.assign(spare_buffer + 4, 0);
    const auto make_room = [&](int buffer, std::size_t bytes) {
        offsets_[buffer + 1] = std::max(offsets_[buffer + 1], kernels::round_up(bytes, allocation_alignment));
    };
    for (std::size_t index = 0; index < passes_.size(); ++index) {
        const Pass& pass = section_.first_pass[index];
        PassState& state = passes_[index];
        if (!state.has_work) continue;
        for (const GraphImage& store : pass.stores) {
            const ImageState& image = images_[store.id];
            if (!image.is_placed)
                make_room(program_.buffer_of(store), pitch_of(image.rect, store.format) * image.rect.height);
        }
        state.needs_spare = needs_spare(pass, state);
        if (state.needs_spare)
            make_room(spare_buffer, pitch_of(state.stored, pass.stores[0].format) * state.stored.height);
        const PassSizes sizes{size_of_rect(state.loaded), size_of_rect(state.stored), state.loaded_size,
                              state.stored_size};
        if (where_ != Memory::device || pass.generated) continue;
        make_room(spare_buffer + 1, pass.steps.first->node->scratch_bytes(sizes));
        if (!records_.knows_values_of(*pass.steps.first))
            make_room(spare_buffer + 2, kernels::most_settings_bytes);
    }
    std::partial_sum(offsets_.begin(), offsets_.end(), offsets_.begin());
    return offsets_.back();
}

void Execution::set_operands(const Pass& pass, const PassState& state, char* temporaries) {
    const int spare_buffer = program_.buffer_count();
    const auto image_in = [&](int buffer, Rect rect, Format format) {
        return ImageView(temporaries + offsets_[buffer], size_of_rect(rect), pitch_of(rect, format), format,
                         where_);
    };
    operands_.loads.clear();
    for (const GraphImage& load : pass.loads) {
        const Rect rect = loaded_rect(load, state);  // Only a measurement loads an empty one.
        operands_.loads.push_back(is_empty(rect) ? stand_in(load.format) : part_of(load, rect));
    }
    operands_.stores = {};
    for (const GraphImage& store : pass.stores) {
        ImageState& image = images_[store.id];
        if (!image.is_placed) image.view = image_in(program_.buffer_of(store), image.rect, store.format);
        operands_.stores.push_back(part_of(store, at_resolution(state.stored, store.resolution)));
    }
    operands_.loaded_part = {{state.loaded.x, state.loaded.y}, state.loaded_size};
    operands_.stored_part = {{state.stored.x, state.stored.y}, state.stored_size};
    operands_.spare =
        state.needs_spare ? image_in(spare_buffer, state.stored, pass.stores[0].format) : ImageView();

    operands_.values.clear();
    for (const Step& step : pass.steps) records_.add_sources_for(step, operands_.values);
    operands_.records = {};
    for (const GraphRecord& result : pass.steps.first->record_results)
        operands_.records.push_back(records_.address_of(result));
    operands_.scratch = temporaries + offsets_[spare_buffer + 1];
    operands_.settings = temporaries + offsets_[spare_buffer + 2];
}

void Execution::run(const char* caller, void* temporaries, StreamRef stream) {
    for (std::size_t index = 0; index < passes_.size(); ++index) {
        const Pass& pass = section_.first_pass[index];
        if (!passes_[index].has_work) continue;
        set_operands(pass, passes_[index], static_cast<char*>(temporaries));
        pass.generated ? pass.generated->launch(caller, pass.kernel, operands_, stream)
                       : run_unfused(pass, operands_, where_, stream);
    }
}

}  // namespace cuimg
