// Which formats an operation accepts. Nobody writes that down: it is read off the list of its functors, and
// so is the error that lists what would have been accepted.
#pragma once

#include <cuimg/format.hpp>

#include <cstddef>
#include <optional>

#include "kernels/core/signature.hpp"
#include "src/base/call.hpp"
#include "src/base/sample_type.hpp"

namespace cuimg {

// What one of a functor's operands accepts.
struct OperandRule {
    Type type = Type::u8;
    int channels = 0;  // 0 means any number, if all the images have it.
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

// The rules of a list of functors, in its order.
struct FormatRules {
    const FunctorRule* rules;
    int count;
    TypeMatch type_match;

    bool accepts(int index, const Call& call) const;

    // The index of the first rule that the call's images meet.
    std::optional<int> find(const Call& call) const;

    // The same, but if there is none it throws an Error that lists the accepted formats.
    int match(const Call& call) const;
};

}  // namespace cuimg
