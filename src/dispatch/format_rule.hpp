// Which formats an operation accepts. Nobody writes that down: it is read off the list of its functors, and
// so is the error that lists what would have been accepted.
#pragma once

#include <cuimg/format.hpp>

#include <cstddef>
#include <optional>
#include <vector>

#include "kernels/layout/signature.hpp"
#include "src/dispatch/call.hpp"
#include "src/dispatch/sample_type.hpp"

namespace cuimg {

// What one of a functor's operands accepts.
struct OperandRule {
    Type type = Type::u8;
    int channels = 0;  // 0: any number, the same in all images.
    int planes = 1;

    template <class Element>
    static constexpr OperandRule of() {
        using Layout = kernels::Storage<Element>;
        return {type_of<kernels::Stored<typename Layout::Sample>>(),
                Layout::blind_to_channels ? 0 : Layout::samples, Layout::planes};
    }
};

// A functor's inputs and then its output.
using FunctorRule = PerChannel<OperandRule>;

enum class TypeMatch {
    exact,
    by_size,  // The functor only moves bits, so it takes any type of its size, the same in all images.
};

// The index of the first rule that the call's images meet.
std::optional<std::size_t> find_rule(const Call& call, const std::vector<FunctorRule>& rules,
                                     TypeMatch type_match);

// The same, but it throws if there is none.
std::size_t match_formats(const Call& call, const std::vector<FunctorRule>& rules, TypeMatch type_match);

}  // namespace cuimg
