// The CPU's bilateral filter. It takes a whole row through one tap after another, with each channel as a
// plane of floats.
#include <functional>
#include <vector>

#include "src/engines/bilateral/engine.hpp"
#include "src/engines/window/cpu_rect.hpp"
#include "src/engines/window/sample_loop.hpp"

namespace cuimg {
namespace {

// A row of the ring has the source's planes, and then any guide's.
class BilateralRows {
public:
    BilateralRows(const BilateralJob& job, cpu::WindowRect& rect)
        : job_(job),
          rect_(rect),
          pixels_(rect.pixels()),
          first_guide_(job.is_guided() ? rect.channels() : 0),
          interleaved_(rect.input_pixels() * max_channels),
          weights_(pixels_),
          totals_(pixels_),
          sums_(rect.samples()) {}

    void run() {
        const auto enter = [&](int row, float* planes) {
            read_planes(job_.window.images.source, row, planes);
            if (job_.is_guided()) read_planes(job_.guide, row, planes + first_guide_ * rect_.input_pixels());
        };
        cpu::slide_down<float>(rect_, (first_guide_ + job_.guide.channels) * rect_.input_pixels(), enter,
                               [&](int row, const float* const* rows) { make_row(row, rows); });
    }

private:
    void read_planes(const kernels::WindowSource& source, int row, float* planes) {
        rect_.read(source, row, interleaved_.data());
        for (int c = 0; c < source.channels; ++c) {
            for (std::size_t x = 0; x < rect_.input_pixels(); ++x)
                *planes++ = interleaved_[x * source.channels + c];
        }
    }

    const float* plane_at(const float* const* rows, std::size_t plane, int dx, int dy) const {
        return rows[job_.filter.given.radius + dy] + plane * rect_.input_pixels() + job_.filter.given.radius +
               dx;
    }

    void add_tap(const float* const* rows, int dx, int dy) {
        float* const weights = weights_.data();
        std::fill(weights_.begin(), weights_.end(), 0.0F);
        for (std::size_t plane = first_guide_; plane < first_guide_ + job_.guide.channels; ++plane) {
            cpu::map_samples(
                [](float sum, float tap, float centre) { return sum + kernels::absolute(tap - centre); },
                pixels_, weights, weights, plane_at(rows, plane, dx, dy), plane_at(rows, plane, 0, 0));
        }
        for (std::size_t plane = 0; plane < first_guide_; ++plane) {
            cpu::map_samples([](float difference,
                                float tap) { return kernels::Bilateral::unless_missing(difference, tap); },
                             pixels_, weights, weights, plane_at(rows, plane, dx, dy));
        }
        cpu::map_samples([filter = job_.filter.given, space = job_.filter.given.space_weight(dx, dy)](
                             float difference) { return space * filter.color_weight(difference); },
                         pixels_, weights, weights);
        cpu::map_samples(std::plus<>(), pixels_, totals_.data(), totals_.data(), weights);
        for (std::size_t c = 0; c < rect_.channels(); ++c) {
            cpu::map_samples([](float weight, float tap,
                                float sum) { return kernels::Bilateral::added(sum, weight, tap); },
                             pixels_, &sums_[c * pixels_], weights, plane_at(rows, c, dx, dy),
                             &sums_[c * pixels_]);
        }
    }

    void make_row(int row, const float* const* rows) {
        const std::size_t channels = rect_.channels();
        std::fill(totals_.begin(), totals_.end(), 1.0F);
        for (std::size_t c = 0; c < channels; ++c)
            std::copy_n(plane_at(rows, c, 0, 0), pixels_, &sums_[c * pixels_]);
        job_.filter.given.for_each_tap([&](int dx, int dy) { add_tap(rows, dx, dy); });
        for (std::size_t x = 0; x < pixels_; ++x) {
            const float reciprocal = 1 / totals_[x];
            for (std::size_t c = 0; c < channels; ++c)
                interleaved_[x * channels + c] = sums_[c * pixels_ + x] * reciprocal;
        }
        rect_.write(row, interleaved_.data());
    }

    const BilateralJob& job_;
    cpu::WindowRect& rect_;
    std::size_t pixels_;
    std::size_t first_guide_;  // Among the planes.
    std::vector<float> interleaved_;
    std::vector<float> weights_;  // Of the latest tap.
    std::vector<float> totals_;
    std::vector<float> sums_;
};

}  // namespace

void BilateralJob::run_on_cpu() const {
    cpu::for_each_rect(window, 2 * sizeof(float) * window.images.rows,
                       [&](cpu::WindowRect& rect) { BilateralRows(*this, rect).run(); });
}

}  // namespace cuimg
