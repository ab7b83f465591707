// How long the property tests run, and their seeds.
#pragma once

#include <random>

namespace cuimg::test {

// The whole number in an environment variable, or `otherwise` if that is not set.
int setting(const char* name, int otherwise);

// CUIMG_TEST_ROUNDS, or 1.
int rounds();

// Each call within a test gives another generator, and the same ones on every run.
std::mt19937 next_generator();

}  // namespace cuimg::test
