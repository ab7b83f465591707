// Calls on the CPU in a process that forks, or is short of memory. Each scenario is one run of this program.
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>
#include <cuimg/cuimg.hpp>

#include <cstdint>
#include <cstdlib>
#include <fstream>
#include <functional>
#include <iostream>
#include <string>

namespace {

using namespace cuimg;

constexpr Format gray{Type::u8, 1};

bool inverts_on_several_threads() {
    Image image({2000, 2000}, gray, Memory::host);
    fill(image, 5);
    Pipeline(gray).invert().erode(3).run(download(image), image);
    return cpu_threads() > 1 && sum(image).values[0] == 250.0 * 2000 * 2000;
}

bool a_forked_child_finishes() {
    set_cpu_threads(4);
    if (!inverts_on_several_threads()) return false;
    if (fork() == 0) {
        alarm(30);
        _exit(inverts_on_several_threads() ? EXIT_SUCCESS : EXIT_FAILURE);
    }
    int status = 0;
    wait(&status);
    return status == 0 && inverts_on_several_threads();
}

bool is_out_of_memory(const std::function<void()>& call) try {
    call();
    std::cerr << "a call did not run out of memory\n";
    return false;
} catch (const Error& error) {
    return error.code() == ErrorCode::out_of_memory;
}

bool running_out_of_memory_is_an_error() {
    set_cpu_threads(1);
    Image stripes({1 << 22, 4}, gray, Memory::host);
    Image dst(stripes.size(), gray, Memory::host);
    for (int i = 0; i < stripes.width() * stripes.height(); ++i) stripes.row<std::uint8_t>(0)[i] = i % 2;
    rlim_t pages = 0;
    std::ifstream("/proc/self/statm") >> pages;
    const rlim_t bytes = pages * getpagesize() + (4 << 20);
    const rlimit limit{bytes, bytes};
    return setrlimit(RLIMIT_AS, &limit) == 0 &&
           is_out_of_memory([&] { keep_components(stripes, dst, {2}); }) && is_out_of_memory([&] {
               canny(stripes, dst, {1, 2});
           }) &&
           is_out_of_memory([&] {
               resize(stripes.roi({0, 0, 9, 4}), dst, Interpolation::lanczos);
           }) &&
           is_out_of_memory([&] { Pipeline(gray).invert().fill_holes().run(stripes, dst); });
}

}  // namespace

int main(int argc, char** argv) {
    const bool forks = argc == 2 && argv[1] == std::string("fork");
    return (forks ? a_forked_child_finishes() : running_out_of_memory_is_an_error()) ? EXIT_SUCCESS
                                                                                     : EXIT_FAILURE;
}
