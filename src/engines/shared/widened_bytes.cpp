#include "src/engines/shared/widened_bytes.hpp"

#include <array>
#include <cstdint>

#include "kernels/core/sample.hpp"
#include "src/runtime/instruction_set.hpp"

#ifdef CUIMG_CHOOSES_AVX2
#include <immintrin.h>
#endif

namespace cuimg::cpu {
namespace {

using kernels::u8;

#ifdef CUIMG_CHOOSES_AVX2

// A vector has two halves of four numbers, and a byte shuffle stays within each.
constexpr std::size_t vector_numbers = 8;
using Shuffle = std::array<signed char, 32>;
constexpr signed char zero_byte = -1;

// The shuffle that widens one channel of eight pixels. Those are loaded as their first 16 bytes and their
// last 16.
template <int Channels>
constexpr Shuffle spreading(int channel) {
    Shuffle shuffle{};
    for (int byte = 0; byte < 32; ++byte) {
        const int first_loaded = byte < 16 ? 0 : 8 * Channels - 16;
        shuffle[byte] = byte % 4 == 0 ? static_cast<signed char>(byte / 4 * Channels + channel - first_loaded)
                                      : zero_byte;
    }
    return shuffle;
}

// The shuffle that turns four bytes of each channel into four pixels.
template <int Channels>
constexpr Shuffle interleaving() {
    Shuffle shuffle{};
    for (int byte = 0; byte < 32; ++byte)
        shuffle[byte] = static_cast<signed char>(byte % 16 % Channels * 4 + byte % 16 / Channels);
    return shuffle;
}

CUIMG_AVX2 inline __m256i loaded(const void* from) {
    return _mm256_loadu_si256(static_cast<const __m256i*>(from));
}

CUIMG_AVX2 inline void put(int* to, __m256i numbers) {
    _mm256_storeu_si256(reinterpret_cast<__m256i*>(to), numbers);
}

CUIMG_AVX2 inline void put(float* to, __m256i numbers) {
    _mm256_storeu_ps(to, _mm256_cvtepi32_ps(numbers));
}

CUIMG_AVX2 inline __m256i rounded(const int* from) {
    return loaded(from);
}

// NaN passes the minimum, and is converted to the least integer.
CUIMG_AVX2 inline __m256i rounded(const float* from) {
    return _mm256_cvtps_epi32(_mm256_min_ps(_mm256_set1_ps(255), _mm256_loadu_ps(from)));
}

// Each half of the result has four saturated bytes of a, then of b, c and d.
template <class Work>
CUIMG_AVX2 inline __m256i packed(const Work* a, const Work* b, const Work* c, const Work* d) {
    return _mm256_packus_epi16(_mm256_packs_epi32(rounded(a), rounded(b)),
                               _mm256_packs_epi32(rounded(c), rounded(d)));
}

// The processor's own prefetching falls behind while a functor works.
template <int Channels>
void prefetch_ahead(const u8* pixels) {
    constexpr std::size_t distance = 2048;
    prefetch(reinterpret_cast<std::uintptr_t>(pixels) + distance, plane_length * Channels);
}

// widen_vectors and narrow_vectors return how many pixels they have done, and leave the last few.
template <int Channels, class Work>
CUIMG_AVX2 std::size_t widen_vectors(const u8* pixels, Work* planes, std::size_t count) {
    static constexpr std::array shuffles{spreading<Channels>(0), spreading<Channels>(1),
                                         spreading<Channels>(2), spreading<Channels>(3)};
    prefetch_ahead<Channels>(pixels);
    std::size_t x = 0;
#pragma GCC unroll 4
    for (; x + vector_numbers <= count; x += vector_numbers) {
        const auto* first = reinterpret_cast<const __m128i*>(pixels + x * Channels);
        if constexpr (Channels == 1) {
            put(planes + x, _mm256_cvtepu8_epi32(_mm_loadl_epi64(first)));
        } else {
            const auto* last =
                reinterpret_cast<const __m128i*>(pixels + (x + vector_numbers) * Channels - 16);
            const __m256i bytes = _mm256_loadu2_m128i(last, first);
            for (int c = 0; c < Channels; ++c)
                put(planes + c * plane_length + x, _mm256_shuffle_epi8(bytes, loaded(&shuffles[c])));
        }
    }
    return x;
}

template <int Channels, class Work>
CUIMG_AVX2 std::size_t narrow_vectors(const Work* planes, u8* pixels, std::size_t count) {
    static_assert(Channels != 2);
    static constexpr Shuffle shuffle = interleaving<Channels>();
    constexpr std::size_t step = Channels == 1 ? 4 * vector_numbers : vector_numbers;
    prefetch_ahead<Channels>(pixels);
    std::size_t x = 0;
    for (; x + step <= count; x += step) {
        __m256i bytes;
        if constexpr (Channels == 1) {
            const Work* from = planes + x;
            bytes = _mm256_permutevar8x32_epi32(packed(from, from + 8, from + 16, from + 24),
                                                _mm256_setr_epi32(0, 4, 1, 5, 2, 6, 3, 7));
        } else {
            bytes = _mm256_shuffle_epi8(
                packed(planes + x, planes + plane_length + x, planes + 2 * plane_length + x,
                       planes + (Channels - 1) * plane_length + x),
                loaded(&shuffle));
        }
        auto* to = reinterpret_cast<__m128i*>(pixels + x * Channels);
        if constexpr (Channels == 3) {
            bytes = _mm256_permutevar8x32_epi32(bytes, _mm256_setr_epi32(0, 1, 2, 4, 5, 6, 0, 0));
            _mm_storeu_si128(to, _mm256_castsi256_si128(bytes));
            _mm_storel_epi64(to + 1, _mm256_extracti128_si256(bytes, 1));
        } else {
            _mm256_storeu_si256(reinterpret_cast<__m256i*>(to), bytes);
        }
    }
    return x;
}

#endif

}  // namespace

template <int Channels, class Work>
void widen_bytes(const u8* pixels, Work* planes, std::size_t count) {
    std::size_t x = 0;
#ifdef CUIMG_CHOOSES_AVX2
    if (uses_avx2()) x = widen_vectors<Channels>(pixels, planes, count);
#endif
    for (; x < count; ++x) {
        for (int c = 0; c < Channels; ++c) planes[c * plane_length + x] = pixels[x * Channels + c];
    }
}

template <int Channels, class Work>
void narrow_to_bytes(const Work* planes, u8* pixels, std::size_t count) {
    std::size_t x = 0;
#ifdef CUIMG_CHOOSES_AVX2
    if (uses_avx2()) x = narrow_vectors<Channels>(planes, pixels, count);
#endif
    for (; x < count; ++x) {
        for (int c = 0; c < Channels; ++c)
            pixels[x * Channels + c] = kernels::narrow<u8>(planes[c * plane_length + x]);
    }
}

template void widen_bytes<1>(const u8*, int*, std::size_t);
template void widen_bytes<2>(const u8*, int*, std::size_t);
template void widen_bytes<3>(const u8*, int*, std::size_t);
template void widen_bytes<4>(const u8*, int*, std::size_t);
template void widen_bytes<1>(const u8*, float*, std::size_t);
template void widen_bytes<3>(const u8*, float*, std::size_t);
template void widen_bytes<4>(const u8*, float*, std::size_t);
template void narrow_to_bytes<1>(const int*, u8*, std::size_t);
template void narrow_to_bytes<3>(const int*, u8*, std::size_t);
template void narrow_to_bytes<4>(const int*, u8*, std::size_t);
template void narrow_to_bytes<1>(const float*, u8*, std::size_t);
template void narrow_to_bytes<3>(const float*, u8*, std::size_t);
template void narrow_to_bytes<4>(const float*, u8*, std::size_t);

}  // namespace cuimg::cpu
