// Four pixels in a lane's registers, where they are, and how they are loaded.
#pragma once

#include "kernels/engines/gather/layout.hpp"
#include "kernels/engines/shared/pixel_column.cuh"

namespace cuimg::kernels {

// One pixel's bytes. Any others in its last word may hold anything.
template <class Element>
using PixelWords = Words<divide_rounding_up(size_of<Element>, word_bytes)>;

template <class Element>
using SampleOf = typename Storage<Element>::Sample;
template <class Element>
inline constexpr int channels_of = Storage<Element>::samples;

// From each sample's bits.
template <class Element>
CUIMG_DEVICE PixelWords<Element> pixel_of_bits(const u32 (&bits)[channels_of<Element>]) {
    constexpr int channels = channels_of<Element>;
    PixelWords<Element> pixel;
    if constexpr (size_of<SampleOf<Element>> == 1) {
        pixel[0] = pixel_word(bits);
    } else {
        CUIMG_UNROLL
        for (int i = 0; i < pixel.count; ++i) {
            if constexpr (size_of<SampleOf<Element>> == word_bytes) {
                pixel[i] = bits[i];
            } else {
                pixel[i] = 2 * i + 1 < channels
                               ? __byte_perm(bits[2 * i], bits[(2 * i + 1) % channels], 0x5410)
                               : bits[2 * i];
            }
        }
    }
    return pixel;
}

template <class Element>
CUIMG_DEVICE PixelWords<Element> words_of(const Element& samples) {
    u32 bits[channels_of<Element>];
    CUIMG_UNROLL
    for (int c = 0; c < channels_of<Element>; ++c) bits[c] = to_bits(samples[c]);
    return pixel_of_bits<Element>(bits);
}

template <class T, int Channels>
CUIMG_DEVICE PixelWords<Pixel<T, Channels>> rounded_words(const Pixel<As<float, T>, Channels>& exact) {
    constexpr int count = PixelWords<Pixel<T, Channels>>::count * samples_per_word<T>;
    As<float, T> samples[count];
    CUIMG_UNROLL
    for (int c = 0; c < count; ++c) samples[c] = exact[lesser(c, Channels - 1)];
    return pack(samples);
}

template <class Element>
CUIMG_DEVICE Element samples_of(const PixelWords<Element>& pixel) {
    Element samples;
    CUIMG_UNROLL
    for (int c = 0; c < channels_of<Element>; ++c) samples[c] = unpack<SampleOf<Element>>(pixel, c);
    return samples;
}

// The pixel that starts with the first of these words.
template <class Element>
CUIMG_DEVICE PixelWords<Element> leading_pixel(const Pixel<u32, 4>& words) {
    PixelWords<Element> pixel;
    CUIMG_UNROLL
    for (int i = 0; i < pixel.count; ++i) pixel[i] = words[i];
    return pixel;
}

// A quad has two forms. In a Quad each pixel has words of its own, as gathering needs. A PackedQuad is a
// packet, as pointwise steps need. Either gives both, so no conversion is made that nobody asks for.
template <class AnyElement>
struct Quad {
    using Element = AnyElement;
    static constexpr int bytes = size_of<Element>;

    PixelWords<Element> pixels[quad_pixels];

    CUIMG_DEVICE const Quad& apart() const { return *this; }

