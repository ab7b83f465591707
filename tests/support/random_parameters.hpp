// Random parameters for any operation of the catalogue.
#pragma once

#include <random>

#include "tests/catalogue/catalogue.hpp"

namespace cuimg::test {

using catalogue::CallArguments;
using catalogue::Operation;
using catalogue::Parameters;
using catalogue::StepArguments;

inline int count_of_operations() {
    return static_cast<int>(catalogue::all_operations().size());
}

inline const Operation& operation_number(int number) {
    return catalogue::all_operations().at(number);
}

Parameters random_parameters(Format format, std::mt19937& random);

}  // namespace cuimg::test
