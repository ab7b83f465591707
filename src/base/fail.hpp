// Building the library's errors.
#pragma once

#include <cuimg/error.hpp>
#include <cuimg/format.hpp>
#include <cuimg/geometry.hpp>
#include <cuimg/image_view.hpp>

#include <initializer_list>
#include <string>
#include <string_view>
#include <type_traits>

namespace cuimg {

// A value as a message shows it, whatever the locale.
std::string describe(double value);
std::string describe(Size size);
std::string describe(Rect region);
std::string describe(Format format);
std::string describe(Memory memory);

inline std::string_view describe(std::string_view text) {
    return text;
}

template <class Integer, class = std::enable_if_t<std::is_integral_v<Integer>>>
std::string describe(Integer value) {
    return std::to_string(value);
}

[[noreturn]] void fail_with_parts(ErrorCode code, const char* operation,
                                  std::initializer_list<std::string_view> parts);

// Throws an Error with the message "operation: parts...".
template <class... Parts>
[[noreturn]] void fail(ErrorCode code, const char* operation, const Parts&... parts) {
    fail_with_parts(code, operation, {describe(parts)...});
}

// Takes the place of a std::bad_alloc.
[[noreturn]] inline void fail_without_host_memory(const char* operation) {
    fail(ErrorCode::out_of_memory, operation, "cannot allocate its working memory on the host");
}

// A cast can put any number in an enum. `last` is its last enumerator.
template <class Enum>
void check_enum(const char* operation, const char* argument, Enum value, Enum last) {
    if (static_cast<unsigned>(value) <= static_cast<unsigned>(last)) return;
    fail(ErrorCode::invalid_argument, operation, argument, " is ", static_cast<int>(value),
         "; accepted: its enumerators, 0 to ", static_cast<int>(last));
}

void check_format(const char* operation, Format format);

}  // namespace cuimg
