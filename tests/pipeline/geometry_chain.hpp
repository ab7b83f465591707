// A seeded random chain of a source, steps that move pixels and steps that do not, and a sink.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "tests/support/picture.hpp"
#include "tests/values/given_value.hpp"

namespace cuimg::test {

BorderOptions random_border(std::mt19937& random, Format format);

// Its crops and maps are made for one size of the source.
class GeometryChain {
public:
    GeometryChain(int seed, int longest_side);

    Pipeline pipeline(Fusion fusion) const;
    const std::string& description() const { return description_; }
    const std::vector<Picture>& inputs() const { return inputs_; }
    const std::vector<PlacedValue>& values() const { return values_; }
    // What the steps give one by one, on whole images on the CPU.
    const std::vector<Picture>& expected() const { return current_; }

private:
    using Inputs = std::vector<Pipeline::Input>;
    // `others` are the step's further images.
    using AddStep = std::function<void(Pipeline& pipeline, const Inputs& others)>;

    struct Link {
        AddStep add;
        std::vector<Format> others;
    };

    // Each leaves the chain as it is if its step does not suit the current image.
    void add(const AddStep& step, const std::vector<Size>& sizes, const std::vector<Picture>& others = {},
             const std::vector<AnyValue>& values = {});
    void add_source(int longest_side);
    void add_pointwise();
    void add_move();
    void add_resampling(int longest_side);
    void add_sink();

    Size size() const { return current_[0].size; }
    Format format() const { return current_[0].format; }
    Homography any_matrix(Size output);

    std::mt19937 random_;
    std::vector<Link> links_;
    std::vector<Picture> inputs_;
    std::vector<PlacedValue> values_;
    std::vector<Picture> current_;
    std::string description_;
};

}  // namespace cuimg::test
