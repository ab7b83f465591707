#include "src/graph/plan/instructions.hpp"

namespace cuimg {

double pointwise_instructions(Steps steps) {
    double instructions = 0;
    for (const Step& step : steps) {
        const DeviceCode& code = *step.code;
        instructions += static_cast<double>(code.instructions) *
                        (code.blind_to_channels ? step.output().channels : 1) / code.element_pixels;
    }
    return instructions;
}

FilterInstructions filter_instructions(const FilterCode& filter) {
    constexpr double widening = 1.5;
    constexpr double finishing = 2;
    const auto [width, height, results, samples_per_register] = filter.registers;
    const double across = widening + width * results;
    const double down = results == 0 ? width * height : height * results;
    // Sums that outgrow a pair are made and finished a sample at a time.
    constexpr double per_single_result = 4;
    const double singles =
        samples_per_register > 1 && !filter.finishes_pairs ? down / 2 + per_single_result : 0;
    return {across / samples_per_register, (down + finishing) / samples_per_register + singles};
}

}  // namespace cuimg