    CUIMG_DEVICE Words<bytes> packet() const {
        if constexpr (bytes == 1) {
            const u32 words[]{pixels[0][0], pixels[1][0], pixels[2][0], pixels[3][0]};
            return {pixel_word(words)};
        } else {
            Words<bytes> packed;
            CUIMG_UNROLL
            for (int word = 0; word < bytes; ++word) packed[word] = packed_word(word * word_bytes);
            return packed;
        }
    }

private:
    // The packet's four bytes from `first` on lie in at most two of the pixels' words.
    CUIMG_DEVICE u32 packed_word(int first) const {
        const auto word_with = [&](int byte) { return pixels[byte / bytes][byte % bytes / word_bytes]; };
        const auto start_of_word = [](int byte) { return byte - byte % bytes % word_bytes; };
        u32 picks = 0;
        CUIMG_UNROLL
        for (int i = 0; i < word_bytes; ++i) {
            const bool is_in_first = start_of_word(first + i) == start_of_word(first);
            picks |= ((first + i) % bytes % word_bytes + (is_in_first ? 0 : word_bytes)) << 4 * i;
        }
        return picks == 0x3210 ? word_with(first)
                               : __byte_perm(word_with(first), word_with(first + word_bytes - 1), picks);
    }
};

template <class AnyElement>
struct PackedQuad {
    using Element = AnyElement;
    static constexpr int bytes = size_of<Element>;

    Words<bytes> words;

    CUIMG_DEVICE const Words<bytes>& packet() const { return words; }

    CUIMG_DEVICE Quad<Element> apart() const {
        Quad<Element> quad;
        CUIMG_UNROLL
        for (int i = 0; i < quad_pixels * PixelWords<Element>::count; ++i) {
            const int pixel = i / PixelWords<Element>::count;
            const int word = i % PixelWords<Element>::count;
            const int first = pixel * bytes + word * word_bytes;
            const int last = lesser(first + word_bytes, (pixel + 1) * bytes) - 1;
            quad.pixels[pixel][word] =
                first % word_bytes == 0 ? words[first / word_bytes]
                                        : __funnelshift_r(words[first / word_bytes], words[last / word_bytes],
                                                          8 * (first % word_bytes));
        }
        return quad;
    }
};

// The quad of `make(0)` to `make(3)`. Rolled, it has one copy of that code, and still stays in registers.
template <class Element, bool Unrolled, class Make>
CUIMG_DEVICE Quad<Element> quad_of(const Make& make) {
    Quad<Element> quad{};
    if constexpr (Unrolled) {
        CUIMG_UNROLL
        for (int i = 0; i < quad_pixels; ++i) quad.pixels[i] = make(i);
    } else {
        CUIMG_KEEP_ROLLED
        for (int i = 0; i < quad_pixels; ++i)
            quad = {{quad.pixels[1], quad.pixels[2], quad.pixels[3], make(i)}};
    }
    return quad;
}

inline constexpr u32 all_of_quad = (1 << quad_pixels) - 1;  // A bit for each pixel.

// The places of a quad's pixels, which may be anywhere in their image.
struct Scattered {
    PixelPlace places[quad_pixels];
    bool may_be_border = true;  // If not, no pad has put a border at any of them.

