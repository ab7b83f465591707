#include "src/engines/shared/output_writer.hpp"

#include <algorithm>
#include <cstring>

#include "src/runtime/instruction_set.hpp"

namespace cuimg::cpu {
namespace {

using kernels::AlphaRule;
using kernels::u8;

struct Merge {
    const u8* results;
    const u8* alpha;  // The pixels whose fourth channel to take.
    const u8* mask;
    u8* output;
    std::size_t pixels;
};

// Samples are moved as bytes, which may alias whatever type the loop wrote.
template <class Bits>
Bits sample_at(const u8* samples, std::size_t index) {
    Bits bits;
    std::memcpy(&bits, samples + index * sizeof(Bits), sizeof(Bits));
    return bits;
}

// A pixel that the mask leaves out is not even rewritten with its own value, as another thread may be writing
// it.
template <class Bits, std::size_t Channels>
void merge_pixels(const Merge merge) {
    constexpr std::size_t pixel_bytes = Channels * sizeof(Bits);
    const auto write_pixel = [&](std::size_t x, u8* to) {
        for (std::size_t channel = 0; channel < Channels; ++channel) {
            const auto sample =
                sample_at<Bits>(channel == 3 ? merge.alpha : merge.results, x * Channels + channel);
            std::memcpy(to + channel * sizeof(Bits), &sample, sizeof(Bits));
        }
    };
    // Most groups of a real mask are wholly set, or not at all.
    constexpr std::size_t group = 32;
    for (std::size_t first = 0; first < merge.pixels; first += group) {
        const std::size_t end = std::min(first + group, merge.pixels);
        u8 selected = 0;
        for (std::size_t x = first; x < end; ++x) selected += merge.mask[x] != 0 ? 1 : 0;
        if (selected == group) {
            CUIMG_INDEPENDENT_ITERATIONS
            for (std::size_t x = first; x < first + group; ++x)
                write_pixel(x, merge.output + x * pixel_bytes);
        } else if (selected > 0) {
            // Listing the selected pixels first takes no branch that noise would make the CPU mispredict.
            std::array<std::size_t, group> listed;
            for (std::size_t x = first, count = 0; x < end; count += merge.mask[x++] != 0 ? 1 : 0)
                listed[count] = x;
            for (std::size_t i = 0; i < selected; ++i)
                write_pixel(listed[i], merge.output + listed[i] * pixel_bytes);
        }
    }
}

template <class Bits>
void merge_channels(const Merge& merge, int channels) {
    switch (channels) {
        case 1: return vectorised<merge_pixels<Bits, 1>>(merge);
        case 2: return vectorised<merge_pixels<Bits, 2>>(merge);
        case 3: return vectorised<merge_pixels<Bits, 3>>(merge);
        default: return vectorised<merge_pixels<Bits, 4>>(merge);
    }
}

constexpr auto full_mask = [] {
    std::array<u8, segment_pixels> mask{};
    for (u8& pixel : mask) pixel = 1;
    return mask;
}();

}  // namespace

void OutputWriter::open(kernels::OutputRows output, Format format, const kernels::Selection& selection,
                        kernels::InputRows first_input) {
    output_ = output;
    format_ = format;
    selection_ = selection;
    first_input_ = first_input;
    if (!takes_everything()) results_ = std::make_unique<Results>();
}

bool OutputWriter::takes_everything() const {
    return selection_.mask.data == nullptr && selection_.alpha == AlphaRule::process;
}

u8* OutputWriter::target(const Segment& place) {
    return takes_everything() ? output_.row(place.y) + place.x * pixel_bytes(format_)
                              : results_->bytes.data();
}

void OutputWriter::commit(const Segment& place) {
    if (takes_everything()) return;
    const std::size_t offset = place.x * pixel_bytes(format_);
    Merge merge{results_->bytes.data(), results_->bytes.data(), full_mask.data(),
                output_.row(place.y) + offset, place.pixels};
    if (selection_.alpha == AlphaRule::copy) merge.alpha = first_input_.row(place.y) + offset;
    if (selection_.alpha == AlphaRule::leave) merge.alpha = merge.output;
    if (selection_.mask.data != nullptr) merge.mask = selection_.mask.row(place.y) + place.x;

    switch (sample_bytes(format_.type)) {
        case 1: return merge_channels<u8>(merge, format_.channels);
        case 2: return merge_channels<kernels::u16>(merge, format_.channels);
        default: return merge_channels<kernels::u32>(merge, format_.channels);
    }
}

}  // namespace cuimg::cpu
