// Unlike the standard's distributions, these give the same choices with every library.
#pragma once

#include <initializer_list>
#include <random>

namespace cuimg::test {

inline int between(std::mt19937& random, int least, int most) {
    return least + static_cast<int>(random() % static_cast<unsigned>(most - least + 1));
}

inline bool chance(std::mt19937& random, int one_in) {
    return between(random, 1, one_in) == 1;
}

template <class Enum>
Enum up_to(std::mt19937& random, Enum last) {
    return static_cast<Enum>(between(random, 0, static_cast<int>(last)));
}

template <class T>
T one_of(std::mt19937& random, std::initializer_list<T> values) {
    return values.begin()[random() % values.size()];
}

}  // namespace cuimg::test
