#include "examples/common/example_run.hpp"

#include <cuimg/cuimg.hpp>

#include <algorithm>
#include <stdexcept>

#include "examples/common/adapt.hpp"
#include "examples/common/distinct_files.hpp"
#include "examples/common/image_file.hpp"

namespace examples {

ExampleRun::ExampleRun(const std::string& name, int argc, char** argv, cuimg::Image (*generated)())
    : memory(cuimg::gpu_count() > 0 ? cuimg::Memory::device : cuimg::Memory::host) {
    if (argc < 2 || argc > 3) throw std::runtime_error("usage: " + name + " OUTPUT [PHOTO]");
    output = argv[1];
    check_output_path(output);
    check_outputs_are_distinct({argv + 2, argv + argc}, {output});
    ImageFile file = argc == 3 ? read_photo(argv[2]) : ImageFile{generated()};
    photo = std::move(file.image);
    color_space = file.metadata.color_space;
}

void ExampleRun::write_beside_photo(cuimg::ConstImageView result) const {
    const auto [width, height] = photo.size();
    const int result_width = std::max(1, static_cast<int>(1.0 * height * result.width() / result.height()));
    cuimg::Image both({width + result_width, height}, photo.format(), cuimg::Memory::host);
    cuimg::copy(photo, both.roi({0, 0, width, height}));
    cuimg::resize(adapted(cuimg::download(result), photo.format()),
                  both.roi({width, 0, result_width, height}), cuimg::Interpolation::pillow_bilinear);
    write_image(output, both, {color_space, std::nullopt});
}

void draw_box(cuimg::ImageView bgr, cuimg::Rect box) {
    const int line = std::min({2, box.width, box.height});
    for (const cuimg::Rect side : {cuimg::Rect{0, 0, box.width, line},
                                   {0, box.height - line, box.width, line},
                                   {0, 0, line, box.height},
                                   {box.width - line, 0, line, box.height}}) {
        cuimg::fill(bgr.roi(box).roi(side), {0, 0, 255});
    }
}

}  // namespace examples
