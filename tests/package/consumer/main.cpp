#include <cuimg/cuimg.hpp>

#include <cstdint>
#include <string>

static_assert(CUIMG_VERSION >= 200);

int main() {
    const std::string version = std::to_string(CUIMG_VERSION_MAJOR) + "." +
                                std::to_string(CUIMG_VERSION_MINOR) + "." +
                                std::to_string(CUIMG_VERSION_PATCH);
    if (version != cuimg::version()) return 1;

    const auto memory = cuimg::gpu_count() > 0 ? cuimg::Memory::device : cuimg::Memory::host;
    cuimg::Image image({3, 2}, {cuimg::Type::u8, 1}, memory);
    cuimg::fill(image, 10);
    cuimg::Pipeline(image.format()).invert().run(image, image);
    if (cuimg::download(image).row<std::uint8_t>(1)[2] != 245) return 1;

    // The exception's type has to cross the library's boundary too.
    try {
        image.roi({0, 0, 9, 9});
    } catch (const cuimg::Error& error) {
        return error.code() == cuimg::ErrorCode::invalid_argument ? 0 : 1;
    }
    return 1;
}
