// The numbers, matrices and regions that an operation takes. In a step, each may change from run to run.
#pragma once

#include <cuimg/value.hpp>

#include <memory>
#include <vector>

#include "src/base/number_check.hpp"
#include "src/graph/nodes/records.hpp"

namespace cuimg {

// How the caller has described a value that changes: as a whole record, or with a formula for each channel.
struct ChangingValue {
    detail::RecordName record;
    std::vector<Expr> channels;
};

// What the caller has passed for one of an operation's parameters.
class GivenValue {
public:
    template <class T, std::enable_if_t<detail::is_record<T>, int> = 0>
    GivenValue(const T& constant) : source_(given_source(detail::Record::of(constant))) {}
    template <class T, std::enable_if_t<!std::is_same_v<T, double> && !std::is_same_v<T, Scalar>, int> = 0>
    GivenValue(Value<T> value)
        : source_(given_source(detail::Record::of(T()))),
          changing_(std::make_shared<ChangingValue>(ChangingValue{value.name(), {}})) {}
    GivenValue(const StepScalar& scalar);
    GivenValue(const Expr& number);

    // The constant. For a value that changes, it is a stand-in for binding the node.
    const AnySource& source() const { return source_; }
    // Null for a constant.
    const ChangingValue* changing() const { return changing_.get(); }

private:
    AnySource source_;
    std::shared_ptr<const ChangingValue> changing_;
};

// Throws unless the `given` of this source suits the call. `name` is the parameter's in the public header.
using ValueCheck = void (*)(const Binding& binding, const char* name, const AnySource& source);

// The same for two values that must suit each other.
using PairCheck = void (*)(const Binding& binding, const AnySource& first, const AnySource& second);

struct NodeValue {
    const char* name;
    GivenValue given;
    ValueCheck check;  // Null if any value will do.
    // Checks this value together with the node's previous one, in each run in which the host knows both.
    PairCheck check_with_previous = nullptr;
};

// The usual checks of a number or a Scalar. Each also wants one value, or one for each of the input's
// channels.

// Any but NaN.
void check_numbers(const Binding& binding, const char* name, const AnySource& source);
// The same, and NaN too if the input's samples are floats.
void check_samples(const Binding& binding, const char* name, const AnySource& source);
// Finite as a float, or as a double if either image is s32.
void check_weights(const Binding& binding, const char* name, const AnySource& source);
// Finite, and above 0.
void check_positive(const Binding& binding, const char* name, const AnySource& source);

// Calls `check(value)` for each channel's value, and throws if there are not as many as the input has
// channels.
template <class Check>
void for_each_channel_value(const Binding& binding, const char* name, const AnySource& source, Check check) {
    const auto values = given_in<Scalar>(source);
    const int channels = binding.input.channels;
    for (int c = 0; c < (values.size() == 1 ? 1 : channels); ++c)
        check(NumberCheck(binding, name).for_channel(values, c, channels));
}

}  // namespace cuimg
