#include "src/operations/bins.hpp"

#include <cuimg/measure.hpp>

#include "src/base/number_check.hpp"

namespace cuimg {

static_assert(max_bins == kernels::most_bins);

kernels::Binning checked_binning(const char* operation, Format format, std::optional<int> count,
                                 Outliers outliers) {
    if (format.type != Type::f32) {
        if (count)
            fail(ErrorCode::invalid_argument, operation, "src is ", format,
                 ", which has a bin for each value; Bins are for f32");
        return {
            format.type == Type::u8 ? kernels::histogram_bins : kernels::most_bins, false, false, 0, 0, 0};
    }
    if (!count)
        fail(ErrorCode::unsupported_format, operation, "src is ", format, ", which needs a range; give ",
             operation, " one, such as Bins{0, 1}");
    if (*count < 1 || *count > max_bins)
        fail(ErrorCode::invalid_argument, operation, "bins.count is ", *count, "; accepted: 1 to ", max_bins);
    return {*count, true, outliers == Outliers::kept, 0, 0, 0};
}

void check_bin_range(const char* operation, double low, double high) {
    if (NumberCheck(operation, "bins.low").finite<float>(low) <=
        NumberCheck(operation, "bins.high").finite<float>(high))
        return;
    fail(ErrorCode::invalid_argument, operation, "the bins go from ", low, " to ", high,
         "; low must not be above high");
}

void check_percent(const char* operation, double percent) {
    if (percent >= 0 && percent <= 100) return;
    fail(ErrorCode::invalid_argument, operation, "a percent is ", percent, "; accepted: 0 to 100");
}

}  // namespace cuimg
