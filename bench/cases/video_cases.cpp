#include "bench/cases/video_cases.hpp"

namespace cuimg::bench {

std::vector<Shape> nv12_frames(Size size, int count) {
    std::vector<Shape> planes(2 * static_cast<std::size_t>(count), {size, u8c1});
    for (std::size_t i = 1; i < planes.size(); i += 2) planes[i] = {chroma_size(size), u8c2};
    return planes;
}

Nv12View nv12_in(ImageView planes, Size frame) {
    return {planes.roi({0, 0, frame.width, frame.height}),
            {planes.row<char>(frame.height), chroma_size(frame), planes.pitch(), u8c2, planes.memory()}};
}

Case converting_from_nv12(const std::string& name, Format color) {
    return shaped(
        name,
        [=](Size size) {
            return Shapes{nv12_frames(size, 1), {size, color}};
        },
        [](const Frame& f) {
            from_nv12({f.in[0], f.in[1]}, f.out, rgb, video, f.stream);
        });
}

Case converting_to_nv12(const std::string& name, Format color) {
    return shaped(
        name,
        [=](Size size) {
            const Size chroma = chroma_size(size);
            return Shapes{{{size, color}}, {{2 * chroma.width, size.height + chroma.height}, u8c1}};
        },
        [](const Frame& f) { to_nv12(f.in[0], nv12_in(f.out, f.in[0].size()), rgb, video, f.stream); });
}

Case making_tensor(const std::string& name, const TensorJob& job) {
    return shaped(
        name,
        [=](Size size) {
            // As one row, so that the tensor has no gaps when it is unaligned.
            const Size shrunk = job.shrinking.of(size);
            return Shapes{job.source ? std::vector<Shape>{{size, *job.source}} : nv12_frames(size, 1),
                          {{shrunk.width * shrunk.height, 1}, job.format}};
        },
        [=](const Frame& f) {
            const BatchItem item =
                job.source ? BatchItem(f.in[0], rgb) : BatchItem({f.in[0], f.in[1]}, video);
            const TensorView tensor{f.out.data(), 1,          job.shrinking.of(f.in[0].size()),
                                    job.format,   job.layout, f.out.memory()};
            const Normalization normalization =
                job.format.type == Type::u8 ? Normalization{} : Normalization{0.45, 0.225};
            const Interpolation interpolation = job.shrinking.interpolation;
            if (job.mapping == ItemMapping::stretched) {
                to_tensor({item}, tensor, rgb, {normalization, interpolation, scratch_for(f)}, f.stream);
            } else {
                const AffineMatrix matrix = rotation_about({0, 0}, 2, job.shrinking.thirds / 3.0);
                to_tensor({item}, {matrix}, tensor, rgb, {normalization, interpolation}, f.stream);
            }
        });
}

}  // namespace cuimg::bench
