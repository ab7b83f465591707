#include <cuimg/projection.hpp>

#include <cstdint>

#include "kernels/functors/projection.hpp"
#include "src/base/fail.hpp"
#include "src/base/sample_type.hpp"
#include "src/engines/projection/cpu_loop.hpp"
#include "src/engines/shared/kernel_table.hpp"
#include "src/graph/nodes/step.hpp"

namespace cuimg {
namespace {

using kernels::ProjectedLine;

enum class Projected { sum, mean };

struct Projection {
    const char* name;
    ProjectedLine line;
    Projected value;

    Size size_from(Size source) const {
        if (source.width == 0 || source.height == 0) return {};
        return line == ProjectedLine::row ? Size{1, source.height} : Size{source.width, 1};
    }
};

constexpr Projection of_row_sums{"row_sums", ProjectedLine::row, Projected::sum};
constexpr Projection of_row_means{"row_means", ProjectedLine::row, Projected::mean};
constexpr Projection of_column_sums{"column_sums", ProjectedLine::column, Projected::sum};
constexpr Projection of_column_means{"column_means", ProjectedLine::column, Projected::mean};

FormatRules projection_formats() {
    static constexpr auto rule = [](Type from, Type to) {
        return FunctorRule{OperandRule{from}, OperandRule{to}};
    };
    static constexpr std::array rules{rule(Type::u8, Type::s32),  rule(Type::u8, Type::f32),
                                      rule(Type::u16, Type::s32), rule(Type::u16, Type::f32),
                                      rule(Type::s16, Type::s32), rule(Type::s16, Type::f32),
                                      rule(Type::f32, Type::s32), rule(Type::f32, Type::f32)};
    return {rules.data(), rules.size(), TypeMatch::exact};
}

class ProjectionNode final : public Node {
public:
    explicit ProjectionNode(const Projection& projection)
        : Node(projection.name, projection_formats()), projection_(projection) {}

    Footprint footprint() const override { return Footprint::whole_image(); }

    void check_sizes(const Call& call) const override {
        const ConstImageView& src = call.inputs[0].view;
        const Size size = projection_.size_from(src.size());
        if (src.empty() ? call.output().empty() : call.output().size() == size) return;
        fail(ErrorCode::size_mismatch, name(), "dst is ", call.output().size(), "; where src is ", src.size(),
             " it must be ", size);
    }

    void check_operand_sizes(const std::vector<Size>& sizes) const override { check_sums_fit(sizes[0]); }

    void bind(const Call& call) override {
        formats().match(call);
        source_ = call.inputs[0].view.format();
        sums_integers_ = projection_.value == Projected::sum && call.output().format().type == Type::s32 &&
                         source_.type != Type::f32;
        check_sums_fit(call.inputs[0].view.size());
    }

    void launch(const Call& call) const override {
        using kernels::divide_rounding_up;
        const kernels::ProjectionArguments arguments = arguments_of(call);
        const ConstImageView& src = call.inputs[0].view;
        const bool of_rows = projection_.line == ProjectedLine::row;
        const std::size_t blocks =
            of_rows ? divide_rounding_up<std::size_t>(src.height(), kernels::row_projection_warps) *
                          arguments.channels
                    : divide_rounding_up<std::size_t>(src.row_bytes(), kernels::sector_bytes);
        const unsigned warps = of_rows ? kernels::row_projection_warps : kernels::column_projection_warps;
        kernels::with_sample(sample_kind(src.format().type), [&](auto sample) {
            gpu::launch(name(),
                        kernel_among<kernels::ProjectionEngine, decltype(sample)>(
                            kernels::ProjectedSamples{}, static_cast<int>(projection_.line)),
                        {static_cast<unsigned>(blocks), warps, &arguments, nullptr}, call.stream);
        });
    }

    void run_on_cpu(const Call& call) const override {
        const kernels::ProjectionArguments arguments = arguments_of(call);
        const bool of_rows = projection_.line == ProjectedLine::row;
        kernels::with_sample(sample_kind(call.inputs[0].view.format().type), [&](auto sample) {
            const auto loop =
                of_rows ? cpu::project_rows<decltype(sample)> : cpu::project_columns<decltype(sample)>;
            cpu::in_shares(of_rows ? arguments.height : arguments.row_samples(), call.bytes(),
                           [&](cpu::Share share) { loop(arguments, share); });
        });
    }

private:
    int length_of(Size source) const {
        return projection_.line == ProjectedLine::row ? source.width : source.height;
    }

    // Only the size is known without waiting for the GPU, so this goes by the type's greatest sample.
    void check_sums_fit(Size source) const {
        if (!sums_integers_) return;
        const int greatest = source_.type == Type::u8 ? UINT8_MAX : UINT16_MAX;
        const int longest = source_.type == Type::s16 ? INT32_MIN / INT16_MIN : INT32_MAX / greatest;
        if (length_of(source) <= longest) return;
        fail(ErrorCode::invalid_argument, name(), "src is ", source, ", and a sum of more than ", longest,
             " samples of ", to_string(source_.type),
             " may not fit in s32; make the result f32, as with into(Type::f32)");
    }

    kernels::ProjectionArguments arguments_of(const Call& call) const {
        const ConstImageView& src = call.inputs[0].view;
        return {rows_of(src),
                rows_of(call.output()),
                src.width(),
                src.height(),
                src.format().channels,
                projection_.value == Projected::mean ? length_of(src.size()) : 1,
                call.output().format().type == Type::f32};
    }

    Projection projection_;
    Format source_;
    bool sums_integers_ = false;
};

void project(const Projection& projection, ConstImageView src, ImageView dst, StreamRef stream) {
    run(ProjectionNode(projection), In{"src", src}, Out{"dst", dst}, {}, stream);
}

Step projection_step(const Projection& projection) {
    Step projecting = step(ProjectionNode(projection), {});
    projecting.gives.size = [projection](Size source) { return projection.size_from(source); };
    if (projection.value == Projected::mean) projecting.gives.type = Type::f32;
    return projecting;
}

}  // namespace

void row_sums(ConstImageView src, ImageView dst, StreamRef stream) {
    project(of_row_sums, src, dst, stream);
}

void row_means(ConstImageView src, ImageView dst, StreamRef stream) {
    project(of_row_means, src, dst, stream);
}

void column_sums(ConstImageView src, ImageView dst, StreamRef stream) {
    project(of_column_sums, src, dst, stream);
}

void column_means(ConstImageView src, ImageView dst, StreamRef stream) {
    project(of_column_means, src, dst, stream);
}

Pipeline& Pipeline::row_sums() {
    return append(projection_step(of_row_sums));
}

Pipeline& Pipeline::row_means() {
    return append(projection_step(of_row_means));
}

Pipeline& Pipeline::column_sums() {
    return append(projection_step(of_column_sums));
}

Pipeline& Pipeline::column_means() {
    return append(projection_step(of_column_means));
}

}  // namespace cuimg
