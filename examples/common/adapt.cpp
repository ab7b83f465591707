#include "examples/common/adapt.hpp"

#include <cuimg/cuimg.hpp>

namespace examples {

double full_scale(cuimg::Type type) {
    switch (type) {
        case cuimg::Type::u8: return 255;
        case cuimg::Type::u16: return 65535;
        case cuimg::Type::s16: return 32767;
        case cuimg::Type::s32: return 2147483647;
        default: return 1;
    }
}

bool has_transparency(cuimg::ConstImageView image) {
    return image.format().channels == 4 && cuimg::min_max(image).min[3] < full_scale(image.format().type);
}

cuimg::Image image_like(cuimg::ConstImageView image, cuimg::Format format) {
    return {image.size(), format, image.memory()};
}

cuimg::Image moved_to(cuimg::Memory memory, cuimg::ConstImageView image) {
    return memory == cuimg::Memory::device ? cuimg::upload(image) : cuimg::download(image);
}

void adapt(cuimg::Pipeline& pipeline, cuimg::Format format) {
    const cuimg::Format from = pipeline.output_format();
    if (format.type != from.type)
        pipeline.convert(format.type, full_scale(format.type) / full_scale(from.type), 0);
    if (format.channels == from.channels) return;

    cuimg::ChannelMap map;
    for (int channel = 0; channel < format.channels; ++channel) {
        const int color = from.channels < 3 ? 0 : channel;
        map.push_back(channel == 3 ? cuimg::ChannelSource::constant(full_scale(format.type)) : color);
    }
    pipeline.map_channels(map);
}

cuimg::Image adapted(cuimg::ConstImageView image, cuimg::Format format) {
    cuimg::Pipeline pipeline(image.format(), cuimg::Fusion::off);  // One image does not repay a compilation.
    adapt(pipeline, format);
    cuimg::Image result = image_like(image, format);
    pipeline.run(image, result);
    return result;
}

}  // namespace examples
