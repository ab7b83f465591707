// A pipeline as the caller has described it: its inputs, its steps and its outputs.
#pragma once

#include <functional>
#include <string>
#include <unordered_map>
#include <variant>
#include <vector>

#include "src/graph/nodes/step.hpp"

namespace cuimg {

// A record that is given to each run.
struct RecordInput {
    GraphRecord record;
    std::size_t position;  // Among all the inputs.
    std::string name;      // The caller's, for errors. It may be empty.
};

// A record, or one of its numbers, that each run writes to a Variable.
struct RecordOutput {
    RecordUse use;
    bool is_number;
    std::size_t position = 0;  // Among all the outputs.
};

// A function that throws leaves the recipe as it was.
class Recipe {
public:
    Recipe(Format source, Fusion fusion);

    Fusion fusion() const { return fusion_; }
    int value_count() const { return value_count_; }
    const std::vector<GraphImage>& inputs() const { return inputs_; }  // The source first.
    const std::vector<RecordInput>& parameters() const { return parameters_; }
    const std::vector<Step>& steps() const { return steps_; }
    const std::vector<GraphImage>& current() const {
        return current_;
    }  // Several after a step such as split.
    // The current images, and then the added ones.
    std::vector<GraphImage> outputs() const;
    std::vector<RecordOutput> record_outputs() const;

    // The size of the first current image, if the steps make it the same in every run.
    std::optional<Size> fixed_size() const;

    // A function that makes a Pipeline::Input returns its index.
    int add_input(Format format);
    int keep();
    std::vector<int> keep_planes();
    int name(const GraphImage& image);  // As keep(), for any image.

    detail::RecordName add_parameter(RecordType type, std::string name);
    void go_on_from(const Pipeline::Input& image);
    void add_output(const Pipeline::Input& image);
    void add_output(const ChangingValue& value);
    void drop_current_image();
    // Returns the names of the step's records.
    std::vector<detail::RecordName> append(Step step);
    void change_last_step(const char* caller, const std::function<void(Step&)>& change);

private:
    // Steps that join the recipe together, or not at all.
    struct NewSteps {
        std::vector<Step> steps;
        int value_count;
    };

    detail::RecordName name(const GraphRecord& record);
    GraphImage image_of(const char* caller, const Pipeline::Input& input) const;
    GraphRecord record_of(const char* caller, detail::RecordName name) const;
    // Where the value is a formula, this adds the step that computes it.
    RecordUse use_of(const char* caller, const char* parameter, const ChangingValue& value,
                     NewSteps& added) const;
    void add_step(Step step, NewSteps& added) const;
    void take(NewSteps added);
    void connect_and_bind(Step& step) const;
    void check_open_end(const char* caller, const char* refusal) const;
    void check_output_count(const char* caller, std::size_t current, std::size_t added) const;

    Fusion fusion_;
    int value_count_ = 1;
    std::vector<GraphImage> inputs_;
    std::vector<RecordInput> parameters_;
    std::vector<Step> steps_;
    std::vector<GraphImage> current_;
    bool writes_current_ = true;
    std::vector<std::variant<GraphImage, RecordOutput>> added_outputs_;
    std::unordered_map<int, GraphImage> kept_;      // By the index of their Pipeline::Input.
    std::unordered_map<int, GraphRecord> records_;  // By the index of their RecordName.
    const char* final_step_ = nullptr;              // The current image's step, if none can follow that.

    // The call that has ended the last step's changes, or null if into() and where() may still come.
    const char* closing_call_ = nullptr;
};

}  // namespace cuimg
