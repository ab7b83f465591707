// Shows a road beside what recipes/lanes.hpp makes of it.
#include "examples/recipes/lanes.hpp"

#include <iostream>

#include "examples/common/adapt.hpp"
#include "examples/common/example_run.hpp"
#include "examples/common/scenes.hpp"

int main(int argc, char** argv) try {
    const examples::ExampleRun run("lanes", argc, argv, examples::road_scene);
    const cuimg::Image frame = examples::moved_to(run.memory, run.photo);

    // Once.
    const cuimg::Pipeline pipeline = recipes::lane_edges(frame.size());
    cuimg::Image from_above(frame.size(), {cuimg::Type::u8, 1}, run.memory);
    cuimg::Scratch scratch(run.memory);

    // For each frame.
    pipeline.run(frame, from_above, scratch);

    run.write_beside_photo(from_above);
} catch (const std::exception& error) {
    std::cerr << "lanes: " << error.what() << '\n';
    return 1;
}
