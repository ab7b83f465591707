// The parts of a fused kernel's source that both engines share. The source only puts the library's own types
// together: it holds no formula, no constant and no text of the caller's.
#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <vector>

#include "src/graph/fusion/steps.hpp"

namespace cuimg {

// How much of a row one lane takes.
struct LaneWidth {
    int count;
    // If so, `count` is in samples, and a lane's packet may start in the middle of a pixel. Otherwise it is
    // in pixels.
    bool counts_samples = false;

    int samples_of(Format format) const { return counts_samples ? count : count * format.channels; }
    int bytes_of(Format format) const {
        return samples_of(format) * static_cast<int>(sample_bytes(format.type));
    }
};

// A fused kernel's second parameter: each step's functor, and after a filter's, its Borders.
class StepParameters {
public:
    explicit StepParameters(Steps steps);

    const std::vector<std::byte>& bytes() const { return bytes_; }
    // Of the type `Parameters`, whose members are functor0, functor1, borders1 and so on.
    const std::string& declaration() const { return declaration_; }

    // How many bytes a step adds.
    static std::size_t bytes_of(const Step& step);

private:
    std::vector<std::byte> bytes_;
    std::string declaration_;
};

// Writes the statements that take a lane's packet through steps.
struct StepWriter {
    Steps kernel;  // All of the kernel's steps.
    LaneWidth lanes;
    // The expression for a lane's packet of one of the pipeline's inputs.
    std::function<std::string(const Pipeline::Input&)> packet_of;
    std::string text{};

    // Takes the expression for the current image's packet, and returns that for the last step's result.
    std::string add_pointwise(Steps steps, std::string current);

    // Applies a step's mask and alpha option to `result`, and returns the name of the variable that then
    // holds it.
    std::string add_result(const Step& step, const std::string& current, std::string result);

    // Such as "parameters.functor3".
    std::string member(const char* kind, const Step& step) const;
};

// "name<a, b>" and "name(a, b)".
std::string instance(const std::string& name, const std::vector<std::string>& arguments);
std::string invocation(const std::string& name, const std::vector<std::string>& arguments);

struct KernelText {
    std::vector<const char*> engine_headers;
    const StepParameters& parameters;
    int most_threads;
    const char* arguments_type;
    std::string body;

    std::string whole_source() const;
};

}  // namespace cuimg
