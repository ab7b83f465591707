// A file in memory, for the few fields that no library gives.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace examples {

enum class ByteOrder { little_endian, big_endian };

// The unsigned 32-bit number at `offset`. Both functions throw std::out_of_range if the bytes end first.
inline std::uint32_t number_at(std::string_view bytes, std::size_t offset, ByteOrder order) {
    std::uint32_t number = 0;
    for (std::size_t i = 0; i < 4; ++i) {
        const std::size_t index = order == ByteOrder::big_endian ? i : 3 - i;
        number = number << 8 | static_cast<unsigned char>(bytes.at(offset + index));
    }
    return number;
}

inline void set_number_at(std::string& bytes, std::size_t offset, ByteOrder order, std::uint32_t number) {
    for (std::size_t i = 0; i < 4; ++i) {
        const std::size_t index = order == ByteOrder::big_endian ? 3 - i : i;
        bytes.at(offset + index) = static_cast<char>(number >> 8 * i);
    }
}

inline bool starts_with(std::string_view bytes, std::string_view start) {
    return bytes.substr(0, start.size()) == start;
}

// Between strings and the unsigned bytes of C libraries.
inline const unsigned char* unsigned_data(std::string_view bytes) {
    return reinterpret_cast<const unsigned char*>(bytes.data());
}

inline std::string_view bytes_at(const void* data, std::size_t size) {
    return {static_cast<const char*>(data), size};
}

}  // namespace examples
