#include <cuimg/look_up.hpp>

#include <algorithm>
#include <cstring>

#include "kernels/functors/look_up.hpp"
#include "src/base/number_check.hpp"
#include "src/graph/nodes/pointwise_node.hpp"
#include "src/graph/nodes/step.hpp"
#include "src/runtime/float_state.hpp"

namespace cuimg {
namespace {

constexpr const char* look_up_name = "look_up";

kernels::ByteTable byte_table(const std::vector<std::uint8_t>& entries) {
    kernels::ByteTable table{};
    if (entries.size() != sizeof table.words) {
        fail(ErrorCode::invalid_argument, look_up_name, "table has ", entries.size(), " entries; it needs ",
             kernels::ByteTable::entries);
    }
    std::memcpy(table.words, entries.data(), sizeof table.words);
    return table;
}

PointwiseNode look_up_node(const std::vector<std::uint8_t>& entries) {
    return pointwise<kernels::LookUpFunctors>(
        look_up_name,
        [table = byte_table(entries)](auto& functor, const Binding& /*binding*/) { functor.table = table; });
}

void check_count(const ChannelTables& given) {
    if (given.tables.size() < 2 || given.tables.size() > max_channels)
        fail(ErrorCode::invalid_argument, look_up_name, "there are tables for ", given.tables.size(),
             " channels; accepted: 2 to 4");
}

void check_output_channels(const Binding& binding, std::size_t channels) {
    if (static_cast<std::size_t>(binding.output.channels) != channels)
        fail(ErrorCode::invalid_argument, look_up_name, "dst has ", binding.output.channels,
             " channels, but there are tables or colours for ", channels);
}

PointwiseNode look_up_node(const ChannelTables& given) {
    check_count(given);
    std::vector<kernels::ByteTable> tables(given.tables.size());
    std::transform(given.tables.begin(), given.tables.end(), tables.begin(), byte_table);
    return pointwise<kernels::ChannelTableFunctors>(
        look_up_name, [tables](auto& functor, const Binding& binding) {
            check_output_channels(binding, tables.size());
            std::copy_n(tables.begin(), std::size(functor.tables), functor.tables);
        });
}

int channels_of(const Palette& palette) {
    int channels = 0;
    for (const Scalar& color : palette.colors) channels = std::max(channels, color.size());
    return channels;
}

ChannelTables tables_of(const Palette& palette) {
    const std::vector<Scalar>& colors = palette.colors;
    if (colors.empty() || colors.size() > kernels::ByteTable::entries)
        fail(ErrorCode::invalid_argument, look_up_name, "the palette has ", colors.size(),
             " colours; accepted: 1 to 256");
    const int channels = channels_of(palette);

    const StandardFloatState standard_floats;
    const NumberCheck parameter(look_up_name, "a colour");
    std::vector<std::vector<std::uint8_t>> tables(channels,
                                                  std::vector<std::uint8_t>(kernels::ByteTable::entries));
    for (std::size_t value = 0; value < colors.size(); ++value) {
        for (int c = 0; c < channels; ++c)
            tables[c][value] =
                parameter.sample<kernels::u8>(parameter.for_channel(colors[value], c, channels));
    }
    return ChannelTables(std::move(tables));
}

PointwiseNode look_up_node(const Palette& palette) {
    const ChannelTables given = tables_of(palette);
    if (palette.colors.size() > kernels::ColorTable::most_colors) return look_up_node(given);

    check_count(given);
    const std::size_t channels = given.tables.size();
    kernels::ColorTable table{};
    for (std::size_t value = 0; value < palette.colors.size(); ++value) {
        for (std::size_t c = 0; c < channels; ++c)
            table.colors[value] |= kernels::u32{given.tables[c][value]} << 8 * c;
    }
    return pointwise<kernels::ShortPaletteFunctors>(look_up_name,
                                                    [table, channels](auto& functor, const Binding& binding) {
                                                        check_output_channels(binding, channels);
                                                        functor.table = table;
                                                    });
}

void check_palette_source(Format format) {
    if (format != Format{Type::u8, 1})
        fail(ErrorCode::unsupported_format, look_up_name, "src is ", format,
             "; accepted with a palette: u8c1");
}

// Its call's second input is the table.
class TableImageNode final : public Node {
public:
    TableImageNode() : Node(look_up_name, {}) {}

    Footprint footprint() const override { return Footprint::same_pixel(); }

    void check_sizes(const Call& call) const override {
        without_table(call).check_sizes();
        check_operand_sizes({call.inputs[0].view.size(), call.inputs[1].view.size()});
    }

