// The gather engine's kernel for a direct call of to_tensor. A block makes a patch of one item.
#pragma once

#include "kernels/core/registry.hpp"
#include "kernels/engines/gather/resize.cuh"
#include "kernels/engines/gather/tensor.cuh"
#include "kernels/engines/gather/warp.cuh"
#include "kernels/functors/parts/tensor_items.hpp"

namespace cuimg::kernels {

// Three bytes from this address on, or one three times.
CUIMG_DEVICE Words<1> color_or_gray(const u8* address, bool is_gray) {
    const u32 first = address[0];
    const u32 samples[]{first, is_gray ? first : address[1], is_gray ? first : address[2]};
    return {pixel_word(samples)};
}

template <class Entry>
__global__ void __launch_bounds__(item_threads, lesser(8, most_resident_threads / item_threads))
    item_kernel(const ItemArguments arguments, const ItemTable table) {
    using Element = typename Entry::Element;
    using T = SampleOf<Element>;
    const u32 index = blockIdx.x / arguments.grid.patches;
    const auto item = table.item<typename Entry::Item>(index);
    const ItemFrame frame = table.frame(item.frame);
    const SourceLimits limits{item.readable(frame), 0,     0, frame.width, frame.height,
                              arguments.box_room,   false, 0, 0,           false};
    const auto settings = item.template settings<typename Entry::Method>(frame, arguments.border);
    const PaddingMove placing = item.placing(arguments.grid.wanted);

    // Each way to read has a copy of the engine, so that the loads of a quad are in flight together.
    const auto gather_from = [&](const auto& moves, bool blue_first, const auto& read) CUIMG_ALWAYS_INLINE {
        const auto source = gather_source<Element, SourceCost::scattered_loads>(limits, moves, read);
        auto own_settings = settings;
        if constexpr (Entry::Item::is_warped) {
            if (blue_first) own_settings.input.constant = arguments.blue_first_border;
        }
        gather(arguments.grid, blockIdx.x - index * arguments.grid.patches, source, own_settings,
               chain_of(placing),
               [&](const QuadTarget& target, const Quad<Element>& quad) CUIMG_ALWAYS_INLINE {
                   store_in_tensor(arguments.tensor, placing, blue_first, arguments.image_of(index), target,
                                   quad);
               });
    };
    const FromYuv yuv = arguments.decoder_of(frame);
    const auto read_any = [&](const Scattered& at) CUIMG_ALWAYS_INLINE {
        if (frame.is_yuv)
            return quad_of<Element, true>(
                [&](int i) { return rounded_words(frame.decoded<T>(yuv, at.places[i])); });
        return quad_of<Element, true>([&](int i) { return words_of(frame.color<T>(at.places[i])); });
    };
    const PaddingMove crop = item.crop(frame, arguments.border);
    if constexpr (is_same<T, u8>) {
        const bool is_plain = frame.has_short_offsets() && !item.crosses_an_edge(frame);
        if (!frame.is_yuv && is_plain) {
            const InputRows pixels{address_of(frame.first_colors(), crop.origin, frame.samples.first_step),
                                   frame.samples.first.pitch};
            return gather_from(
                chain_of(), frame.is_blue_first(), [&](const Scattered& at) CUIMG_ALWAYS_INLINE {
                    return quad_of<Element, true>([&](int i) {
                        return color_or_gray(
                            pixels.at<u32>(at.places[i].x, at.places[i].y, frame.samples.first_step),
                            frame.is_gray());
                    });
                });
        }
        if (!Entry::Item::is_warped && frame.is_yuv && is_plain) {
            return gather_from(chain_of(), false, [&](const Scattered& at) CUIMG_ALWAYS_INLINE {
                return quad_of<Element, true>([&](int i) {
                    return rounded_words(frame.decoded<T, u32>(yuv, crop.straight()(at.places[i])));
                });
            });
        }
    }
    gather_from(chain_of(), false, [&](const Scattered& at) CUIMG_ALWAYS_INLINE {
        if constexpr (Entry::Item::is_warped) {
            return read_any(at);
        } else {
            return padded(crop, at, read_any(moved(crop, at)));
        }
    });
}

template <>
template <class Entry>
KernelAddress ItemEngine::address(int /*variant*/) {
    return CUIMG_KERNEL_ADDRESS(item_kernel<Entry>);
}

}  // namespace cuimg::kernels
