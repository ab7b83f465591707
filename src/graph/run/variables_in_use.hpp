// The Variables that a frame of a FrameQueue reads or writes while it runs.
#pragma once

#include <cuimg/run_arguments.hpp>

#include <algorithm>
#include <vector>

#include "src/base/fail.hpp"

namespace cuimg {

class VariablesInUse {
public:
    // A Variable that has been read already must not be among the `inputs`.
    VariablesInUse(const InputImages& inputs, const OutputImages& outputs)
        : read_(inputs.values), written_(outputs.values) {}

    // Frames run side by side, so what one of them wrote would reach another only by chance.
    void check_apart_from(const char* caller, const InputImages& inputs, const OutputImages& outputs) const {
        check_apart(caller, "inputs", inputs.values, written_);
        check_apart(caller, "outputs", outputs.values, written_);
        check_apart(caller, "outputs", outputs.values, read_);
    }

private:
    using Values = std::vector<detail::ValueArgument>;

    static void check_apart(const char* caller, const char* list, const Values& given, const Values& in_use) {
        for (const detail::ValueArgument& value : given) {
            const auto is_same = [&](const detail::ValueArgument& other) {
                return other.variable == value.variable;
            };
            if (value.variable == nullptr || std::none_of(in_use.begin(), in_use.end(), is_same)) continue;
            fail(ErrorCode::overlap, caller, list, "[", value.position,
                 "] is a Variable that an earlier frame uses, and one of the two writes it; pop that frame "
                 "first, or give each frame its own Variable");
        }
    }

    Values read_;
    Values written_;
};

}  // namespace cuimg
