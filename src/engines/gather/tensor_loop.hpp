// The CPU's loops that write a tensor.
#pragma once

#include "kernels/functors/parts/tensor_items.hpp"
#include "src/engines/gather/resize_loop.hpp"
#include "src/engines/gather/warped_row.hpp"

namespace cuimg::cpu {

// Writes one item's pixels. They are given in the coordinates of its content.
class TensorRows {
public:
    TensorRows(const kernels::TensorOutput& tensor, const kernels::PaddingMove& placing,
               const kernels::OutputRows& image)
        : tensor_(tensor), placing_(placing), image_(image) {}

    // The part of the content that lies in these pixels of the tensor. It may be empty.
    kernels::Bounds content_in(const kernels::Bounds& wanted) const {
        return placing_.straight()(wanted).within({0, 0, placing_.input.width, placing_.input.height});
    }

    void fill_padding(const kernels::Bounds& wanted) const {
        for (int y = wanted.top; y < wanted.bottom; ++y) {
            const auto fill = [&](int first, int end) {
                if (first < end)
                    write({first, y}, end - first, [&](int /*pixel*/) { return tensor_.padding; });
            };
            const kernels::Bounds content = content_in({wanted.left, y, wanted.right, y + 1});
            fill(wanted.left, content.is_empty() ? wanted.right : content.left - placing_.origin.x);
            if (!content.is_empty()) fill(content.right - placing_.origin.x, wanted.right);
        }
    }

    template <class Element>
    void put(kernels::PixelPlace first, const Element* pixels, int count, bool blue_first) const {
        write({first.x - placing_.origin.x, first.y - placing_.origin.y}, count,
              [&](int i) { return tensor_.colors_of(pixels[i], blue_first); });
    }

private:
    template <class ColorsOf>
    void write(kernels::PixelPlace first, int count, const ColorsOf& colors_of) const {
        constexpr int segment = 256;
        std::array<std::array<float, segment>, 3> planes;
        for (int done = 0; done < count; done += segment) {
            const int pixels = std::min(count - done, segment);
            for (int i = 0; i < pixels; ++i) {
                const kernels::Pixel<float, 3> colors = colors_of(done + i);
                for (int c = 0; c < 3; ++c) planes[c][i] = colors[c];
            }
            for (int c = 0; c < tensor_.colors; ++c)
                store(c, {first.x + done, first.y}, planes[c].data(), pixels);
        }
    }

    void store(int color, kernels::PixelPlace first, const float* values, int count) const {
        const kernels::TensorOutput tensor = tensor_;
        tensor.with_sample([&](auto sample) {
            using Out = decltype(sample);
            Out* const to = reinterpret_cast<Out*>(tensor.address(image_, color, first));
            if (tensor.pixel_bytes == sizeof(Out)) {
                for (int i = 0; i < count; ++i) to[i] = tensor.normalised<Out>(color, values[i]);
            } else {
                for (std::ptrdiff_t i = 0; i < count; ++i)
                    to[3 * i] = tensor.normalised<Out>(color, values[i]);
            }
        });
    }

    const kernels::TensorOutput& tensor_;
    kernels::PaddingMove placing_;
    kernels::OutputRows image_;
};

// For a pipeline's step, whose input is the content.
template <class Element>
void tensor_step_loop(const void* settings, const GatherImages* images) {
    const auto& sink = *static_cast<const kernels::TensorSink*>(settings);
    const TensorRows rows(sink.tensor, sink, images->output);
    rows.fill_padding(images->wanted);
    const kernels::Bounds content = rows.content_in(images->wanted);
    if (content.is_empty()) return;
    for (int y = content.top; y < content.bottom; ++y)
        rows.put({content.left, y}, reinterpret_cast<const Element*>(images->input.row(y)) + content.left,
                 content.columns(), sink.blue_first);
}

// Calls `put(x, y, pixel)` for these pixels of an item's content.
template <class Entry, class Fetch, class Put>
void sample_item(const typename Entry::Item& item, const kernels::ItemFrame& frame,
                 const kernels::Pixel<kernels::u32, 4>& border, const kernels::Bounds& content,
                 const Fetch& fetch, const Put& put) {
    using Method = typename Entry::Method;
    using Element = typename Entry::Element;
    using T = typename kernels::Storage<Element>::Sample;
    const auto settings = item.template settings<Method>(frame, border);
    if constexpr (Entry::Item::is_warped) {
        for_each_cell(content, [&](kernels::PixelPlace corner, const kernels::Bounds& part) {
            const BoundedCell<kernels::WarpMatrix, T> cell(settings, corner,
                                                           {0, 0, frame.width, frame.height});
            for (int y = part.top; y < part.bottom; ++y) {
                const WarpedRow<Method, kernels::WarpMatrix, T> row(cell, y, part);
                for (int column = part.left; column < part.right; ++column) {
                    Element pixel;
                    row.sample(column, 3, fetch, fetch, pixel.channels);
                    put(corner.x + column, corner.y + y, pixel);
                }
            }
        });
    } else {
        const kernels::PaddingMove crop = item.crop(frame, border);
        const auto samples = kernels::bit_cast<kernels::Pixel<T, sizeof border / sizeof(T)>>(border);
        for_each_resized_pixel<Method, T, 3>(
            settings, content,
            [&](int x, int y) {
                if (crop.is_constant({x, y})) return Element{samples[0], samples[1], samples[2]};
                return fetch(x + crop.origin.x, y + crop.origin.y);
            },
            put);
    }
}

// For a direct call: these rows of one item.
template <class Entry>
void item_loop(const kernels::ItemArguments* arguments, const kernels::ItemTable* table, int index, int top,
               int bottom) {
    using Element = typename Entry::Element;
    using T = typename kernels::Storage<Element>::Sample;
    const auto item = table->item<typename Entry::Item>(index);
    const kernels::ItemFrame frame = table->frame(item.frame);
    const kernels::FromYuv yuv = arguments->decoder_of(frame);
    const TensorRows rows(arguments->tensor, item.placing(arguments->grid.wanted),
                          arguments->image_of(index));
    const kernels::Bounds wanted{0, top, arguments->grid.wanted.right, bottom};
    rows.fill_padding(wanted);
    const kernels::Bounds all = rows.content_in(wanted);
    if (all.is_empty()) return;

    // A block of the content is sampled first, and then written row by row, which is vectorised.
    constexpr int block_columns = 128;
    constexpr int block_rows = kernels::map_cell_side;
    std::array<std::array<Element, block_columns>, block_rows> block;
    for (int y = all.top / block_rows * block_rows; y < all.bottom; y += block_rows) {
        for (int x = all.left / block_columns * block_columns; x < all.right; x += block_columns) {
            const kernels::Bounds part = all.within({x, y, x + block_columns, y + block_rows});
            const auto sample = [&](const auto& fetch) {
                sample_item<Entry>(
                    item, frame, arguments->border, part, fetch,
                    [&](int column, int row, const Element& pixel) { block[row - y][column - x] = pixel; });
            };
            if (frame.is_yuv) {
                sample([&](int column, int row) {
                    const auto color = frame.decoded<T>(yuv, {column, row});
                    return Element{kernels::narrow<T>(color[0].value), kernels::narrow<T>(color[1].value),
                                   kernels::narrow<T>(color[2].value)};
                });
            } else {
                sample([&](int column, int row) { return frame.color<T>({column, row}); });
            }
            for (int row = part.top; row < part.bottom; ++row)
                rows.put({part.left, row}, &block[row - y][part.left - x], part.columns(), false);
        }
    }
}

}  // namespace cuimg::cpu
