#include "src/graph/nodes/result_rule.hpp"

#include <algorithm>
#include <utility>

#include "src/base/fail.hpp"

namespace cuimg {
namespace {

// If the node accepts no format, binding will say why.
Format nearest_accepted(const ResultRule& rule, const Node& node, Call call, Format input) {
    const Format wanted{rule.type.value_or(input.type), rule.channels.value_or(input.channels)};
    for (const int channels : {wanted.channels, rule.channels.value_or(1)}) {
        const auto accepts = [&](Type type) {
            call.outputs = {};
            for (int i = 0; i < rule.images; ++i) call.outputs.push_back({"dst", stand_in({type, channels})});
            return node.formats().find(call);
        };
        if (accepts(wanted.type)) return {wanted.type, channels};
        for (const Type type : all_types) {
            if (!rule.type && accepts(type)) return {type, channels};
        }
    }
    return wanted;
}

}  // namespace

int index_of(const std::vector<GraphImage>& images, const GraphImage& image) {
    const auto is_it = [&](const GraphImage& other) { return other.id == image.id; };
    return static_cast<int>(std::find_if(images.begin(), images.end(), is_it) - images.begin());
}

ImageView stand_in(Format format) {
    return {nullptr, Size{}, 0, format, Memory::host};
}

std::vector<GraphImage> ResultRule::images_of(const Node& node, const Call& without_outputs,
                                              Format input) const {
    if (images == 0) return {};
    std::vector<GraphImage> results = fixed_images;
    if (results.empty()) results.assign(images, {0, nearest_accepted(*this, node, without_outputs, input)});
    const Format first = results[0].format;
    const Format wanted{type.value_or(first.type), channels.value_or(first.channels)};
    if (wanted != first)
        fail(ErrorCode::unsupported_format, node.name(), "dst is ", wanted, "; accepted: ", first);
    return results;
}

}  // namespace cuimg
