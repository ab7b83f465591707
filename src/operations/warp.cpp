#include <cuimg/warp.hpp>

#include <algorithm>
#include <climits>
#include <cmath>

#include "kernels/functors/parts/homography.hpp"
#include "kernels/functors/parts/mapper.hpp"
#include "src/base/number_check.hpp"
#include "src/engines/mapping/engine.hpp"
#include "src/graph/nodes/filter_node.hpp"
#include "src/graph/nodes/setups.hpp"
#include "src/graph/nodes/step.hpp"
#include "src/operations/resize.hpp"
#include "src/operations/transforms.hpp"

namespace cuimg {
namespace {

KernelTable<MappingKernel> mappers_for(const char* operation, Interpolation interpolation) {
    switch (interpolation) {
        case Interpolation::nearest:
            return kernel_table<MappingKernel>(kernels::NearestMappers{}, TypeMatch::by_size);
        case Interpolation::bilinear:
            return kernel_table<MappingKernel>(kernels::BlendingMappers<kernels::BilinearTaps>{});
        case Interpolation::cubic:
            return kernel_table<MappingKernel>(kernels::BlendingMappers<kernels::CubicTaps>{});
        default:
            fail(ErrorCode::invalid_argument, operation, "interpolation must be nearest, bilinear or cubic");
    }
}

// The shared memory for each of a launch's boxes. An affine matrix says how much its cells need. Any more
// would cost occupancy, and be taken from the L1 cache, which a cell without a box gathers through.
int box_room(const kernels::MappingArguments& arguments, int pixel_bytes) {
    const kernels::MapMatrix& matrix = arguments.matrix.given;
    if (matrix.kind == kernels::MapKind::table) return kernels::most_warp_box_bytes(pixel_bytes);
    const int most = kernels::most_cell_box_bytes(pixel_bytes);
    if (matrix.kind == kernels::MapKind::projective || arguments.matrix.stored != nullptr) return most;

    const auto bytes_with = [&](int margin) {
        const auto side = [&](const double(&row)[3]) {
            constexpr double too_long = 1000;
            const double reach = (std::abs(row[0]) + std::abs(row[1])) * (kernels::map_cell_side - 1);
            return static_cast<int>(reach < too_long ? reach : too_long) + margin;
        };
        return kernels::box_bytes(
            side(matrix.rows[1]),
            kernels::box_stride(side(matrix.rows[0]) * pixel_bytes, arguments.source.rows.pitch));
    };
    constexpr int most_margin = kernels::CubicTaps::taps + 2;  // Each end may be rounded outwards.
    return bytes_with(1) > most ? 0 : std::min(bytes_with(most_margin), most);
}

// A call's inputs are the source, and then any maps.
class MappingNode final : public Node {
public:
    // How a warp gets its matrix from its one value.
    using MatrixMaker = kernels::GivenOrStored<kernels::MapMatrix> (*)(const Node& node, const Call& call);

    // Without a matrix it is a remap.
    MappingNode(const char* name, const PartOf<RemapOptions>& options, std::vector<NodeValue> matrix = {},
                MatrixMaker make_matrix = nullptr)
        : Node(name, {}, std::move(matrix)),
          table_(mappers_for(name, options.interpolation)),
          options_(options),
          make_matrix_(make_matrix) {
        arguments_.matrix.given.kind = kernels::MapKind::table;
    }

    Footprint footprint() const override { return Footprint::whole_image(); }

    void check_sizes(const Call& call) const override {
        check_resized(name(), call);
        for (int i = 1; i < call.inputs.size(); ++i)
            check_same_size(name(), call.inputs[i], In{"dst", call.output()});
    }

    void check_operand_sizes(const std::vector<Size>& sizes) const override {
        if (sizes.size() < 3 || sizes[1] == sizes[2]) return;
        fail(ErrorCode::size_mismatch, name(), "map_y is ", sizes[2], ", but map_x is ", sizes[1],
             "; they must have one size");
    }

    void bind(const Call& call) override {
        index_ = table_.formats.match({name(), PerChannel<In>(call.inputs[0]), call.outputs, {}, {}});
        arguments_.map_step = call.inputs.size() == 2 ? 2 : 1;
        for (int i = 1; i < call.inputs.size(); ++i)
            check_format_among(name(), call.inputs[i], {{Type::f32, arguments_.map_step}});

        const Format format = call.output().format();
        kernels::MappedImage& source = arguments_.source;
        source.channels = format.channels;
        source.rule = checked_border_rule(name(), options_.border.value_or(Border::constant));
        const NumberCheck border(name(), "border_value");
        for (int c = 0; c < format.channels; ++c) {
            const double value = border.for_channel(options_.border_value, c, format.channels);
            source.border_bits[c] = with_sample_type(format.type, [&](auto sample) {
                return kernels::to_bits(border.sample<decltype(sample)>(value));
            });
        }
    }

