#include "src/base/fail.hpp"

#include <array>
#include <charconv>

namespace cuimg {

Error::Error(ErrorCode code, const std::string& message) : std::runtime_error(message), code_(code) {}

std::string describe(double value) {
    std::array<char, 32> text{};
    return {text.data(), std::to_chars(text.data(), text.data() + text.size(), value).ptr};
}

std::string describe(Size size) {
    return describe(size.width) + "x" + describe(size.height);
}

std::string describe(Rect region) {
    return describe(Size{region.width, region.height}) + " at (" + describe(region.x) + ", " +
           describe(region.y) + ")";
}

std::string describe(Format format) {
    return to_string(format);
}

std::string describe(Memory memory) {
    if (memory == Memory::host) return "host memory";
    return memory == Memory::pinned ? "pinned memory" : "device memory";
}

void fail_with_parts(ErrorCode code, const char* operation, std::initializer_list<std::string_view> parts) {
    std::string message = std::string(operation) + ": ";
    for (const std::string_view part : parts) message += part;
    throw Error(code, message);
}

void check_format(const char* operation, Format format) {
    check_enum(operation, "type", format.type, Type::f32);
    if (format.channels >= 1 && format.channels <= max_channels) return;
    fail(ErrorCode::unsupported_format, operation, "format has ", format.channels,
         " channels; accepted: 1 to 4");
}

}  // namespace cuimg
