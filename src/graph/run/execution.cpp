#include "src/graph/run/execution.hpp"
#include "src/graph/run/unfused_step.hpp"

#include <numeric>

#include "src/base/extent.hpp"
#include "src/graph/plan/step_traits.hpp"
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
        PassState& state = passes_[index];
        plan_pass(pass, state);
        if (!state.has_work) continue;
        for (const GraphImage& store : pass.stores)
            images_[store.id].rect = at_resolution(state.stored, store.resolution);
        for (const GraphImage& load : pass.loads) {
            Rect& needed = images_[load.id].needed;
            needed = around_both(needed, loaded_rect(pass, load, state));
        }
    }
}

Rect Execution::loaded_rect(const Pass& pass, const GraphImage& load, const PassState& state) const {
    if (pass.gathers()) return state.loads[&load - pass.loads.data()];
    return load.resolution == Resolution::own ? all_of((*sizes_)[load.id])
                                              : at_resolution(state.loaded, load.resolution);
}

// As Call::values, until the next call.
const AnySource* Execution::values_of(const Step& step) {
    operands_.values.clear();
    records_.add_sources_for(step, operands_.values);
    return operands_.values.empty() ? nullptr : operands_.values.data();
}

void Execution::plan_pass(const Pass& pass, PassState& state) {
    const std::vector<Size>& sizes = *sizes_;
    const Step& step = *pass.steps.first;
    state.loaded_size = sizes[step.frame().id];
    state.stored = {};
    if (step.results.empty()) {
        state.loaded = all_of(state.loaded_size);
        state.has_work = !records_.has_results_of(step);
        return;
    }
    state.stored_size = sizes[pass.steps.back().results[0].id];
    for (const GraphImage& store : pass.stores) {
        const Rect needed = images_[store.id].needed;
        state.stored = around_both(
            state.stored, store.resolution == Resolution::half ? doubled(needed, state.stored_size) : needed);
    }
    state.has_work = !is_empty(state.stored);
    if (!state.has_work) return;
    if (pass.gathers()) return plan_gathering(pass, state);

    if (step.resizes()) {
        const WholeSizes whole{state.loaded_size, state.stored_size};
        const AnySource* const values = changes_geometry(step) ? values_of(step) : nullptr;
        state.stored = step.node->output_for(state.stored, whole, values);
        state.loaded = step.node->input_for(state.stored, whole, values);
        return;
    }

    if (pass.footprint.is_whole_image()) state.stored = all_of(state.stored_size);
    state.loaded = pass.footprint.input_for(state.stored, state.stored_size, state.loaded_size);
    if (pass.needs_even_origin) state.loaded = doubled(halved(state.loaded), state.loaded_size);
    // A kernel takes what it loads for a whole image. Where that was cut out of a larger one the borders are
    // wrong, but they spoil only the halo.
    if (where_ == Memory::device || pass.needs_even_origin) state.stored = state.loaded;
}

// The kernel knows the whole images, and makes just what is wanted. So each step has rectangles of its own.
void Execution::plan_gathering(const Pass& pass, PassState& state) {
    const std::vector<Size>& sizes = *sizes_;
    if (has_role(pass.steps.back(), GatherRole::tensor_sink)) state.stored = all_of(state.stored_size);
    if (pass.needs_even_origin) state.stored = doubled(halved(state.stored), state.stored_size);
    state.loaded = state.stored;
    state.steps.resize(pass.steps.size());
    state.loads.assign(pass.loads.size(), {});
    for (const Step& step : pass.steps) {
        for (const GraphImage& result : step.results) images_[result.id].gathered = {};
    }
    for (const GraphImage& store : pass.stores) images_[store.id].gathered = state.stored;

    for (const Step* step = pass.steps.last; step-- != pass.steps.first;) {
        StepRects& rects = state.steps[step - pass.steps.first];
        rects = {{}, {}, sizes[step->frame().id], sizes[step->results[0].id]};
        for (const GraphImage& result : step->results)
            rects.output = around_both(rects.output, images_[result.id].gathered);
        rects.input = step->node->input_for(rects.output, {rects.input_size, rects.output_size},
                                            changes_geometry(*step) ? values_of(*step) : nullptr);
        for (const GraphImage& image : step->reads) {
            const auto load = static_cast<std::size_t>(index_of(pass.loads, image));
            if (load == pass.loads.size()) {
                images_[image.id].gathered = around_both(images_[image.id].gathered, rects.input);
                continue;
            }
            const Rect read =
                step->needs_even_origin() ? doubled(halved(rects.input), rects.input_size) : rects.input;
            state.loads[load] = around_both(state.loads[load], image.resolution == Resolution::own
                                                                   ? all_of(sizes[image.id])
                                                                   : at_resolution(read, image.resolution));
        }
    }
}

