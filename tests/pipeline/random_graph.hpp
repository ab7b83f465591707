// A seeded random graph, as a pipeline and as the separate calls and plain formulas that it must equal.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "tests/support/picture.hpp"
#include "tests/support/random_parameters.hpp"
#include "tests/values/given_value.hpp"

namespace cuimg::test {

class RandomGraph {
public:
    explicit RandomGraph(int seed);

    Pipeline pipeline(Fusion fusion) const;
    const std::string& description() const { return description_; }

    std::vector<Picture> random_inputs(Size source, std::mt19937& random) const;
    std::vector<Picture> expected(const std::vector<Picture>& inputs) const;
    // For its parameters.
    std::vector<PlacedValue> values() const;

private:
    // An input, or a step and its result. Both lists below are by the index of a link.
    struct Link {
        Format format{};
        int size_rule = 0;
        int from = 0;
        std::function<void(Pipeline&, const std::vector<Pipeline::Input>&)> add{};  // Null for an input.
        std::function<Picture(const std::vector<Picture>&)> evaluate{};
        std::vector<AnyValue> values{};  // Of the parameters that `add` adds.
    };

    Link operation_from(int from, const std::vector<Operation>& operations);
    Link formula_from(int from);
    Link resize_from(int from);
    Link move_from(int from);
    Link warp_from(int from);
    Link nv12_from(int from);
    Link otsu_from(int from) const;
    Link changing_from(int from);
    Link measured_from(int from);
    Link planes_from(int from);
    void try_to_add_step();
    void add_mask(Link& link);

    int any_link();
    int add_size_rule(const std::function<Size(Size)>& from_source);
    // Of that size. It is often an earlier link, and otherwise a new input.
    int link_like(int size_rule, Format format);

    std::mt19937 random_;
    std::vector<Link> links_;
    std::vector<std::function<Size(Size)>> size_rules_;  // From the source's size.
    std::vector<int> outputs_;
    bool changes_sizes_;
    std::string description_;
};

}  // namespace cuimg::test
