// A sound call of one of the catalogue's whole calls, with random pixels.
#pragma once

#include <functional>

#include "tests/catalogue/whole_calls.hpp"
#include "tests/support/picture.hpp"

namespace cuimg::test {

struct RandomWholeCall {
    const catalogue::WholeCall& row;
    std::vector<Picture> inputs;
    Picture expected;  // From the CPU, on aligned images without gaps.

    // With a Scratch of its own.
    void run(const std::vector<ConstImageView>& in, ImageView out) const;
};

// So many for each row, each in a format that the row takes.
void for_each_whole_call(int calls, const std::function<void(const RandomWholeCall&, std::mt19937&)>& check);

}  // namespace cuimg::test
