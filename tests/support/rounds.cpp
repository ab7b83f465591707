#include "tests/support/rounds.hpp"

#include <gtest/gtest.h>

#include <cstdlib>
#include <map>
#include <string>

namespace cuimg::test {

int rounds() {
    const char* setting = std::getenv("CUIMG_TEST_ROUNDS");
    return setting != nullptr ? std::max(std::stoi(setting), 1) : 1;
}

std::mt19937 next_generator() {
    static std::map<std::string, int> calls;
    const std::string test = testing::UnitTest::GetInstance()->current_test_info()->name();
    const std::string key = test + std::to_string(calls[test]++);
    std::seed_seq seed(key.begin(), key.end());
    return std::mt19937(seed);
}

}  // namespace cuimg::test