    void launch(const Call& call) const override {
        kernels::MappingArguments arguments = arguments_for(call);
        arguments.box_room = box_room(arguments, static_cast<int>(pixel_bytes(call.output().format())));
        const kernels::MapKind kind = arguments.matrix.given.kind;
        const std::size_t boxes = kind == kernels::MapKind::table ? kernels::mapping_warps : 1;
        gpu::launch(name(), table_.gpu_kernel(index_, static_cast<int>(kind)),
                    {static_cast<unsigned>(cells_of(arguments)), kernels::mapping_warps, &arguments, nullptr,
                     boxes * arguments.box_room},
                    call.stream);
    }

    void run_on_cpu(const Call& call) const override {
        const kernels::MappingArguments arguments = arguments_for(call);
        cpu::in_shares(cells_of(arguments), call.bytes(),
                       [&](cpu::Share cells) { table_.kernels[index_].cpu_loop(&arguments, cells); });
    }

private:
    static std::size_t cells_of(const kernels::MappingArguments& arguments) {
        return std::size_t{arguments.cells_per_row} * ((arguments.height - 1) / kernels::map_cell_side + 1);
    }

    kernels::MappingArguments arguments_for(const Call& call) const {
        kernels::MappingArguments arguments = arguments_;
        if (make_matrix_ != nullptr) arguments.matrix = make_matrix_(*this, call);
        const ConstImageView& src = call.inputs[0].view;
        arguments.source.rows = rows_of(src);
        arguments.source.width = src.width();
        arguments.source.height = src.height();
        arguments.output = rows_of(call.output());
        arguments.width = call.output().width();
        arguments.height = call.output().height();
        arguments.cells_per_row = (arguments.width - 1) / kernels::map_cell_side + 1;
        if (call.inputs.size() == 1) return arguments;
        arguments.map_x = rows_of(call.inputs[1].view);
        arguments.map_y = call.inputs.size() == 3 ? rows_of(call.inputs[2].view)
                                                  : kernels::InputRows{arguments.map_x.data + sizeof(float),
                                                                       arguments.map_x.pitch};
        return arguments;
    }

