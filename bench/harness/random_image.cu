#include <cuimg/cuimg.hpp>

#include <cstdint>

#include "bench/harness/random_image.hpp"

namespace cuimg::bench {
namespace {

constexpr unsigned threads = 256;

// Each byte is a hash of its index: SplitMix64's finaliser.
__global__ void fill_randomly(std::uint8_t* bytes, std::size_t count, std::uint64_t seed) {
    const std::size_t index = std::size_t{blockIdx.x} * threads + threadIdx.x;
    std::uint64_t bits = (index + (seed << 40)) * 0x9E3779B97F4A7C15ULL;
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9ULL;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EBULL;
    if (index < count) bytes[index] = static_cast<std::uint8_t>(bits >> 56);
}

}  // namespace

Image random_image(Size size, Format format, int seed) {
    Image image(size, format, Memory::device);
    if (format.type == Type::f16 || format.type == Type::f32) {
        convert(random_image(size, {Type::u16, format.channels}, seed), image, 1.0 / 65535, 0);
    } else {
        const std::size_t bytes = image.row_bytes() * image.height();
        fill_randomly<<<static_cast<unsigned>((bytes + threads - 1) / threads), threads>>>(
            image.row<std::uint8_t>(0), bytes, seed);
    }
    StreamRef().synchronize();
    return image;
}

void draw_scene(ImageView image) {
    const auto noise_of_scale = [&](int pixels) {
        return random_image({image.width() / pixels + 1, image.height() / pixels + 1}, image.format(),
                            pixels);
    };
    Image layer(image.size(), image.format(), Memory::device);
    const auto mix_in = [&](int pixels, Interpolation interpolation, double share) {
        resize(noise_of_scale(pixels), layer, interpolation);
        blend(image, layer, image, 1 - share, share);
    };
    resize(noise_of_scale(200), image, Interpolation::bilinear);
    mix_in(37, Interpolation::nearest, 0.35);
    mix_in(6, Interpolation::bilinear, 0.15);
    mix_in(1, Interpolation::nearest, 0.04);
    StreamRef().synchronize();
}

void draw_texture(ImageView image) {
    draw_scene(image);
    convert(image, image, 1.75, -96);
    StreamRef().synchronize();
}

}  // namespace cuimg::bench
