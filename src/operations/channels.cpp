#include <cuimg/channels.hpp>

#include <algorithm>
#include <array>

#include "kernels/functors/channels.hpp"
#include "src/base/number_check.hpp"
#include "src/graph/nodes/pointwise_node.hpp"
#include "src/graph/nodes/step.hpp"

namespace cuimg {
namespace {

constexpr std::array plane_names{"planes[0]", "planes[1]", "planes[2]", "planes[3]"};

kernels::u32 constant_bits(const Binding& binding, double value) {
    const NumberCheck constant(binding, "a constant in map");
    return with_sample_type(binding.output.type, [&](auto sample) {
        return kernels::to_bits(constant.sample<decltype(sample)>(value));
    });
}

void check_map(const Binding& binding, const ChannelMap& map) {
    if (map.size() != binding.output.channels) {
        fail(ErrorCode::invalid_argument, binding.operation, "map has ", map.size(), " entries, but dst is ",
             binding.output, "; it needs one for each channel");
    }
    for (const ChannelSource& source : map) {
        if (source.is_constant() || (source.channel() >= 0 && source.channel() < binding.input.channels)) {
            continue;
        }
        fail(ErrorCode::invalid_argument, binding.operation, "map names channel ", source.channel(),
             "; accepted where src is ", binding.input, ": 0 to ", binding.input.channels - 1);
    }
}

PointwiseNode map_node(const ChannelMap& map) {
    const auto configure = [map](auto& functor, const Binding& binding) {
        check_map(binding, map);
        int out = 0;
        for (auto& channel : functor.channels) {
            const ChannelSource& source = map[out++];
            if (source.is_constant()) {
                channel.constant = constant_bits(binding, source.value());
            } else {
                channel.picks[source.channel()] = ~0U;
            }
        }
    };
    return pointwise<kernels::MapChannelsFunctors>("map_channels", configure, TypeMatch::by_size);
}

template <class View>
PerChannel<Named<View>> name_planes(const char* operation, const PerChannel<View>& planes,
                                    ConstImageView interleaved) {
    if (planes.size() == 0 || (planes.size() != interleaved.format().channels && !interleaved.empty())) {
        fail(ErrorCode::invalid_argument, operation, "planes has ", planes.size(),
             " images; it needs one for each channel of ", interleaved.format());
    }
    PerChannel<Named<View>> named;
    for (const View& plane : planes) named.push_back({plane_names[named.size()], plane});
    return named;
}

PointwiseNode split_node() {
    return pointwise<kernels::SplitFunctors>("split", NoParameters{}, TypeMatch::by_size);
}

PointwiseNode merge_node() {
    return pointwise<kernels::MergeFunctors>("merge", NoParameters{}, TypeMatch::by_size);
}

}  // namespace

void map_channels(ConstImageView src, ImageView dst, const ChannelMap& map, StreamRef stream) {
    map_channels(src, dst, map, WriteOptions(), stream);
}

void map_channels(ConstImageView src, ImageView dst, const ChannelMap& map, const WriteOptions& options,
                  StreamRef stream) {
    run(map_node(map), In{"src", src}, Out{"dst", dst}, options, stream);
}

void split(ConstImageView src, const PerChannel<ImageView>& planes, StreamRef stream) {
    split(src, planes, Options<Mask>(), stream);
}

void split(ConstImageView src, const PerChannel<ImageView>& planes, const Options<Mask>& options,
           StreamRef stream) {
    run(split_node(), In{"src", src}, name_planes("split", planes, src), options, stream);
}

void merge(const PerChannel<ConstImageView>& planes, ImageView dst, StreamRef stream) {
    merge(planes, dst, WriteOptions(), stream);
}

void merge(const PerChannel<ConstImageView>& planes, ImageView dst, const WriteOptions& options,
           StreamRef stream) {
    run(merge_node(), name_planes("merge", planes, dst), Out{"dst", dst}, options, stream);
}

Pipeline& Pipeline::map_channels(const ChannelMap& map, const StepOptions<WriteOptions>& options) {
    Step mapping = step(map_node(map), options);
    mapping.gives.channels = std::max(map.size(), 1);
    return append(std::move(mapping));
}

Pipeline& Pipeline::split() {
    Step splitting = step(split_node(), {});
    splitting.gives.images = output_format().channels;
    return append(std::move(splitting));
}

Pipeline& Pipeline::merge(const std::vector<Input>& other_planes) {
    if (other_planes.size() >= max_channels) {
        fail(ErrorCode::invalid_argument, "merge", "other_planes has ", other_planes.size(),
             " images; accepted: up to ", max_channels - 1);
    }
    PerChannel<Operand> planes = Operand{plane_names[0], current_image};
    for (const Input& plane : other_planes) planes.push_back({plane_names[planes.size()], plane});
    Step merging = step(merge_node(), {}, planes);
    merging.gives.channels = planes.size();
    return append(std::move(merging));
}

}  // namespace cuimg
