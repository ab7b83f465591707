#include "src/graph/recipe.hpp"

#include <atomic>
#include <climits>
#include <utility>

#include "src/base/fail.hpp"

namespace cuimg {
namespace {

constexpr std::size_t most_outputs = max_channels;  // What OutputImages holds.

// A kept image's index is negative, and no two in the process have the same until 2^31 have been kept. So a
// pipeline knows its own, and those of the pipeline that it was copied from, and no others.
int next_kept_index() {
    static std::atomic<unsigned> count = 0;
    return -1 - static_cast<int>(count++ & INT_MAX);
}

void check_output_count(const char* caller, std::size_t count) {
    if (count <= most_outputs) return;
    fail(ErrorCode::invalid_argument, caller, "it would make ", count, " outputs; a pipeline has up to ",
         most_outputs);
}

}  // namespace

Recipe::Recipe(Format source, Fusion fusion) : fusion_(fusion), inputs_{{0, source}}, current_(inputs_) {}

std::vector<GraphImage> Recipe::outputs() const {
    std::vector<GraphImage> all = current_;
    all.insert(all.end(), added_outputs_.begin(), added_outputs_.end());
    return all;
}

int Recipe::add_input(Format format) {
    inputs_.push_back({image_count_++, format});
    return static_cast<int>(inputs_.size()) - 1;
}

int Recipe::keep() {
    check_open_end("Pipeline::keep", "nothing can be kept after ");
    const int index = name(current());
    if (latest_ == Latest::step) latest_ = Latest::keep;
    return index;
}

int Recipe::name(const GraphImage& image) {
    int index = next_kept_index();
    while (!kept_.emplace(index, image).second) index = next_kept_index();
    return index;
}

void Recipe::go_on_from(const Pipeline::Input& image) {
    current_ = {image_of("Pipeline::from", image)};
    latest_ = Latest::from;
}

void Recipe::add_output(const Pipeline::Input& image) {
    constexpr const char* caller = "Pipeline::add_output";
    check_output_count(caller, current_.size() + added_outputs_.size() + 1);
    added_outputs_.push_back(image_of(caller, image));
}

void Recipe::append(Step step) {
    check_open_end(step.name(), "no step can follow ");
    step.images.current = current();
    step.images.first_result_id = image_count_;
    connect_and_bind(step);
    check_output_count(step.name(), step.results.size() + added_outputs_.size());

    current_ = steps_.emplace_back(std::move(step)).results;
    image_count_ += static_cast<int>(current_.size());
    latest_ = Latest::step;
}

void Recipe::change_last_step(const char* caller, const std::function<void(Step&)>& change) {
    if (steps_.empty())
        fail(ErrorCode::invalid_argument, caller, "it changes the last step, and there is none");
    if (latest_ != Latest::step) {
        fail(ErrorCode::invalid_argument, caller, "it changes the last step, so it must come before ",
             latest_ == Latest::keep ? "keep()" : "from()");
    }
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

void Recipe::connect_and_bind(Step& step) const {
    Step::Images& images = step.images;
    const auto meaning_of = [&](const Source& source) {
        return source ? image_of(step.name(), *source) : images.current;
    };
    images.operands.clear();
    for (const Operand& operand : step.operands)
        images.operands.emplace_back(meaning_of(operand.view)).resolution = operand.resolution;
    images.passed_on = meaning_of(step.passed_on);
    images.size_model = meaning_of(step.size_model);
    if (step.mask) images.mask = meaning_of(step.mask);
    step.bind();
}

void Recipe::check_open_end(const char* caller, const char* refusal) const {
    if (latest_ != Latest::step) return;
    const Step& last = steps_.back();
    if (current_.size() > 1)
        fail(ErrorCode::invalid_argument, caller, refusal, last.name(), ", which gives ", current_.size(),
             " images");
    if (!last.takes_a_next_step) fail(ErrorCode::invalid_argument, caller, refusal, last.name());
}

}  // namespace cuimg
