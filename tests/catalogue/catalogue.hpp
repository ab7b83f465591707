// One row for each operation that is a step. The tests make random calls and chains from the rows, and the
// benchmark's sweep times each in every format that it takes.
#pragma once

#include <cuimg/cuimg.hpp>

#include <optional>
#include <string>
#include <vector>

namespace cuimg::catalogue {

// The benchmark gives NPP these too.
inline constexpr int default_constant = 7;
inline constexpr float default_line_weight = 0.1F;
inline constexpr float default_matrix_weight = 0.02F;

// The parameters of all the operations together. The tests choose them at random, and the sweep starts from
// these defaults.
struct Parameters {
    Scalar constant = default_constant;
    Scalar upper = default_constant;  // A threshold's level, a range's end, or a constant border.
    double weight = 0.1;
    GrayWeights gray = gray_bt601;
    ChannelOrder order = ChannelOrder::rgb;
    HueRange range = HueRange::full;
    ThresholdMode mode = ThresholdMode::truncate;
    Comparison comparison = Comparison::less;
    Type type = Type::u8;
    ChannelMap map;
    Axis axis = Axis::x;
    Norm norm = Norm::l1;
    Neighbors neighbors = Neighbors::eight;
    Window window = 3;
    LocalMean local_mean = LocalMean::box;
    std::vector<float> horizontal;
    std::vector<float> vertical;
    std::vector<float> matrix;
    std::vector<std::uint8_t> table;

    std::optional<Alpha> alpha;
    Scale scale;
    Rounding rounding = Rounding::half_to_even;
    Aperture aperture = Aperture::three;
    Multiplier multiplier;
    Border border = Border::replicate;  // The only one that NPP has.
};

// The images that an operation reads. Those after the current image have its format, but a sum is f32.
enum class Operands {
    current,
    one_more,
    two_more,
    sum,  // A direct call updates its output, where a step takes the sum as an input.
    one_more_and_sum,
    one_more_and_alpha,  // Alpha has one channel.
    other,               // One more, and not the current image.
    nothing,             // Not even the current image.
};

enum class Results { one, two, one_per_channel };

struct StepArguments : Parameters {
    std::vector<Pipeline::Input> inputs;
};

struct CallArguments : Parameters {
    ConstImageView src;
    std::vector<ConstImageView> inputs;
    PerChannel<ImageView> outputs;
    std::optional<ConstImageView> mask;
    StreamRef stream{};

    ImageView dst() const { return outputs[0]; }
};

// Whether the GPU and the CPU give the same bytes.
enum class Precision { exact, transcendental };

// One case of the sweep.
struct Variant : Parameters {
    std::string name;
    Format input;
    std::vector<Format> further_inputs;
    std::optional<Type> output_type;  // Left out, the output is what the step makes.
    bool is_masked = false;
    Precision precision = Precision::exact;
};

struct Operation;

// What the sweep tries of one operation, for one format.
struct Sweep {
    const Operation& operation;
    Format format;
    std::vector<Variant> variants;

    // The result lasts until the next call.
    Variant& add(const std::string& name);
    Variant& add();
};

struct Operation {
    const char* name;
    Operands operands;
    void (*add)(Pipeline&, const StepArguments&);
    void (*call)(const CallArguments&);  // It must give what the step gives.
    void (*sweep)(Sweep&) = [](Sweep& once) { once.add(); };
    Results results = Results::one;

    bool accumulates() const { return operands == Operands::sum || operands == Operands::one_more_and_sum; }
    bool reads_current() const { return operands != Operands::other && operands != Operands::nothing; }

    // Of a step's images after the current one.
    std::vector<Format> further_formats(Format current) const;
    int outputs(Format input) const;

    // Empty if the step does not take these formats or parameters.
    std::optional<Format> output_for(Format input, const std::vector<Format>& further,
                                     const Parameters& parameters) const;
};

const std::vector<Operation>& pointwise_operations();
const std::vector<Operation>& filters();

// The pointwise operations, and then the filters.
const std::vector<Operation>& all_operations();

}  // namespace cuimg::catalogue
