// A process may exit or fork while kernels compile in the background. Compiling needs no GPU, so these
// scenarios call the library's compiler themselves. Each prints only what went wrong.
#include <sys/wait.h>
#include <unistd.h>

#include <cstdlib>
#include <iostream>
#include <string>
#include <thread>

#include "src/runtime/jit/compiler.hpp"

namespace {

namespace jit = cuimg::jit;

jit::PendingCompilation start_kernel(int number) {
    const std::string source =
        "#include \"kernels/engines/pointwise/fused.cuh\"\nextern \"C\" __global__ void kernel(float* x) { "
        "*x = powf(*x, " +
        std::to_string(number) + ".5F); }";
    return jit::start_compiling(source, {9, 0}, jit::Urgency::background);
}

// More than can run at once.
void start_many() {
    for (int number = 0; number < 12; ++number) start_kernel(number);
}

bool child_compiles_too() {
    const jit::PendingCompilation first = start_kernel(1);
    const pid_t child = fork();
    const bool are_right = !first.get().code->empty() && !start_kernel(2).get().code->empty();
    if (child == 0) std::exit(are_right ? EXIT_SUCCESS : EXIT_FAILURE);
    int status = -1;
    waitpid(child, &status, 0);
    return are_right && status == 0;
}

}  // namespace

// Takes "fork", or the milliseconds after which to exit.
int main(int argc, char** argv) {
    const std::string scenario = argc > 1 ? argv[1] : "";
    if (scenario == "fork") {
        if (!child_compiles_too()) std::cout << "a process failed to compile after the fork\n";
        return 0;
    }
    std::thread(start_many).join();
    std::this_thread::sleep_for(std::chrono::milliseconds(std::stoi(scenario)));
}
