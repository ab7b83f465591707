// The checks on a histogram's bins and on percents, for calls and steps alike.
#pragma once

#include <cuimg/format.hpp>

#include <optional>

#include "kernels/engines/reduction/layout.hpp"

namespace cuimg {

// What becomes of a float outside the bins' range. One that is kept counts in the nearest bin.
enum class Outliers { dropped, kept };

// All but the range. `count` is that of the caller's Bins, which floats need, and integers must not have.
kernels::Binning checked_binning(const char* operation, Format format, std::optional<int> count,
                                 Outliers outliers);

void check_bin_range(const char* operation, double low, double high);
void check_percent(const char* operation, double percent);

}  // namespace cuimg
