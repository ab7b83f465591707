// Lists and draws the bright parts in a raw frame, with recipes/inspection.hpp. On the GPU a frame's whole
// work is one captured graph, and only the list comes back.
#include <cstdio>

#include "examples/common/adapt.hpp"
#include "examples/common/example_run.hpp"
#include "examples/common/frame_graph.hpp"
#include "examples/common/scenes.hpp"
#include "examples/recipes/inspection.hpp"

namespace {

using cuimg::Expr;
using cuimg::Image;
using cuimg::Type;

// What a 12-bit RGGB sensor would make of the photo, behind a lens that darkens the corners. In a real
// program the camera gives the first, and the other two are calibrated once.
struct Sensor {
    Image raw;
    Image dark;
    Image gain;

    Sensor(const Image& photo, cuimg::Memory memory)
        : raw(photo.size(), {Type::u16, 1}, memory),
          dark(photo.size(), {Type::u16, 1}, memory),
          gain(photo.size(), {Type::f32, 1}, memory) {
        cuimg::Pipeline p(photo.format());
        const auto bgr = p.source();
        const auto parity = [](const Expr& place) { return place - 2 * floor(place / 2); };
        const Expr filter = parity(Expr::x()) + parity(Expr::y());
        const Expr x = Expr::x() / photo.width() - 0.5;
        const Expr y = Expr::y() / photo.height() - 0.5;
        const Expr response = 15 * (1 - x * x - y * y);
        const Expr offset = 64 + 8 * parity(Expr::y());
        p.add_output(p.compute(Type::u16, {offset}).keep());
        p.add_output(p.compute(Type::f32, {1 / response}).keep());
        p.compute(Type::u16,
                  {select(filter == 0, bgr[2], select(filter == 1, bgr[1], bgr[0])) * response + offset});
        p.run(photo, {raw, dark, gain});
    }
};

}  // namespace

int main(int argc, char** argv) try {
    const examples::ExampleRun run("inspect", argc, argv, examples::belt_scene);
    const Sensor sensor(run.photo, run.memory);

    // Once.
    const cuimg::Pipeline pipeline = recipes::parts_mask();
    Image mask(run.photo.size(), {Type::u8, 1}, run.memory);
    cuimg::Scratch scratch(run.memory);
    cuimg::Pending<cuimg::Blobs> parts(run.memory, cuimg::BlobRoom{1000});
    const examples::FrameGraph inspect(run.memory, [&](cuimg::StreamRef stream) {
        pipeline.run({sensor.raw, sensor.dark, sensor.gain}, mask, scratch, stream);
        cuimg::find_blobs(mask, parts, {recipes::part_areas, cuimg::UsingScratch{scratch}}, stream);
    });

    // For each frame that has arrived in `raw`.
    inspect.replay();
    const cuimg::Blobs found = parts.get();

    std::printf("%lld parts%s\n", static_cast<long long>(found.count),
                found.is_complete() ? "" : ", of which these are the first");
    Image drawing = cuimg::download(run.photo);
    for (const cuimg::Blob& part : found.list) {
        std::printf("%6lld pixels at (%.1f, %.1f), turned by %.0f degrees\n",
                    static_cast<long long>(part.area), part.centroid.x, part.centroid.y,
                    cuimg::orientation(part));
        examples::draw_box(drawing, part.box);
    }
    run.write_beside_photo(drawing);
} catch (const std::exception& error) {
    std::fprintf(stderr, "inspect: %s\n", error.what());
    return 1;
}
