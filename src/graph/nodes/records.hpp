// Between the API's values and the kernels' records.
#pragma once

#include <cuimg/variable.hpp>

#include <cstddef>
#include <cstring>

#include "kernels/core/records.hpp"

namespace cuimg {

using detail::RecordType;
using kernels::AnySource;
using kernels::ScalarRecord;

// Such as "a number" or "a Homography".
const char* describe(RecordType type);

inline bool is_scalar(RecordType type) {
    return type == RecordType::number || type == RecordType::scalar;
}

// A source that has this value as its `given`.
AnySource given_source(const detail::Record& record);

template <class Record>
kernels::RecordSource<Record> source_as(const AnySource& source) {
    static_assert(offsetof(kernels::RecordSource<Record>, given) == offsetof(AnySource, given));
    kernels::RecordSource<Record> typed;
    std::memcpy(static_cast<void*>(&typed), &source, sizeof typed);
    return typed;
}

// `T` is a record, or the API's type for one.
template <class T>
T given_in(const AnySource& source) {
    T value{};
    std::memcpy(static_cast<void*>(&value), &source.given, sizeof value);
    return value;
}

inline void set_given(AnySource& source, const ScalarRecord& record) {
    std::memcpy(static_cast<void*>(&source.given), &record, sizeof record);
}

// Whether any of the value's numbers is NaN.
bool has_nan(const detail::Record& record);

namespace detail {

// Variable's friend.
struct Variables {
    // For a Variable on the GPU, this is the value that was last set.
    static Record value_on_host(const AnyVariable& variable);
    static void* address(const AnyVariable& variable) { return variable.address(); }
    static RecordType type(const AnyVariable& variable) { return variable.last_set_.type; }
};

}  // namespace detail
}  // namespace cuimg
