// Explains one pipeline for an H100, for the tests of what a new process finds.
#include <cuimg/cuimg.hpp>

#include <iostream>

int main() {
    std::cout << cuimg::Pipeline({cuimg::Type::u8, 1}).invert().bitwise_not().explain({9, 0});
}
