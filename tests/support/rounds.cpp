#include "tests/support/rounds.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cstdlib>
#include <map>
#include <string>

namespace cuimg::test {

int setting(const char* name, int otherwise) {
    const char* text = std::getenv(name);
    return text != nullptr ? std::stoi(text) : otherwise;
}

int rounds() {
    return std::max(setting("CUIMG_TEST_ROUNDS", 1), 1);
}

std::mt19937 next_generator() {
    static std::map<std::string, int> calls;
    const std::string test = testing::UnitTest::GetInstance()->current_test_info()->name();
    const std::string key = test + std::to_string(calls[test]++);
    std::seed_seq seed(key.begin(), key.end());
    return std::mt19937(seed);
}

}  // namespace cuimg::test
