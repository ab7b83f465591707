#include <cuimg/format.hpp>

namespace cuimg {

std::string to_string(Type type) {
    switch (type) {
        case Type::u8: return "u8";
        case Type::u16: return "u16";
        case Type::s16: return "s16";
        case Type::s32: return "s32";
        case Type::f16: return "f16";
        case Type::f32: return "f32";
    }
    return "?";
}

std::string to_string(Format format) {
    return to_string(format.type) + "c" + std::to_string(format.channels);
}

}  // namespace cuimg