    void check_operand_sizes(const std::vector<Size>& sizes) const override {
        constexpr int most_entries = 1 << 16;
        if (sizes[1].height == 1 && sizes[1].width >= 1 && sizes[1].width <= most_entries) return;
        fail(ErrorCode::size_mismatch, name(), "table is ", sizes[1], "; accepted: one row of 1 to ",
             most_entries, " entries");
    }

    void bind(const Call& call) override {
        check_format_among(name(), call.inputs[1], {{Type::u8, 1}, {Type::u16, 1}, {Type::f32, 1}});
        const In dst{"dst", call.output()};
        check_format_among(name(), dst,
                           {{call.inputs[1].view.format().type, call.inputs[0].view.format().channels}});
        check_apart(name(), dst, call.inputs[1], InPlace::refused);
        bound_to_table(call);
    }

    void launch(const Call& call) const override { bound_to_table(call).launch(without_table(call)); }
    void run_on_cpu(const Call& call) const override { bound_to_table(call).run_on_cpu(without_table(call)); }

private:
    static Call without_table(Call call) {
        call.inputs = PerChannel<In>(call.inputs[0]);
        return call;
    }

    static PointwiseNode bound_to_table(const Call& call) {
        const ConstImageView& table = call.inputs[1].view;
        PointwiseNode node = pointwise<kernels::TableImageFunctors>(
            look_up_name, [&table](auto& functor, const Binding& /*binding*/) {
                functor = {static_cast<decltype(functor.entries)>(table.data()),
                           static_cast<kernels::u32>(table.width() - 1)};
            });
        node.bind(without_table(call));
        return node;
    }
};

}  // namespace

void look_up(ConstImageView src, ImageView dst, const std::vector<std::uint8_t>& table, StreamRef stream) {
    look_up(src, dst, table, WriteOptions(), stream);
}

void look_up(ConstImageView src, ImageView dst, const std::vector<std::uint8_t>& table,
             const WriteOptions& options, StreamRef stream) {
    run(look_up_node(table), In{"src", src}, Out{"dst", dst}, options, stream);
}

void look_up(ConstImageView src, ImageView dst, const ChannelTables& tables, StreamRef stream) {
    look_up(src, dst, tables, WriteOptions(), stream);
}

void look_up(ConstImageView src, ImageView dst, const ChannelTables& tables, const WriteOptions& options,
             StreamRef stream) {
    run(look_up_node(tables), In{"src", src}, Out{"dst", dst}, options, stream);
}

void look_up(ConstImageView src, ImageView dst, const Palette& palette, StreamRef stream) {
    look_up(src, dst, palette, WriteOptions(), stream);
}

void look_up(ConstImageView src, ImageView dst, const Palette& palette, const WriteOptions& options,
             StreamRef stream) {
    if (!src.empty()) check_palette_source(src.format());
    run(look_up_node(palette), In{"src", src}, Out{"dst", dst}, options, stream);
}

void look_up(ConstImageView src, ImageView dst, const TableImage& table, StreamRef stream) {
    look_up(src, dst, table, WriteOptions(), stream);
}

void look_up(ConstImageView src, ImageView dst, const TableImage& table, const WriteOptions& options,
             StreamRef stream) {
    run(TableImageNode(), {In{"src", src}, In{"table", table.entries}}, Out{"dst", dst}, options, stream);
}

Pipeline& Pipeline::look_up(const std::vector<std::uint8_t>& table,
                            const StepOptions<WriteOptions>& options) {
    return append(step(look_up_node(table), options));
}

Pipeline& Pipeline::look_up(const ChannelTables& tables, const StepOptions<WriteOptions>& options) {
    Step looking_up = step(look_up_node(tables), options);
    looking_up.gives.channels = static_cast<int>(tables.tables.size());
    return append(std::move(looking_up));
}

Pipeline& Pipeline::look_up(const Palette& palette, const StepOptions<WriteOptions>& options) {
    check_palette_source(output_format());
    Step looking_up = step(look_up_node(palette), options);
    looking_up.gives.channels = channels_of(palette);
    return append(std::move(looking_up));
}

Pipeline& Pipeline::look_up(Input table, const StepOptions<WriteOptions>& options) {
    Step looking_up = step(TableImageNode(), options,
                           {Operand{"src", current_image}, Operand{"table", table, Resolution::own}});
    looking_up.gives.fixed_images = {{0, {table.format().type, output_format().channels}}};
    return append(std::move(looking_up));
}

}  // namespace cuimg
