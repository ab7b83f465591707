#include "tests/compatibility/trial.hpp"

#include <array>
#include <cmath>
#include <cstring>
#include <limits>
#include <map>
#include <random>
#include <tuple>
#include <vector>

namespace cuimg::compatibility {
namespace {

constexpr Format bytes_format{Type::u8, 1};
constexpr int slot_bytes = 1 << 20;

std::uint32_t float_bits(float value) {
    std::uint32_t bits = 0;
    std::memcpy(&bits, &value, sizeof bits);
    return bits;
}

// In the low bits of the result. A quarter of the samples are 0, so that any image serves as a mask.
std::uint32_t random_sample(Type type, Samples samples, std::mt19937& random) {
    const auto kind = static_cast<std::uint32_t>(random() % 16);
    const auto bits = static_cast<std::uint32_t>(random());
    const bool is_extreme = samples == Samples::with_extremes && kind == 4 && bits % 4 == 0;
    if (kind < 4) return 0;
    if (type == Type::f16) {
        constexpr std::array<std::uint32_t, 4> extremes{0x7C00, 0xFC00, 0x7E00, 0x8000};
        const std::uint32_t sign = kind == 5 ? 0x8000 : 0;
        return is_extreme ? extremes.at(bits / 4 % 4) : sign + 0x2000 + bits % 0x3C00;
    }
    if (type == Type::f32) {
        constexpr std::array<std::uint32_t, 4> extremes{0x7F800000, 0xFF800000, 0x7FC00000, 0x80000000};
        if (is_extreme) return extremes.at(bits / 4 % 4);
        const float unit = static_cast<float>(bits >> 8) / (1 << 24);
        return float_bits(kind < 11 ? unit : static_cast<float>(bits % 1200) / 2 - 200);
    }
    return kind < 9 ? bits % 256 : bits;
}

using Recipe = std::tuple<int, int, int, Type, int, Samples>;

// Generating takes longer than most calls, so each image is generated once.
const Image& generated(int slot, Size size, Format format, Samples samples) {
    static std::map<Recipe, Image> images;
    Image& image = images[{slot, size.width, size.height, format.type, format.channels, samples}];
    if (!image.empty()) return image;
    image = Image(size, format, Memory::host);
    std::mt19937 random(slot + 1);
    const std::size_t bytes = sample_bytes(format.type);
    for (std::size_t offset = 0; offset < image.pitch() * size.height; offset += bytes) {
        const std::uint32_t sample = random_sample(format.type, samples, random);
        std::memcpy(image.row<char>(0) + offset, &sample, bytes);
    }
    return image;
}

bool is_nan(Type type, std::uint32_t bits) {
    return (type == Type::f16 && (bits & 0x7FFF) > 0x7C00) ||
           (type == Type::f32 && (bits & 0x7FFFFFFF) > 0x7F800000);
}

}  // namespace

void Hash::add_bytes(const void* bytes, std::size_t count) {
    for (std::size_t i = 0; i < count; ++i) {
        value_ = (value_ ^ static_cast<const std::uint8_t*>(bytes)[i]) * 0x100000001B3;
    }
}

void Hash::add_number(double number) {
    const double canonical = std::isnan(number) ? std::numeric_limits<double>::max() : number;
    add_bytes(&canonical, sizeof canonical);
}

ImageView Trial::generate(int slot, Size size, Format format, Samples samples) const {
    static std::map<std::pair<Memory, int>, Image> buffers;
    Image& buffer = buffers[{memory_, slot}];
    if (buffer.empty()) buffer = Image({slot_bytes, 1}, bytes_format, memory_);

    // Even slots are aligned to 16 bytes, and odd ones only to a sample.
    const std::size_t offset = slot % 2 * sample_bytes(format.type);
    const std::size_t pitch = (size.width * pixel_bytes(format) + 15) / 16 * 16 + offset;
    const ImageView bytes =
        buffer.roi({static_cast<int>(offset), 0, static_cast<int>(pitch) * size.height, 1});
    const ImageView view(bytes.data(), size, pitch, format, memory_);
    copy(generated(slot, size, format, samples), view);
    return view;
}

void Trial::add_image(ConstImageView image) {
    const Image host = download(image);
    const Type type = image.format().type;
    const std::size_t bytes = sample_bytes(type);
    for (std::size_t offset = 0; offset < host.pitch() * host.height(); offset += bytes) {
        std::uint32_t bits = 0;
        std::memcpy(&bits, host.row<char>(0) + offset, bytes);
        if (is_nan(type, bits)) bits = ~0U;
        hash_.add_bytes(&bits, bytes);
    }
}

void Trial::run(Size size, Samples samples, const std::function<void(const Images&)>& call) {
    // Odd widths get an unaligned first input and first output, and even widths aligned ones.
    const int odd = size.width % 2;
    const Images images{generate(odd, size, input_, samples),      generate(1 - odd, size, input_, samples),
                        generate(2, size, input_, samples),        generate(3, size, bytes_format),
                        generate(4 + odd, size, output_, samples), generate(5 - odd, size, output_, samples)};
    call(images);
    add_image(images.out);
}

void Trial::run(const std::function<void(const Images&)>& call) {
    run({37, 11}, Samples::with_extremes, call);
}

}  // namespace cuimg::compatibility
