#include "bench/harness/frames.hpp"

#include <map>
#include <utility>

#include "bench/harness/random_image.hpp"

namespace cuimg::bench {
namespace {

constexpr int unaligned_margin = 6;

std::size_t bytes_of(Shape shape) {
    return pixel_bytes(shape.format) * shape.size.width * shape.size.height;
}

enum class Role { input, mask, output, map, scene };

// Device memory with random samples of one type. Allocating each image would take longer than timing it.
class Pool {
public:
    static Pool& of(Role role, Type type) {
        static std::map<std::pair<Role, Type>, Pool> pools;
        return pools[{role, role == Role::output ? Type::u8 : type}];
    }

    // Images are first reserved, and then taken in the same order.
    void reserve(Shape shape) { reserved_ += pages_of(shape); }

    ImageView take(Role role, Shape shape) {
        if (memory_.height() < reserved_ + 2 * margin_pages) grow(role, shape.format.type);
        reserved_ -= pages_of(shape);
        return {memory_.row<char>(margin_pages + reserved_), shape.size,
                shape.size.width * pixel_bytes(shape.format), shape.format, Memory::device};
    }

private:
    static constexpr std::size_t page_bytes = 1 << 16;
    // Before the first image and after the last, so that a peer that reads a few rows too far does not fault.
    static constexpr int margin_pages = 4;

    static int pages_of(Shape shape) { return static_cast<int>(bytes_of(shape) / page_bytes + 1); }

    void grow(Role role, Type type) {
        memory_ = {};
        const Size size{static_cast<int>(page_bytes / sample_bytes(type)), reserved_ + 2 * margin_pages};
        memory_ = random_image(size, {type, 1}, static_cast<int>(role));
        if (role == Role::mask) threshold(memory_, memory_, 84, 255, ThresholdMode::binary);
        StreamRef().synchronize();
    }

    Image memory_;
    int reserved_ = 0;
};

// Calls `visit(role, shape)` for each image of one set.
template <class Visit>
void for_each_image(const Case& test, const Shapes& shapes, Visit visit) {
    const auto visit_whole = [&](Role role, Shape shape) {
        if (test.layout == Layout::unaligned) shape.size.width += unaligned_margin;
        visit(role, shape);
    };
    for (const Shape& shape : shapes.inputs) {
        const bool is_mask =
            test.use_of_output == Output::updated_where_masked && &shape == &shapes.inputs.back();
        const bool is_map = test.make_maps && &shape != &shapes.inputs.front();
        Role role = test.draw != nullptr ? Role::scene : Role::input;
        if (is_mask) role = Role::mask;
        if (is_map) role = Role::map;
        visit_whole(role, shape);
    }
    if (shapes.output.size != Size{}) visit_whole(Role::output, shapes.output);
}

}  // namespace

Shapes shapes_of(const Case& test, Size size) {
    if (test.shapes) return test.shapes(size);
    Shapes shapes{{}, {size, test.output}};
    for (const Format format : test.inputs) shapes.inputs.push_back({size, format});
    return shapes;
}

std::size_t bytes_moved(const Case& test, Size size) {
    const Shapes shapes = shapes_of(test, size);
    std::size_t bytes = bytes_of(shapes.output) * (test.use_of_output == Output::written ? 1 : 2);
    for (const Shape shape : shapes.inputs) bytes += bytes_of(shape);
    return bytes;
}

Frames::Frames(const Case& test, Size size, int sets, const Stream& stream)
    : frames_(sets, Frame{{}, {}, stream}) {
    const Shapes shapes = shapes_of(test, size);
    for (int set = 0; set < sets; ++set) {
        for_each_image(test, shapes,
                       [](Role role, Shape shape) { Pool::of(role, shape.format.type).reserve(shape); });
    }
    for (Frame& frame : frames_) {
        std::vector<ImageView> maps;
        for_each_image(test, shapes, [&](Role role, Shape shape) {
            ImageView image = Pool::of(role, shape.format.type).take(role, shape);
            if (role == Role::scene) test.draw(image);
            if (test.layout == Layout::unaligned) {
                image = image.roi(
                    {role == Role::output ? 3 : 1, 0, image.width() - unaligned_margin, image.height()});
            }
            if (test.memory != Memory::device) {
                copy(image, host_images_.emplace_back(image.size(), image.format(), test.memory));
                image = host_images_.back();
            }
            if (role == Role::output) {
                frame.out = image;
            } else {
                frame.in.push_back(image);
            }
            if (role == Role::map) maps.push_back(image);
        });
        if (test.make_maps) test.make_maps(maps);
    }
}

}  // namespace cuimg::bench