double Execution::work() const {
    constexpr double pixels_per_row_start = 32;
    double pixels = 0;
    for (std::size_t index = 0; index < passes_.size(); ++index) {
        const Pass& pass = section_.first_pass[index];
        if (!passes_[index].has_work) continue;
        for (const GraphImage& load : pass.loads) {
            const Rect rect = loaded_rect(pass, load, passes_[index]);
            pixels += (rect.width + pixels_per_row_start) * rect.height;
        }
    }
    return pixels;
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

// Whether a crop's result is just a part of its input. With a stored region, only the GPU knows which part.
bool Execution::is_a_view(const Pass& pass, const PassState& state) const {
    return pass.is_lone_crop() && !images_[pass.stores[0].id].is_placed &&
           size_of_rect(state.loaded) == size_of_rect(state.stored);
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

std::size_t Execution::scratch_bytes(const Pass& pass, const PassState& state) const {
    if (where_ != Memory::device) return 0;
    if (!pass.generated)
        return pass.steps.first->node->scratch_bytes(
            {size_of_rect(state.loaded), size_of_rect(state.stored), state.loaded_size, state.stored_size});
    // In a generated kernel, only a resampling can need any.
    for (const Step& step : pass.steps) {
        if (!pass.gathers() || !has_role(step, GatherRole::resampling)) continue;
        const StepRects& rects = state.steps[&step - pass.steps.first];
        return step.node->scratch_bytes(
            {size_of_rect(rects.input), size_of_rect(rects.output), rects.input_size, rects.output_size});
    }
    return 0;
}

std::size_t Execution::settings_bytes(const Pass& pass) const {
    if (where_ != Memory::device) return 0;
    if (!pass.generated)
        return records_.knows_values_of(*pass.steps.first) ? 0 : kernels::most_settings_bytes;
    const auto has_values = [](const Step& step) {
        return changes_geometry(step) && !step.record_uses.empty();
    };
    const auto has_stored_values = [&](const Step& step) {
        return has_values(step) && !records_.knows_values_of(step);
    };
    if (!pass.steps.any(has_stored_values)) return 0;
    return kernels::most_settings_bytes * std::count_if(pass.steps.begin(), pass.steps.end(), has_values);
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
        if (!state.has_work || is_a_view(pass, state)) continue;
        for (const GraphImage& store : pass.stores) {
            const ImageState& image = images_[store.id];
            if (!image.is_placed)
                make_room(program_.buffer_of(store), pitch_of(image.rect, store.format) * image.rect.height);
        }
        state.needs_spare = needs_spare(pass, state);
        if (state.needs_spare)
            make_room(spare_buffer, pitch_of(state.stored, pass.stores[0].format) * state.stored.height);
        make_room(spare_buffer + 1, scratch_bytes(pass, state));
        make_room(spare_buffer + 2, settings_bytes(pass));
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
    operands_.load_origins.clear();
    operands_.steps = state.steps;
    for (const GraphImage& load : pass.loads) {
        const Rect rect = loaded_rect(pass, load, state);  // Only a measurement loads an empty one.
        operands_.loads.push_back(is_empty(rect) ? stand_in(load.format) : part_of(load, rect));
        if (pass.gathers()) operands_.load_origins.push_back({rect.x, rect.y});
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
        if (is_a_view(pass, passes_[index])) {
            images_[pass.stores[0].id].view = part_of(pass.loads[0], passes_[index].loaded);
            continue;
        }
        set_operands(pass, passes_[index], static_cast<char*>(temporaries));
        pass.generated ? pass.generated->launch(caller, pass.kernel, operands_, stream)
                       : run_unfused(pass, operands_, where_, stream);
    }
}

}  // namespace cuimg
