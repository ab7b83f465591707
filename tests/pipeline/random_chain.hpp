// A seeded random chain, as pipelines and as the separate calls that they must equal.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "tests/support/picture.hpp"
#include "tests/support/random_parameters.hpp"

namespace cuimg::test {

// The chains are dealt out to this many tests, which can then compile side by side.
inline constexpr int shares = 16;

class RandomChain {
public:
    // Seeds in a row go through all the operations of step.
    explicit RandomChain(int seed);
    // From two to six small filters, each with its own border, and some pointwise steps around them.
    static RandomChain of_filters(int seed);

    Pipeline pipeline(Fusion fusion) const;
    std::string description() const;

    std::vector<Picture> random_inputs(Size size, std::mt19937& random) const;
    // From direct calls on the CPU.
    std::vector<Picture> expected(const std::vector<Picture>& inputs) const;

private:
    struct Link {
        const Operation* operation;
        Parameters parameters;
        std::vector<int> inputs{};
        std::optional<int> mask{};
        std::optional<Type> into{};
        Format output{};
        int outputs = 1;
    };

    RandomChain() = default;

    bool try_to_add(const Operation& operation, std::mt19937& random);
    int input_of(Format format, std::mt19937& random);

    std::vector<Format> formats_;
    std::vector<Link> links_;
};

}  // namespace cuimg::test
