// How long the property tests run, and their seeds.
#pragma once

#include <random>

namespace cuimg::test {

// CUIMG_TEST_ROUNDS, or 1.
int rounds();

// Each call within a test gives another generator, and the same ones on every run.
std::mt19937 next_generator();

}  // namespace cuimg::test
