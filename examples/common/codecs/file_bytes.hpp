// A file in memory, for reading the few fields that OpenCV's decoders ignore.
#pragma once

#include <cstdint>
#include <stdexcept>
#include <string_view>

namespace examples {

enum class ByteOrder { little_endian, big_endian };

// The unsigned number in `count` bytes from `offset` on. Throws std::out_of_range if the bytes end first.
inline std::uint32_t number_at(std::string_view bytes, std::size_t offset, std::size_t count,
                               ByteOrder order) {
    std::uint32_t number = 0;
    for (std::size_t i = 0; i < count; ++i) {
        const std::size_t index = order == ByteOrder::big_endian ? i : count - 1 - i;
        number = number << 8 | static_cast<unsigned char>(bytes.at(offset + index));
    }
    return number;
}

inline bool starts_with(std::string_view bytes, std::string_view start) {
    return bytes.substr(0, start.size()) == start;
}

}  // namespace examples
