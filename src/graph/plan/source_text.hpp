// The parts of a fused kernel's source that the engines share. The source only puts the library's own types
// and operators together: it holds no constant and no text of the caller's.
#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <vector>

#include "src/graph/plan/step_traits.hpp"

namespace cuimg {

// How much of a row one lane takes.
struct LaneWidth {
    int count;
    // If so, `count` is in samples, and a lane's packet may start in the middle of a pixel. Otherwise it is
    // in pixels.
    bool counts_samples = false;

    int samples_of(const GraphImage& image) const {
        if (counts_samples) return count;
        return count * image.format.channels / (image.resolution == Resolution::half ? 2 : 1);
    }
    int bytes_of(const GraphImage& image) const {
        return samples_of(image) * static_cast<int>(sample_bytes(image.format.type));
    }
};

// A fused kernel's second parameter: each step's functor, its setup if it has values that change, and the
// Borders of each input that it has a window on.
class StepParameters {
public:
    explicit StepParameters(Steps steps);

    // With one run's values, which are PassOperands::values. They may be in `room`.
    const void* bytes_with(const std::vector<AnySource>& values, std::vector<std::byte>& room) const;
    std::vector<std::byte> copy_with(const std::vector<AnySource>& values) const;
    // Of a step's functor, among those bytes.
    std::size_t offset_of(const Step& step) const { return offsets_[&step - steps_.first]; }
    // The headers that the steps' types need.
    std::string includes() const;
    // The statements that make the functors of the steps whose values change.
    std::string setups() const;
    // The source that declares the formulas' functors, and the type `Parameters`.
    std::string declaration() const;

    // Such as "parameters.functor3" and "parameters.borders3_0".
    std::string functor(const Step& step) const;
    std::string borders(const Step& step, const WindowedInput& window) const;

    // How many bytes a step adds.
    static std::size_t bytes_of(const Step& step);

private:
    Steps steps_;
    std::vector<std::byte> bytes_;
    std::vector<std::size_t> offsets_;

    struct SourcePlace {
        std::size_t offset;
        std::size_t bytes;
    };
    std::vector<SourcePlace> source_places_;  // Where each value's source goes.
};

// Writes the statements that take a lane's packets through steps.
class StepWriter {
public:
    // The expressions for what comes from the engine.
    struct Engine {
        std::function<std::string(const GraphImage&)> packet;  // Reads an image from before these steps.
        std::function<std::string(const GraphImage&, int rows)> neighborhood;
        std::string place;  // Where the lane's first pixel lies.
    };

    StepWriter(const StepParameters& parameters, LaneWidth lanes, Engine engine);

    // For a pointwise step or a formula.
    void add(const Step& step) { add(step, parameters_.functor(step)); }
    // The same with another expression for the functor.
    void add(const Step& step, const std::string& functor);
    // Applies a step's mask and alpha option to `result`, and names it. Several results come joined.
    void add_result(const Step& step, std::string result);

    void define(const std::string& name, const std::string& value) {
        add_statement("const auto " + name + " = " + value);
    }
    void add_statement(const std::string& statement) { text_ += "        " + statement + ";\n"; }
    // Replaces Engine::place for the steps that follow.
    void move_to(std::string place) { engine_.place = std::move(place); }

    std::string packet_of(const GraphImage& image) const;
    const std::string& text() const { return text_; }

private:
    std::string formula_result(const Step& step) const;

    const StepParameters& parameters_;
    LaneWidth lanes_;
    Engine engine_;
    std::vector<GraphImage> results_;  // Those that are in registers.
    std::string text_;
};

// "name<a, b>" and "name(a, b)".
std::string instance(const std::string& name, const std::vector<std::string>& arguments);
std::string invocation(const std::string& name, const std::vector<std::string>& arguments);
// Such as "name<u8, 3>".
std::string instance_for(const std::string& name, Format format);

struct KernelText {
    std::vector<std::string> engine_headers;
    const StepParameters& parameters;
    int most_threads;
    const char* arguments_type;
    std::string body;

    std::string whole_source() const;
};

}  // namespace cuimg
