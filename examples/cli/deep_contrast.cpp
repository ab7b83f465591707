#include "examples/cli/deep_contrast.hpp"

#include <cuimg/cuimg.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <limits>
#include <numeric>
#include <type_traits>
#include <utility>
#include <vector>

#include "examples/common/adapt.hpp"

namespace examples {
namespace {

using cuimg::ConstImageView;
using cuimg::Image;
using cuimg::ImageView;
using cuimg::Type;

Image as_floats(ConstImageView src) {
    Image floats = image_like(src, {Type::f32, 1});
    cuimg::convert(src, floats);
    return floats;
}

// Calls `visit(sample, x, y)` for each sample of a region that is not NaN. It may change the sample.
template <class Visit>
void for_each_number(Image& floats, cuimg::Rect region, const Visit& visit) {
    for (int y = region.y; y < region.y + region.height; ++y) {
        auto* const row = floats.row<float>(y);
        for (int x = region.x; x < region.x + region.width; ++x) {
            if (!std::isnan(row[x])) visit(row[x], x, y);
        }
    }
}

template <class Visit>
void for_each_number(Image& floats, const Visit& visit) {
    for_each_number(floats, {0, 0, floats.width(), floats.height()}, visit);
}

enum class Outliers { count, are_clipped };

// The least and the greatest finite sample. An outlier, such as a hot pixel or a value for "no data", is one
// that lies farther from the bulk of the samples than that bulk is wide. The bulk is all but a thousandth at
// each end.
std::pair<double, double> range_of(Image& floats, Outliers outliers) {
    std::vector<float> samples;
    for_each_number(floats, [&](float sample, int /*x*/, int /*y*/) {
        if (!std::isinf(sample)) samples.push_back(sample);
    });
    if (samples.empty()) return {0, 0};
    if (outliers == Outliers::are_clipped) {
        const auto ranked = [&](std::size_t rank) {
            std::nth_element(samples.begin(), samples.begin() + rank, samples.end());
            return double{samples[rank]};
        };
        const double low = ranked(samples.size() / 1000);
        const double high = ranked(samples.size() - 1 - samples.size() / 1000);
        const auto is_outlier = [&](double sample) {
            return low < high && std::max(low - sample, sample - high) > high - low;
        };
        samples.erase(std::remove_if(samples.begin(), samples.end(), is_outlier), samples.end());
    }
    const auto [least, greatest] = std::minmax_element(samples.begin(), samples.end());
    return {*least, *greatest};
}

// Maps that range to 0..1. False, with nothing changed, if it is one value.
bool stretch(Image& floats, Outliers outliers) {
    const std::pair<double, double> range = range_of(floats, outliers);
    if (range.first == range.second) return false;
    for_each_number(floats, [&](float& sample, int /*x*/, int /*y*/) {
        sample =
            static_cast<float>(std::clamp((sample - range.first) / (range.second - range.first), 0.0, 1.0));
    });
    return true;
}

void write_with_one_as_white(const Image& floats, ImageView dst) {
    cuimg::convert(floats, dst, full_scale(dst.format().type), 0);
}

void equalize_by_histogram(ConstImageView src, ImageView dst) {
    std::vector<std::int64_t> up_to = cuimg::histogram(src).front();
    std::partial_sum(up_to.begin(), up_to.end(), up_to.begin());
    const std::int64_t darkest = *std::upper_bound(up_to.begin(), up_to.end(), 0);
    if (darkest == up_to.back()) return cuimg::copy(src, dst);

    Image table({static_cast<int>(up_to.size()), 1}, {Type::u16, 1}, cuimg::Memory::host);
    std::transform(up_to.begin(), up_to.end(), table.row<std::uint16_t>(0), [&](std::int64_t count) {
        return static_cast<std::uint16_t>(
            std::lround(65535.0 * std::max<std::int64_t>(count - darkest, 0) / (up_to.back() - darkest)));
    });
    cuimg::look_up(src, dst, cuimg::TableImage{table});
}

void equalize_by_sorting(ConstImageView src, ImageView dst) {
    Image floats = as_floats(src);
    std::vector<float> sorted;
    for_each_number(floats, [&](float sample, int /*x*/, int /*y*/) { sorted.push_back(sample); });
    std::sort(sorted.begin(), sorted.end());
    if (sorted.empty() || sorted.front() == sorted.back()) return cuimg::copy(src, dst);

    const auto past_darkest = std::upper_bound(sorted.begin(), sorted.end(), sorted.front());
    const auto brighter = static_cast<double>(sorted.end() - past_darkest);
    for_each_number(floats, [&](float& sample, int /*x*/, int /*y*/) {
        sample = static_cast<float>((std::upper_bound(past_darkest, sorted.end(), sample) - past_darkest) /
                                    brighter);
    });
    write_with_one_as_white(floats, dst);
}

// What CLAHE makes of a sample from 0 to 1 in one tile.
class ToneCurve {
public:
    ToneCurve(Image& stretched, cuimg::Rect tile, double clip_limit) {
        std::array<double, bins> counts{};
        for_each_number(stretched, tile,
                        [&](float sample, int /*x*/, int /*y*/) { ++counts[bin_of(sample)]; });
        if (counts == std::array<double, bins>{}) counts.fill(1);
        const double total = std::accumulate(counts.begin(), counts.end(), 0.0);
        if (clip_limit > 0) {
            for (double& count : counts) count = std::min(count, clip_limit * total / bins);
        }
        const double share_of_clipped = (total - std::accumulate(counts.begin(), counts.end(), 0.0)) / bins;
        for (int bin = 0; bin < bins; ++bin)
            below_[bin + 1] = static_cast<float>(below_[bin] + (counts[bin] + share_of_clipped) / total);
    }

