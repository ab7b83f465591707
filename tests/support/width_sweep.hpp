// One call at every width up to past two tiles, on the GPU against the CPU.
#pragma once

#include "tests/catalogue/whole_calls.hpp"
#include "tests/support/picture.hpp"

namespace cuimg::test {

// Whether each row of each image starts at a multiple of 16 bytes.
enum class Rows { aligned, unaligned };

enum class ScratchUse {
    // Exactly as large as each call asks for, so that a sanitizer sees any access past it.
    // Each allocation waits for the GPU, which takes milliseconds when other tests share it.
    one_for_each_width,
    one_for_all_widths,
};

struct WidthSweep {
    const catalogue::WholeCall& call;
    Format format;
    int first_width;
    int last_width;
    Rows rows;
    ScratchUse scratch_use;

    // The results lie one below the other in one buffer, which is downloaded once.
    // The bytes around the results are compared too.
    testing::AssertionResult gives_the_cpus_bytes(std::mt19937& random) const;
};

}  // namespace cuimg::test
