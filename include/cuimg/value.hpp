/// @file
/// Values that change from one run of a pipeline to the next: parameters and measurements.
#pragma once

#include <cuimg/detail/export.hpp>
#include <cuimg/detail/record.hpp>
#include <cuimg/expr.hpp>
#include <cuimg/measure.hpp>

#include <type_traits>
#include <vector>

namespace cuimg {
namespace detail {

// A pipeline's name for one of its records. No two pipelines use the same, unless one is a copy of the other.
struct RecordName {
    int index = 0;
};

// One of the record's numbers.
CUIMG_API Expr expr_of(RecordName record, int channel);

}  // namespace detail

/// A value that each run of a pipeline has anew: a parameter, or a measurement. A step takes it where it
/// would take a constant of type `T`. It serves in its own pipeline, and in copies that are made afterwards.
template <class T>
class Value {
public:
    /// @cond
    explicit Value(detail::RecordName name) noexcept : name_(name) {}
    detail::RecordName name() const noexcept { return name_; }
    /// @endcond

    /// For a Scalar: the number of this channel, for a formula or for a step that takes a number. A Scalar of
    /// one value has it in every channel.
    template <class Same = T, std::enable_if_t<std::is_same_v<Same, Scalar>, int> = 0>
    Expr operator[](int channel) const {
        return detail::expr_of(name_, channel);
    }

private:
    detail::RecordName name_;
};

/// A number is an Expr, so formulas take it as it is.
template <>
class Value<double> : public Expr {
public:
    /// @cond
    explicit Value(detail::RecordName name) : Expr(detail::expr_of(name, 0)) {}
    /// @endcond
};

/// What a step takes where its direct call takes a Scalar: a Scalar, a Value<Scalar>, or one to four numbers.
///
/// Here, and wherever a step takes an Expr for a number, that may be a constant, a Value's number, or a
/// formula of those: `{mean[1] / mean[0], 1, mean[1] / mean[2]}`. Such a formula reads no image. It is
/// computed once in a run, in float, and has up to max_value_terms terms and max_value_reads numbers of
/// Values.
class CUIMG_API StepScalar {
public:
    StepScalar(const Scalar& constant);
    StepScalar(Value<Scalar> value) : record_(value.name()) {}

    template <class... Numbers,
              class = std::enable_if_t<sizeof...(Numbers) <= max_channels &&
                                       (std::is_convertible_v<const Numbers&, Expr> && ...)>>
    StepScalar(const Numbers&... numbers) : numbers_{Expr(numbers)...} {}

    /// @cond
    const std::vector<Expr>& numbers() const noexcept { return numbers_; }
    detail::RecordName record() const noexcept { return record_; }
    /// @endcond

private:
    std::vector<Expr> numbers_;
    detail::RecordName record_;  // A Value<Scalar> in place of the numbers, unless its index is 0.
};

inline constexpr int max_value_terms = 128;
inline constexpr int max_value_reads = 16;

/// The most percentiles that one step finds.
inline constexpr int max_step_percentiles = 4;

/// Bins for a step. Their range may change from run to run: `StepBins{range.min[0], range.max[0]}`.
struct StepBins {
    Expr low;
    Expr high;
    int count;

    StepBins(const Expr& from, const Expr& to, int bins = max_bins) : low(from), high(to), count(bins) {}
    StepBins(const Bins& bins) : low(bins.low), high(bins.high), count(bins.count) {}
};

/// What Pipeline::mean_and_deviation() gives.
struct MeanDeviationValues {
    Value<Scalar> mean;
    Value<Scalar> deviation;
};

/// What Pipeline::min_max() gives.
struct MinMaxValues {
    Value<Scalar> min;
    Value<Scalar> max;
};

}  // namespace cuimg
