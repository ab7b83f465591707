#include <cuimg/contrast.hpp>

#include <algorithm>

#include "src/base/parameters.hpp"
#include "src/engines/contrast/cpu_loop.hpp"
#include "src/engines/shared/scratch_parts.hpp"
#include "src/graph/filter_call.hpp"
#include "src/graph/pointwise_node.hpp"
#include "src/graph/whole_image_node.hpp"

namespace cuimg {
namespace {

using kernels::ContrastArguments;
using kernels::divide_rounding_up;
using kernels::u32;

constexpr Format gray{Type::u8, 1};

// As in OpenCV, if either side does not divide into its zones, both grow, and each by at least one pixel.
kernels::ZoneGrid zone_grid(Size image, Size zones) {
    const bool divides = image.width % zones.width == 0 && image.height % zones.height == 0;
    const auto axis = [&](int pixels, int count) {
        const int length = pixels / count + (divides ? 0 : 1);
        return kernels::ZoneAxis{count, length, 1.0F / static_cast<float>(length)};
    };
    return {axis(image.width, zones.width), axis(image.height, zones.height)};
}

class ContrastNode : public WholeImageNode {
public:
    std::size_t scratch_bytes(const PassSizes& sizes) const final {
        ScratchParts parts(nullptr);
        with_scratch(sizes.input, parts);
        return parts.bytes();
    }

    void check_input_size(Size size) const final {
        if (std::int64_t{size.width} * size.height > 1 << 30)
            fail(ErrorCode::invalid_argument, name(), "src is ", size, "; accepted: up to 2^30 pixels");
    }

    void bind(const Call& call) final {
        check_format_among(name(), call.inputs[0], {gray});
        check_output_format(call, gray);
    }

protected:
    ContrastNode(const char* name, Size zones) : WholeImageNode(name), zones_(zones) {}

    ContrastArguments arguments_of(const Call& call) const {
        ScratchParts parts(call.scratch);
        ContrastArguments arguments = with_scratch(call.output().size(), parts);
        arguments.input = rows_of(call.inputs[0].view);
        arguments.output = rows_of(call.output());
        return arguments;
    }

    template <class Method>
    void launch_pass(const Call& call, const ContrastArguments& arguments, u32 blocks,
                     const Method& method) const {
        gpu::launch(name(), kernel_among<kernels::ContrastEngine, Method>(kernels::ContrastKernels{}),
                    {blocks, kernels::threads_of(Method::pass) / kernels::warp_size, &arguments, &method},
                    call.stream);
    }

    template <class Method>
    void make_tables(const Call& call, const ContrastArguments& arguments, const Method& method) const {
        launch_pass(call, arguments, arguments.grid.zones() * arguments.parts, kernels::ZoneCounts{});
        launch_pass(call, arguments, arguments.grid.zones(), method);
    }

private:
    ContrastArguments with_scratch(Size size, ScratchParts& parts) const {
        // An H100 runs so many at once. More parts would only give the tables' kernel more to add up.
        constexpr u32 most_blocks = 256;
        constexpr u32 least_runs = 2 * kernels::contrast_threads / kernels::warp_size;
        ContrastArguments arguments{{}, {},      size.width, size.height, zone_grid(size, zones_),
                                    0,  nullptr, nullptr};
        const kernels::ZoneGrid& grid = arguments.grid;
        arguments.parts =
            std::max(std::min(most_blocks / grid.zones(), grid.runs_per_zone() / least_runs), 1U);
        arguments.counts =
            parts.take<u32>(std::size_t{grid.zones()} * arguments.parts * kernels::histogram_bins);
        arguments.tables = parts.take<kernels::u8>(grid.table_words() * sizeof(u32));
        return arguments;
    }

    Size zones_;
};

class EqualizeNode final : public ContrastNode {
public:
    EqualizeNode() : ContrastNode("equalize", {1, 1}) {}

    void launch(const Call& call) const override {
        const ContrastArguments arguments = arguments_of(call);
        make_tables(call, arguments, kernels::Equalization{});
        looking_up(arguments.tables, call).launch(call);
    }

    void run_on_cpu(const Call& call) const override {
        looking_up(cpu::equalizing_table(arguments_of(call)).data(), call).run_on_cpu(call);
    }

private:
    PointwiseNode looking_up(const kernels::u8* table, const Call& call) const {
        PointwiseNode node = pointwise<kernels::StoredTableFunctors>(
            name(), [table](auto& functor, const Binding& /*binding*/) { functor.entries = table; });
        node.bind(call);
        return node;
    }
};

class ClaheNode final : public ContrastNode {
public:
    explicit ClaheNode(const LocalContrast& contrast)
        : ContrastNode("clahe", contrast.tiles), clip_limit_(contrast.clip_limit) {
        if (Parameter(name(), "clip_limit").not_nan(clip_limit_) < 0)
            fail(ErrorCode::invalid_argument, name(), "clip_limit is ", clip_limit_, "; accepted: 0 or more");
        const auto [fewest, most] = std::minmax(contrast.tiles.width, contrast.tiles.height);
        if (fewest < 1 || most > max_clahe_tiles) {
            fail(ErrorCode::invalid_argument, name(), "tiles is ", contrast.tiles, "; accepted: 1 to ",
                 max_clahe_tiles, " on each side");
        }
    }

    void launch(const Call& call) const override {
        const ContrastArguments arguments = arguments_of(call);
        make_tables(call, arguments, method_for(arguments.grid));
        launch_pass(call, arguments,
                    arguments.blending_blocks_across() *
                        divide_rounding_up<u32>(arguments.height, kernels::blended_rows),
                    kernels::ZoneBlend{});
    }

    void run_on_cpu(const Call& call) const override {
        const ContrastArguments arguments = arguments_of(call);
        cpu::clahe(arguments, method_for(arguments.grid));
    }

private:
    kernels::ClippedEqualization method_for(const kernels::ZoneGrid& grid) const {
        const double area = static_cast<double>(grid.across.length) * grid.down.length;
        const double limit = clip_limit_ == 0 ? area : clip_limit_ * area / kernels::histogram_bins;
        return {static_cast<u32>(std::clamp(limit, 1.0, area)), 255.0F / static_cast<float>(area)};
    }

    double clip_limit_;
};

}  // namespace

void equalize(ConstImageView src, ImageView dst, StreamRef stream) {
    equalize(src, dst, ScratchOptions(), stream);
}

void equalize(ConstImageView src, ImageView dst, const ScratchOptions& options, StreamRef stream) {
    run_filter(EqualizeNode(), In{"src", src}, Out{"dst", dst}, options, stream);
}

void clahe(ConstImageView src, ImageView dst, const LocalContrast& contrast, StreamRef stream) {
    clahe(src, dst, contrast, ScratchOptions(), stream);
}

void clahe(ConstImageView src, ImageView dst, const LocalContrast& contrast, const ScratchOptions& options,
           StreamRef stream) {
    run_filter(ClaheNode(contrast), In{"src", src}, Out{"dst", dst}, options, stream);
}

Pipeline& Pipeline::equalize() {
    return append(whole_image_step(maker_of(EqualizeNode()), gray));
}

Pipeline& Pipeline::clahe(const LocalContrast& contrast) {
    return append(whole_image_step(maker_of(ClaheNode(contrast)), gray));
}

}  // namespace cuimg
