// Writes one labelled picture of what the main operations do.
#include <cuimg/cuimg.hpp>

#include <iostream>

#include "examples/common/adapt.hpp"
#include "examples/common/example_run.hpp"
#include "examples/common/image_file.hpp"
#include "examples/common/scenes.hpp"
#include "examples/demo/panels.hpp"

int main(int argc, char** argv) try {
    using namespace examples;
    const ExampleRun run("demo", argc, argv, test_scene);
    write_image(run.output, contact_sheet(demo_panels(moved_to(run.memory, run.photo))),
                {run.color_space, std::nullopt});
    std::cout << "Wrote " << run.output.string() << ", computed on the "
              << (run.memory == cuimg::Memory::device ? cuimg::list_gpus().front().name : "CPU") << ".\n";
} catch (const std::exception& error) {
    std::cerr << "demo: " << error.what() << '\n';
    return 1;
}
