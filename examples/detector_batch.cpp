// Prepares a batch for a detector that takes 640 x 640 RGB: a camera's NV12 frame, a close-up of it, and any
// photos. Then it maps a detection back to each.
#include <cuimg/cuimg.hpp>

#include <cstdio>

#include "examples/common/adapt.hpp"
#include "examples/common/image_file.hpp"

int main(int argc, char** argv) try {
    using cuimg::Type;
    const auto memory = cuimg::gpu_count() > 0 ? cuimg::Memory::device : cuimg::Memory::host;

    constexpr cuimg::Size camera{1920, 1080};
    constexpr cuimg::YuvEncoding video{cuimg::YuvMatrix::bt709, cuimg::YuvRange::limited};
    cuimg::Image luma(camera, {Type::u8, 1}, memory);
    cuimg::Image chroma(cuimg::chroma_size(camera), {Type::u8, 2}, memory);
    cuimg::fill(luma, 63);  // Red.
    cuimg::fill(chroma, {102, 240});

    std::vector<cuimg::BatchItem> items{{{luma, chroma}, video},
                                        {{luma, chroma}, video, cuimg::Rect{801, 201, 300, 600}}};
    std::vector<cuimg::Image> photos;
    for (int i = 1; i < argc; ++i) {
        photos.push_back(examples::moved_to(memory, examples::read_photo(argv[i]).image));
        items.emplace_back(photos.back(), cuimg::ChannelOrder::bgr);
    }

    // In a real program, this is the inference engine's input buffer.
    constexpr int side = 640;
    const auto batch = static_cast<int>(items.size());
    cuimg::Image buffer({side, batch * 3 * side}, {Type::f16, 1}, memory);
    const cuimg::TensorView tensor{
        buffer.data(), batch, {side, side}, {Type::f16, 3}, cuimg::TensorLayout::nchw, memory};

    const auto placements = cuimg::to_tensor(items, tensor, cuimg::ChannelOrder::rgb,
                                             {cuimg::Letterbox{}, cuimg::imagenet_normalization});

    for (int i = 0; i < batch; ++i) {
        const cuimg::ItemPlacement& placement = placements[i];
        const cuimg::Point corner = placement.to_image({300, 260});
        const double red =
            cuimg::mean_and_deviation(buffer.roi({0, i * 3 * side, side, side}).roi(placement.content))
                .mean[0];
        std::printf(
            "item %d: %dx%d, scale %.3f, padding %d, %d; mean red %.2f; a detection at (300, 260) is at "
            "(%.0f, %.0f)\n",
            i, placement.source.width, placement.source.height, placement.scale_x(), placement.content.x,
            placement.content.y, red, corner.x, corner.y);
    }
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
