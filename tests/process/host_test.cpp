// Calls on the CPU in a process that forks, is short of memory, or protects pages. Each scenario is one run
// of this program.
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>
#include <cuimg/cuimg.hpp>

#include <cstdint>
#include <cstdlib>
#include <fstream>
#include <functional>
#include <iostream>
#include <map>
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

// The pixels that the mask leaves out lie on a read-only page, so a store of their own value would end the
// process.
bool only_selected_pixels_are_stored() {
    constexpr int selected = 37;
    const Size size{100, 1};
    const auto page = static_cast<std::size_t>(getpagesize());
    auto* const pages = static_cast<char*>(
        mmap(nullptr, 2 * page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0));
    if (mprotect(pages + page, page, PROT_READ) != 0) return false;
    Image mask(size, gray, Memory::host);
    fill(mask, 0);
    fill(mask.roi({0, 0, selected, 1}), 255);
    for (const Format format : {gray, Format{Type::u8, 3}, Format{Type::f32, 4}}) {
        Image src(size, format, Memory::host);
        fill(src, 9);
        const ImageView dst(pages + page - selected * pixel_bytes(format), size, src.pitch(), format,
                            Memory::host);
        add(src, 1, dst, Mask{mask});
        gaussian_blur(src, dst, 3, Mask{mask});
        erode(src, dst, 41, Mask{mask});
        if (sum(dst).values[0] != 9 * selected) return false;
    }
    return true;
}

}  // namespace

int main(int argc, char** argv) {
    const std::map<std::string, bool (*)()> scenarios{{"fork", a_forked_child_finishes},
                                                      {"out_of_memory", running_out_of_memory_is_an_error},
                                                      {"mask", only_selected_pixels_are_stored}};
    return argc == 2 && scenarios.at(argv[1])() ? EXIT_SUCCESS : EXIT_FAILURE;
}
