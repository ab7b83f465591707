// Every step that a pipeline has, beside the direct call that it must equal.
#pragma once

#include <cuimg/cuimg.hpp>

#include <random>
#include <vector>

namespace cuimg::test {

// Random parameters for any step.
struct Parameters {
    Scalar constant;
    Scalar upper;
    double weight;
    ChannelOrder order;
    HueRange range;
    ThresholdMode mode;
    Comparison comparison;
    Type type;
    ChannelMap map;
    Axis axis;
    Norm norm;
    Neighbors neighbors;
    Window window = 1;
    std::vector<float> horizontal;
    std::vector<float> vertical;
    std::vector<float> matrix;
    std::vector<std::uint8_t> table;

    Alpha alpha;
    Scale scale;
    Rounding rounding;
    Aperture aperture;
    Multiplier multiplier;
    Border border;

    static Parameters random(Format format, std::mt19937& random);
};

// Up to two further images in the format of the image so far, or for an accumulation, the second in f32.
enum class Operands { none, one, two, sum, one_and_sum };

struct StepArguments : Parameters {
    std::vector<Pipeline::Input> inputs;
};

struct CallArguments : Parameters {
    ConstImageView src;
    std::vector<ConstImageView> inputs;
    OutputImages outputs;
    std::optional<ConstImageView> mask;

    ImageView dst() const { return outputs[0]; }
};

struct StepKind {
    const char* name;
    Operands operands;
    void (*add)(Pipeline&, const StepArguments&);
    void (*call)(const CallArguments&);

    bool accumulates() const { return operands == Operands::sum || operands == Operands::one_and_sum; }

    // Of the images after the first.
    std::vector<Format> further_formats(Format first) const;
    int outputs(Format input) const;
};

const std::vector<StepKind>& pointwise_kinds();
const std::vector<StepKind>& filter_kinds();

// Through the pointwise kinds, and then the filters.
int count_of_kinds();
const StepKind& kind_number(int number);

}  // namespace cuimg::test
