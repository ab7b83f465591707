// Writes one labelled picture of every operation's result.
#include <cuimg/cuimg.hpp>

#include <iostream>

#include "examples/common/adapt.hpp"
#include "examples/common/image_file.hpp"
#include "examples/common/scenes.hpp"
#include "examples/demo/panels.hpp"

int main(int argc, char** argv) try {
    using namespace examples;
    if (argc < 2 || argc > 3) throw std::runtime_error("usage: demo OUTPUT [IMAGE]");
    const cuimg::Image photo = argc == 3 ? adapted(read_image(argv[2]), {cuimg::Type::u8, 3}) : test_scene();
    const bool on_gpu = cuimg::gpu_count() > 0;
    write_image(
        argv[1],
        contact_sheet(demo_panels(moved_to(on_gpu ? cuimg::Memory::device : cuimg::Memory::host, photo))));
    std::cout << "Wrote " << argv[1] << ", computed on the "
              << (on_gpu ? cuimg::list_gpus().front().name : "CPU") << ".\n";
} catch (const std::exception& error) {
    std::cerr << "demo: " << error.what() << '\n';
    return 1;
}
