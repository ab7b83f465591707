#include "src/graph/plan/recipe.hpp"

#include <atomic>
#include <climits>
#include <iterator>
#include <utility>

#include "src/base/fail.hpp"
#include "src/graph/nodes/expr_node.hpp"
#include "src/graph/nodes/record_formula.hpp"

namespace cuimg {
namespace {

// The index of a kept image or a record is negative, and no two in the process are the same until 2^31 have
// been given out. So a pipeline knows its own, and those of the pipeline that it was copied from, and no
// others.
template <class Named>
int add_under_new_index(std::unordered_map<int, Named>& names, const Named& named) {
    static std::atomic<unsigned> count = 0;
    while (true) {
        const int index = -1 - static_cast<int>(count++ & INT_MAX);
        if (names.emplace(index, named).second) return index;
    }
}

}  // namespace

Recipe::Recipe(Format source, Fusion fusion) : fusion_(fusion), inputs_{{0, source}}, current_(inputs_) {}

std::vector<GraphImage> Recipe::outputs() const {
    std::vector<GraphImage> all = writes_current_ ? current_ : std::vector<GraphImage>();
    for (const auto& output : added_outputs_) {
        if (const auto* image = std::get_if<GraphImage>(&output)) all.push_back(*image);
    }
    return all;
}

std::vector<RecordOutput> Recipe::record_outputs() const {
    std::vector<RecordOutput> all;
    std::size_t position = writes_current_ ? current_.size() : 0;
    for (const auto& output : added_outputs_) {
        if (const auto* record = std::get_if<RecordOutput>(&output))
            all.push_back({record->use, record->is_number, position});
        ++position;
    }
    return all;
}

std::optional<Size> Recipe::fixed_size() const {
    std::vector<std::optional<Size>> sizes(value_count_);
    for (const Step& step : steps_) {
        if (step.results.empty() || step.gives.size_from_region != nullptr) continue;
        std::optional<Size> size = sizes[(step.resizes() ? step.images.size_model : step.frame()).id];
        if (step.resizes()) size = size ? step.gives.size(*size) : step.gives.size.constant();
        for (const GraphImage& result : step.results) {
            if (result.resolution == Resolution::full) sizes[result.id] = size;
        }
    }
    return sizes[current_[0].id];
}

int Recipe::add_input(Format format) {
    inputs_.push_back({value_count_++, format});
    return static_cast<int>(inputs_.size()) - 1;
}

detail::RecordName Recipe::add_parameter(RecordType type, std::string name) {
    const GraphRecord record{value_count_++, type, type == RecordType::scalar ? 0 : 1};
    parameters_.push_back({record, inputs_.size() + parameters_.size(), std::move(name)});
    return this->name(record);
}

int Recipe::keep() {
    check_open_end("Pipeline::keep", "nothing can be kept after ");
    return keep_planes()[0];
}

std::vector<int> Recipe::keep_planes() {
    if (current_.size() == 1) check_open_end("Pipeline::keep_planes", "nothing can be kept after ");
    std::vector<int> indices;
    indices.reserve(current_.size());
    for (const GraphImage& image : current_) indices.push_back(name(image));
    if (closing_call_ == nullptr) closing_call_ = "keep()";
    return indices;
}

int Recipe::name(const GraphImage& image) {
    return add_under_new_index(kept_, {image.id, image.format});
}

detail::RecordName Recipe::name(const GraphRecord& record) {
    return {add_under_new_index(records_, record)};
}

void Recipe::go_on_from(const Pipeline::Input& image) {
    current_ = {image_of("Pipeline::from", image)};
    final_step_ = nullptr;
    closing_call_ = "from()";
}

void Recipe::add_output(const Pipeline::Input& image) {
    constexpr const char* caller = "Pipeline::add_output";
    check_output_count(caller, current_.size(), added_outputs_.size() + 1);
    added_outputs_.emplace_back(image_of(caller, image));
}

void Recipe::add_output(const ChangingValue& value) {
    constexpr const char* caller = "Pipeline::add_output";
    check_output_count(caller, current_.size(), added_outputs_.size() + 1);
    if (value.record.index == 0 && value.channels.empty())
        fail(ErrorCode::invalid_argument, caller, "value has no numbers");
    NewSteps added{{}, value_count_};
    const RecordUse use = use_of(caller, "value", value, added);
    added_outputs_.emplace_back(RecordOutput{use, use.size() == 1});
    if (!added.steps.empty()) closing_call_ = "add_output() of a formula";
    take(std::move(added));
}

void Recipe::drop_current_image() {
    writes_current_ = false;
}

std::vector<detail::RecordName> Recipe::append(Step step) {
    check_open_end(step.name(), "no step can follow ");
    NewSteps added{{}, value_count_};
    add_step(std::move(step), added);
    const Step& last = added.steps.back();
    if (last.results.empty()) {
        closing_call_ = "a measurement";
    } else {
        check_output_count(last.name(), last.results.size(), added_outputs_.size());
        current_ = last.results;
        final_step_ = last.gives.is_final || current_.size() > 1 ? last.name() : nullptr;
        closing_call_ = nullptr;
    }
    std::vector<detail::RecordName> names;
    names.reserve(last.record_results.size());
    for (const GraphRecord& record : last.record_results) names.push_back(name(record));
    take(std::move(added));
    return names;
}

// NOLINTBEGIN(misc-no-recursion): a formula's own values are no formulas, so it goes one level deep.
void Recipe::add_step(Step step, NewSteps& added) const {
    if (step.node->has_changing_values()) {
        for (const NodeValue& value : step.node->values()) {
            const ChangingValue* changing = value.given.changing();
            step.record_uses.push_back(changing != nullptr ? use_of(step.name(), value.name, *changing, added)
                                                           : RecordUse{});
        }
    }
    step.images.current = current_[0];
    step.first_result_id = added.value_count;
    connect_and_bind(step);
    added.value_count += static_cast<int>(step.results.size() + step.record_results.size());
    added.steps.push_back(std::move(step));
}

RecordUse Recipe::use_of(const char* caller, const char* parameter, const ChangingValue& value,
                         NewSteps& added) const {
    if (value.record.index != 0) return {record_of(caller, value.record)};
    const detail::ExprNode& first = *detail::ExprNode::of(value.channels[0]);
    if (value.channels.size() > 1 || first.term.kind != Term::Kind::value) {
        add_step(record_formula_step(caller, parameter, value.channels), added);
        return {added.steps.back().record_results[0]};
    }
    const GraphRecord record = record_of(caller, first.record);
    const int channels = record.size > 1 ? record.size : max_channels;
    if (first.term.channel < 0 || first.term.channel >= channels) {
        fail(ErrorCode::invalid_argument, caller, parameter, " reads channel ", first.term.channel,
             " of a Value; accepted: 0 to ", channels - 1);
    }
    return {record, first.term.channel};
}
// NOLINTEND(misc-no-recursion)

void Recipe::take(NewSteps added) {
    std::move(added.steps.begin(), added.steps.end(), std::back_inserter(steps_));
    value_count_ = added.value_count;
}

void Recipe::change_last_step(const char* caller, const std::function<void(Step&)>& change) {
    if (steps_.empty())
        fail(ErrorCode::invalid_argument, caller, "it changes the last step, and there is none");
    if (closing_call_ != nullptr)
        fail(ErrorCode::invalid_argument, caller, "it changes the last step, so it must come before ",
             closing_call_);
    Step last = steps_.back();
    change(last);
    connect_and_bind(last);
    current_ = last.results;
    steps_.back() = std::move(last);
}

GraphImage Recipe::image_of(const char* caller, const Pipeline::Input& input) const {
    if (input.index() < 0) {
        const auto found = kept_.find(input.index());
        if (found != kept_.end()) return found->second;
        fail(ErrorCode::invalid_argument, caller, "a kept image is another pipeline's");
    }
    const auto index = static_cast<std::size_t>(input.index());
    if (index < inputs_.size() && inputs_[index].format == input.format()) return inputs_[index];
    fail(ErrorCode::invalid_argument, caller, "an input is another pipeline's");
}

GraphRecord Recipe::record_of(const char* caller, detail::RecordName name) const {
    const auto found = records_.find(name.index);
    if (found == records_.end()) fail(ErrorCode::invalid_argument, caller, "a Value is another pipeline's");
    return found->second;
}

void Recipe::connect_and_bind(Step& step) const {
    Step::Images& images = step.images;
    const auto meaning_of = [&](const Source& source) {
        return source ? image_of(step.name(), *source) : images.current;
    };
    images.operands.clear();
    for (const Operand& operand : step.operands)
        images.operands.emplace_back(meaning_of(operand.view)).resolution = operand.resolution;
    images.passed_on = meaning_of(step.passed_on);
    images.size_model = meaning_of(step.gives.size_model);
    if (step.mask) images.mask = meaning_of(step.mask);
    step.bind();
}

void Recipe::check_open_end(const char* caller, const char* refusal) const {
    if (final_step_ == nullptr) return;
    if (current_.size() == 1) fail(ErrorCode::invalid_argument, caller, refusal, final_step_);
    fail(ErrorCode::invalid_argument, caller, refusal, final_step_, ", which gives ", current_.size(),
         " images; keep_planes() names them, and from() goes on from one");
}

void Recipe::check_output_count(const char* caller, std::size_t current, std::size_t added) const {
    const std::size_t count = (writes_current_ ? current : 0) + added;
    if (count <= max_outputs) return;
    fail(ErrorCode::invalid_argument, caller, "it would make ", count, " outputs; a pipeline has up to ",
         max_outputs);
}

}  // namespace cuimg