    float operator()(float sample) const {
        const int bin = bin_of(sample);
        return below_[bin] + (below_[bin + 1] - below_[bin]) * (sample * bins - bin);
    }

private:
    static constexpr int bins = 256;
    static int bin_of(float sample) { return std::min(static_cast<int>(sample * bins), bins - 1); }

    std::array<float, bins + 1> below_{};  // The share of the tile that is below each bin.
};

// The tiles along one side of the image.
struct TileAxis {
    int pixels;
    int tiles;

    int start(int tile) const { return static_cast<int>(std::int64_t{tile} * pixels / tiles); }

    // The two tiles whose centres a pixel lies between.
    struct Between {
        int first;
        int second;
        float weight_of_second;

        float mix(float a, float b) const { return a + (b - a) * weight_of_second; }
    };
    Between around(int pixel) const {
        const double place = std::clamp((pixel + 0.5) * tiles / pixels - 0.5, 0.0, tiles - 1.0);
        const auto first = static_cast<int>(place);
        return {first, std::min(first + 1, tiles - 1), static_cast<float>(place - first)};
    }
};

// In double, as a float does not hold every s32. `image` has no gaps between its rows.
template <class T>
void stretch_samples(Image& image, std::pair<double, double> percents, bool has_transparency, double scale) {
    const int channels = image.format().channels;
    const int colors = std::min(channels, 3);
    T* const first = image.row<T>(0);
    const T* const end = first + std::ptrdiff_t{channels} * image.width() * image.height();
    double black = std::numeric_limits<double>::infinity();
    double white = -black;
    for (int c = 0; c < colors; ++c) {
        std::vector<T> samples;
        for (const T* pixel = first; pixel != end; pixel += channels) {
            if (std::isfinite(static_cast<double>(pixel[c])) && (!has_transparency || pixel[3] > 0))
                samples.push_back(pixel[c]);
        }
        if (samples.empty()) continue;
        const auto percentile = [&](double percent) {
            const double rank = std::max(std::ceil(percent * static_cast<double>(samples.size()) / 100), 1.0);
            const auto place = samples.begin() + static_cast<std::ptrdiff_t>(rank) - 1;
            std::nth_element(samples.begin(), place, samples.end());
            return static_cast<double>(*place);
        };
        black = std::min(black, percentile(percents.first));
        white = std::max(white, percentile(percents.second));
    }
    if (black >= white) return;
    for (T* pixel = first; pixel != end; pixel += channels) {
        for (int c = 0; c < colors; ++c) {
            const double stretched = (pixel[c] - black) * scale / (white - black);
            pixel[c] = static_cast<T>(
                std::is_integral_v<T> ? std::nearbyint(std::clamp(stretched, -scale - 1, scale)) : stretched);
        }
    }
}

}  // namespace

void equalize_deep(ConstImageView src, ImageView dst) {
    src.format().type == Type::u16 ? equalize_by_histogram(src, dst) : equalize_by_sorting(src, dst);
}

void clahe_deep(ConstImageView src, ImageView dst, const cuimg::LocalContrast& contrast) {
    Image floats = as_floats(src);
    if (!stretch(floats, Outliers::are_clipped)) return cuimg::copy(src, dst);

    const TileAxis across{src.width(), std::min(contrast.tiles.width, src.width())};
    const TileAxis down{src.height(), std::min(contrast.tiles.height, src.height())};
    std::vector<std::vector<ToneCurve>> curves(down.tiles);
    for (int row = 0; row < down.tiles; ++row) {
        for (int column = 0; column < across.tiles; ++column) {
            const int left = across.start(column);
            const int top = down.start(row);
            curves[row].emplace_back(
                floats, cuimg::Rect{left, top, across.start(column + 1) - left, down.start(row + 1) - top},
                contrast.clip_limit);
        }
    }
    for_each_number(floats, [&](float& sample, int x, int y) {
        const TileAxis::Between columns = across.around(x);
        const TileAxis::Between rows = down.around(y);
        const auto in_row = [&](int row) {
            return columns.mix(curves[row][columns.first](sample), curves[row][columns.second](sample));
        };
        sample = std::min(rows.mix(in_row(rows.first), in_row(rows.second)), 1.0F);
    });
    write_with_one_as_white(floats, dst);
}

void stretch_deep(ConstImageView src, ImageView dst, std::pair<double, double> percents,
                  bool has_transparency) {
    const cuimg::Format format = src.format();
    const bool is_s32 = format.type == Type::s32;
    Image wide = image_like(src, {is_s32 ? Type::s32 : Type::f32, format.channels});
    cuimg::convert(src, wide);
    const auto stretch_wide = is_s32 ? stretch_samples<std::int32_t> : stretch_samples<float>;
    stretch_wide(wide, percents, has_transparency, full_scale(format.type));
    cuimg::convert(wide, dst);
}

void otsu_deep(ConstImageView src, ImageView dst) {
    Image floats = as_floats(src);
    // A few very bright pixels may be just the objects that are sought.
    if (!stretch(floats, Outliers::count)) return cuimg::compare(floats, 0, dst, cuimg::Comparison::greater);
    Image numbers = image_like(src, {Type::u8, 1});
    cuimg::in_range(floats, numbers, 0, 1);
    Image levels = image_like(src, {Type::u16, 1});
    write_with_one_as_white(floats, levels);
    cuimg::compare(levels, cuimg::otsu_threshold(levels, cuimg::Mask{numbers}), dst,
                   cuimg::Comparison::greater);
}

}  // namespace examples