    CUIMG_DEVICE static Scattered all_at(PixelPlace place) { return {{place, place, place, place}}; }
    CUIMG_DEVICE PixelPlace of_pixel(int index) const { return places[index]; }
};

enum class RowAccess {
    any_alignment,  // Without a branch, which would keep one quad's loads from overlapping with the next's.
    aligned,        // See SourceLimits::is_aligned.
    prefetch,       // The loads give zeros, and the compiler drops the steps that follow them.
};

// Places that no pad has put a border at, and that in the source's images are four pixels of a row from a
// multiple of four on.
template <RowAccess Access>
struct InARow : Scattered {};

// Two neighbours in a row, and the two below them.
struct InASquare : Scattered {
    CUIMG_DEVICE static InASquare from(PixelPlace first) {
        const auto [x, y] = first;
        return {{{{x, y}, {x + 1, y}, {x, y + 1}, {x + 1, y + 1}}}};
    }
};

// A pixel of 1, 2, 4, 8 or 16 bytes as one value.
template <int Bytes>
using WholeUnit =
    Conditional<Bytes == 1, u8, Conditional<Bytes == 2, u16, Words<divide_rounding_up(Bytes, 4)>>>;

template <int Bytes>
CUIMG_DEVICE auto load_unit(const u8* address) {
    if constexpr (Bytes <= 2) {
        return Words<1>{load<WholeUnit<Bytes>>(address)};
    } else {
        return load<WholeUnit<Bytes>>(address);
    }
}

template <int Bytes, int Count>
CUIMG_DEVICE void store_unit(u8* address, const Words<Count>& pixel) {
    if constexpr (Bytes <= 2) {
        store(address, static_cast<WholeUnit<Bytes>>(pixel[0]));
    } else {
        store(address, pixel);
    }
}

// Whether one instruction moves each of the image's pixels. With two or four channels that is nearly always.
template <class Element, class Byte>
CUIMG_DEVICE bool has_whole_pixels(const Rows<Byte>& image) {
    return channels_of<Element> == 1 || (channels_of<Element> != 3 && image.aligned_to(sizeof(Element)));
}

// The samples are `step` bytes apart.
template <class Element>
CUIMG_DEVICE PixelWords<Element> load_samples(const u8* first, int step = size_of<SampleOf<Element>>) {
    u32 bits[channels_of<Element>];
    CUIMG_UNROLL
    for (int c = 0; c < channels_of<Element>; ++c) bits[c] = load<Bits<SampleOf<Element>>>(first + c * step);
    return pixel_of_bits<Element>(bits);
}

template <class Byte>
CUIMG_DEVICE Byte* address_of(const Rows<Byte>& image, PixelPlace place, u32 pixel_bytes) {
    Byte* address = image.data + u64{static_cast<u32>(place.x)} * pixel_bytes;
#ifdef __CUDA_ARCH__
    // Left to itself, the compiler would add the image's address again for each row of a loop.
    asm("mad.lo.u64 %0, %1, %2, %0;" : "+l"(address) : "l"(u64{static_cast<u32>(place.y)}), "l"(image.pitch));
    __builtin_assume(__isGlobal(address));
    return address;
#else
    return address + static_cast<u32>(place.y) * image.pitch;
#endif
}

// `address(i)` is that of pixel i.
template <class Element, class Address>
CUIMG_DEVICE Quad<Element> load_pixels(const InputRows& image, const Address& address) {
    if (has_whole_pixels<Element>(image))
        return quad_of<Element, true>([&](int i) { return load_unit<size_of<Element>>(address(i)); });
    return quad_of<Element, true>([&](int i) { return load_samples<Element>(address(i)); });
}

template <class Element>
CUIMG_DEVICE Quad<Element> load_quad(const InputRows& image, const Scattered& at) {
    return load_pixels<Element>(image,
                                [&](int i) { return address_of(image, at.places[i], sizeof(Element)); });
}

template <class Element>
CUIMG_DEVICE Quad<Element> load_quad(const InputRows& image, const InASquare& at) {
    const u8* const first = address_of(image, at.places[0], sizeof(Element));
    return load_pixels<Element>(image,
                                [&](int i) { return first + i / 2 * image.pitch + i % 2 * sizeof(Element); });
}

// So many bytes of a row, whose offset in it is a multiple of their number. In an unaligned image it also
// reads up to three bytes on either side: see SourceLimits::margin_columns.
template <int Bytes, RowAccess Access>
CUIMG_DEVICE auto load_from_row(const u8* address) {
    using Result = Words<divide_rounding_up(Bytes, word_bytes)>;
    if constexpr (Access == RowAccess::prefetch) {
        prefetch_to_l2(address);
        return Result{};
    } else if constexpr (Access == RowAccess::aligned) {
        return load_unit<Bytes>(address);
    } else if constexpr (Bytes < word_bytes) {
        return load_samples<Pixel<u8, Bytes>>(address);
    } else {
        return load_unaligned<Result>(address);
    }
}

template <class Element, RowAccess Access>
CUIMG_DEVICE PackedQuad<Element> load_quad(const InputRows& image, const InARow<Access>& at) {
    constexpr int bytes = size_of<Element>;
    return {load_from_row<quad_pixels * bytes, Access>(address_of(image, at.places[0], bytes))};
}

}  // namespace cuimg::kernels
