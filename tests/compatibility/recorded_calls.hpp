// The calls whose results were recorded from release 0.2. They use nothing but 0.2's public API, so that the
// same source builds against that release.
#pragma once

#include <cuimg/cuimg.hpp>

#include <functional>
#include <string>
#include <vector>

#include "tests/compatibility/trial.hpp"

namespace cuimg::compatibility {

struct RecordedCall {
    std::string name;
    // Makes the call with each of its options, and adds the results to the trial's hash. Throws an Error with
    // ErrorCode::unsupported_format if the operation does not take the trial's formats.
    std::function<void(Trial&)> run;
};

std::vector<RecordedCall> recorded_calls();

}  // namespace cuimg::compatibility