    KernelTable<MappingKernel> table_;
    RemapOptions options_;
    MatrixMaker make_matrix_;
    kernels::MappingArguments arguments_{};  // All but the images and the matrix.
    int index_ = 0;
};

template <class Record, bool Inverts>
MappingNode warp_node(const char* name, const GivenValue& matrix, const PartOf<RemapOptions>& options) {
    const auto check = [](const Binding& binding, const char* /*name*/, const AnySource& source) {
        const auto square = kernels::bit_cast<Homography>(kernels::as_homography(given_in<Record>(source)));
        Inverts ? static_cast<void>(inverse_for(binding.operation, square))
                : check_finite(binding.operation, square);
    };
    const auto make_matrix = [](const Node& node, const Call& call) {
        return settings_for(node, call, kernels::WarpSetup<Record>{Inverts}, kernels::MapMatrix{});
    };
    return {name, options, {{"matrix", matrix, check}}, make_matrix};
}

template <class Record>
MappingNode warp_node(const char* name, const GivenValue& matrix, const WarpOptions& options) {
    check_enum(name, "direction", options.direction, MapDirection::output_to_source);
    return options.direction == MapDirection::output_to_source
               ? warp_node<Record, false>(name, matrix, options)
               : warp_node<Record, true>(name, matrix, options);
}

MappingNode affine_node(const GivenValue& matrix, const WarpOptions& options) {
    return warp_node<kernels::AffineRecord>("warp_affine", matrix, options);
}

MappingNode perspective_node(const GivenValue& matrix, const WarpOptions& options) {
    return warp_node<kernels::HomographyRecord>("warp_perspective", matrix, options);
}

MappingNode remap_node(const RemapOptions& options) {
    return {"remap", options};
}

MappingNode pad_node(const Padding& padding, const BorderOptions& border) {
    const int least = std::min({padding.left, padding.top, padding.right, padding.bottom});
    if (least < 0)
        fail(ErrorCode::invalid_argument, "pad", "padding has ", least, "; it must not be negative");
    const AffineMatrix to_source{
        {{1, 0, -static_cast<double>(padding.left)}, {0, 1, -static_cast<double>(padding.top)}}};
    return warp_node<kernels::AffineRecord, false>("pad", to_source,
                                                   RemapOptions{Interpolation::nearest, border});
}

Size padded_size(Size source, const Padding& padding) {
    const auto padded = [](std::int64_t length, int before, int after) {
        if (length + before + after > INT_MAX)
            fail(ErrorCode::invalid_argument, "pad", "a side would have more than 2^31 - 1 pixels");
        return static_cast<int>(length + before + after);
    };
    return {padded(source.width, padding.left, padding.right),
            padded(source.height, padding.top, padding.bottom)};
}

Step mapping_step(const MappingNode& node, Format format, std::function<Size(Size)> size_rule,
                  const PerChannel<Operand>& operands = Operand{"src", current_image}) {
    Step mapping = step(node, {}, operands);
    mapping.gives.fixed_images = {{0, format}};
    mapping.gives.size = [name = node.name(), rule = std::move(size_rule)](Size model) {
        check_pixel_count(name, "the result", rule(model));
        return rule(model);
    };
    if (operands.size() > 1) mapping.gives.size_model = operands[1].view;
    return mapping;
}

Size same_size(Size model) {
    return model;
}

}  // namespace

void warp_affine(ConstImageView src, ImageView dst, const AffineMatrix& matrix, StreamRef stream) {
    warp_affine(src, dst, matrix, WarpOptions(), stream);
}

void warp_affine(ConstImageView src, ImageView dst, const AffineMatrix& matrix, const WarpOptions& options,
                 StreamRef stream) {
    run(affine_node(matrix, options), In{"src", src}, Out{"dst", dst}, {}, stream);
}

void warp_perspective(ConstImageView src, ImageView dst, const Homography& matrix, StreamRef stream) {
    warp_perspective(src, dst, matrix, WarpOptions(), stream);
}

void warp_perspective(ConstImageView src, ImageView dst, const Homography& matrix, const WarpOptions& options,
                      StreamRef stream) {
    run(perspective_node(matrix, options), In{"src", src}, Out{"dst", dst}, {}, stream);
}

void remap(ConstImageView src, ConstImageView map_x, ConstImageView map_y, ImageView dst, StreamRef stream) {
    remap(src, map_x, map_y, dst, RemapOptions(), stream);
}

void remap(ConstImageView src, ConstImageView map_x, ConstImageView map_y, ImageView dst,
           const RemapOptions& options, StreamRef stream) {
    run(remap_node(options), {In{"src", src}, In{"map_x", map_x}, In{"map_y", map_y}}, Out{"dst", dst}, {},
        stream);
}

void remap(ConstImageView src, ConstImageView map, ImageView dst, StreamRef stream) {
    remap(src, map, dst, RemapOptions(), stream);
}

void remap(ConstImageView src, ConstImageView map, ImageView dst, const RemapOptions& options,
           StreamRef stream) {
    run(remap_node(options), {In{"src", src}, In{"map", map}}, Out{"dst", dst}, {}, stream);
}

void pad(ConstImageView src, ImageView dst, const Padding& padding, StreamRef stream) {
    pad(src, dst, padding, BorderOptions(), stream);
}

void pad(ConstImageView src, ImageView dst, const Padding& padding, const BorderOptions& options,
         StreamRef stream) {
    MappingNode node = pad_node(padding, options);
    const Size wanted = padded_size(src.size(), padding);
    if (dst.size() != wanted)
        fail(ErrorCode::size_mismatch, "pad", "dst is ", dst.size(), "; with that padding it must be ",
             wanted);
    run(node, In{"src", src}, Out{"dst", dst}, {}, stream);
}

Pipeline& Pipeline::warp_affine(const AffineMatrix& matrix, const WarpOptions& options) {
    return append(mapping_step(affine_node(matrix, options), output_format(), same_size));
}

Pipeline& Pipeline::warp_affine(const AffineMatrix& matrix, Size size, const WarpOptions& options) {
    return append(
        mapping_step(affine_node(matrix, options), output_format(), fixed_size("warp_affine", size)));
}

Pipeline& Pipeline::warp_perspective(const Homography& matrix, const WarpOptions& options) {
    return append(mapping_step(perspective_node(matrix, options), output_format(), same_size));
}

Pipeline& Pipeline::warp_perspective(const Homography& matrix, Size size, const WarpOptions& options) {
    return append(mapping_step(perspective_node(matrix, options), output_format(),
                               fixed_size("warp_perspective", size)));
}

Pipeline& Pipeline::warp_affine(Value<AffineMatrix> matrix, const WarpOptions& options) {
    return append(mapping_step(affine_node(matrix, options), output_format(), same_size));
}

Pipeline& Pipeline::warp_affine(Value<AffineMatrix> matrix, Size size, const WarpOptions& options) {
    return append(
        mapping_step(affine_node(matrix, options), output_format(), fixed_size("warp_affine", size)));
}

Pipeline& Pipeline::warp_perspective(Value<Homography> matrix, const WarpOptions& options) {
    return append(mapping_step(perspective_node(matrix, options), output_format(), same_size));
}

Pipeline& Pipeline::warp_perspective(Value<Homography> matrix, Size size, const WarpOptions& options) {
    return append(mapping_step(perspective_node(matrix, options), output_format(),
                               fixed_size("warp_perspective", size)));
}

Pipeline& Pipeline::remap(Input map_x, Input map_y, const RemapOptions& options) {
    return append(mapping_step(remap_node(options), output_format(), same_size,
                               {Operand{"src", current_image}, Operand{"map_x", map_x, Resolution::own},
                                Operand{"map_y", map_y, Resolution::own}}));
}

Pipeline& Pipeline::remap(Input map, const RemapOptions& options) {
    return append(mapping_step(remap_node(options), output_format(), same_size,
                               {Operand{"src", current_image}, Operand{"map", map, Resolution::own}}));
}

Pipeline& Pipeline::pad(const Padding& padding, const BorderOptions& options) {
    return append(mapping_step(pad_node(padding, options), output_format(),
                               [padding](Size source) { return padded_size(source, padding); }));
}

}  // namespace cuimg
