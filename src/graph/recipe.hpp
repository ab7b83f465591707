// A pipeline as the caller has described it: its inputs, its steps and its outputs.
#pragma once

#include <functional>
#include <unordered_map>
#include <vector>

#include "src/graph/step.hpp"

namespace cuimg {

// Whatever throws leaves it as it was.
class Recipe {
public:
    Recipe(Format source, Fusion fusion);

    Fusion fusion() const { return fusion_; }
    int image_count() const { return image_count_; }
    const std::vector<GraphImage>& inputs() const { return inputs_; }  // The source first.
    const std::vector<Step>& steps() const { return steps_; }
    const GraphImage& current() const { return current_[0]; }
    // The current images, and then the added ones.
    std::vector<GraphImage> outputs() const;

    // These three return the index of the new Pipeline::Input.
    int add_input(Format format);
    int keep();
    int name(const GraphImage& image);  // As keep(), for any image.

    void go_on_from(const Pipeline::Input& image);
    void add_output(const Pipeline::Input& image);
    void append(Step step);
    void change_last_step(const char* caller, const std::function<void(Step&)>& change);

private:
    GraphImage image_of(const char* caller, const Pipeline::Input& input) const;
    void connect_and_bind(Step& step) const;
    void check_open_end(const char* caller, const char* refusal) const;

    Fusion fusion_;
    int image_count_ = 1;
    std::vector<GraphImage> inputs_;
    std::vector<Step> steps_;
    std::vector<GraphImage> current_;  // There are several after a step such as split.
    std::vector<GraphImage> added_outputs_;
    std::unordered_map<int, GraphImage> kept_;  // By the index of their Pipeline::Input.

    // What the last call has been, not counting add_input() and add_output().
    enum class Latest { step, keep, from } latest_ = Latest::from;
};

}  // namespace cuimg
