#include <cuimg/contrast.hpp>

#include <algorithm>

#include "src/base/number_check.hpp"
#include "src/engines/contrast/cpu_loop.hpp"
#include "src/engines/shared/scratch_parts.hpp"
#include "src/graph/nodes/filter_call.hpp"
#include "src/graph/nodes/pointwise_node.hpp"
#include "src/graph/nodes/setups.hpp"
#include "src/graph/nodes/whole_image_node.hpp"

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
    ContrastNode(const char* name, Size zones, std::vector<NodeValue> values = {})
        : WholeImageNode(name, std::move(values)), zones_(zones) {}

    ContrastArguments arguments_of(const Call& call) const {
        ScratchParts parts(call.scratch);
        ContrastArguments arguments = with_scratch(call.output().size(), parts);
        arguments.input = rows_of(call.inputs[0].view);
        arguments.output = rows_of(call.output());
        return arguments;
    }

    template <class Method>
    void launch_pass(const Call& call, const ContrastArguments& arguments, u32 blocks,
                     const kernels::GivenOrStored<Method>& method) const {
        gpu::launch(name(), kernel_among<kernels::ContrastEngine, Method>(kernels::ContrastKernels{}),
                    {blocks, kernels::threads_of(Method::pass) / kernels::warp_size, &arguments, &method},
                    call.stream);
    }

    template <class Method>
    void make_tables(const Call& call, const ContrastArguments& arguments,
                     const kernels::GivenOrStored<Method>& method) const {
        launch_pass(call, arguments, arguments.grid.zones() * arguments.parts,
                    kernels::GivenOrStored<kernels::ZoneCounts>{});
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
        make_tables(call, arguments, kernels::GivenOrStored<kernels::Equalization>{});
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
    ClaheNode(const GivenValue& clip_limit, Size tiles)
        : ContrastNode("clahe", tiles, {{"clip_limit", clip_limit, check_clip_limit}}) {
        const auto [fewest, most] = std::minmax(tiles.width, tiles.height);
        if (fewest < 1 || most > max_clahe_tiles) {
            fail(ErrorCode::invalid_argument, name(), "tiles is ", tiles, "; accepted: 1 to ",
                 max_clahe_tiles, " on each side");
        }
    }

    void launch(const Call& call) const override {
        const ContrastArguments arguments = arguments_of(call);
        make_tables(call, arguments, method_for(call, arguments.grid));
        launch_pass(call, arguments,
                    arguments.blending_blocks_across() *
                        divide_rounding_up<u32>(arguments.height, kernels::blended_rows),
                    kernels::GivenOrStored<kernels::ZoneBlend>{});
    }

    void run_on_cpu(const Call& call) const override {
        const ContrastArguments arguments = arguments_of(call);
        cpu::clahe(arguments, method_for(call, arguments.grid).given);
    }

private:
    static void check_clip_limit(const Binding& binding, const char* name, const AnySource& source) {
        const double limit = NumberCheck(binding, name).not_nan(given_in<double>(source));
        if (limit < 0)
            fail(ErrorCode::invalid_argument, binding.operation, name, " is ", limit,
                 "; accepted: 0 or more");
    }

    kernels::GivenOrStored<kernels::ClippedEqualization> method_for(const Call& call,
                                                                    const kernels::ZoneGrid& grid) const {
        const kernels::ClipSetup setup{{}, static_cast<double>(grid.across.length) * grid.down.length};
        return settings_for(*this, call, setup, kernels::ClippedEqualization{});
    }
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
    run_filter(ClaheNode(contrast.clip_limit, contrast.tiles), In{"src", src}, Out{"dst", dst}, options,
               stream);
}

Pipeline& Pipeline::equalize() {
    return append(whole_image_step(maker_of(EqualizeNode()), gray));
}

Pipeline& Pipeline::clahe(const LocalContrast& contrast) {
    return clahe(contrast.clip_limit, contrast.tiles);
}

Pipeline& Pipeline::clahe(const Expr& clip_limit, Size tiles) {
    return append(whole_image_step(maker_of(ClaheNode(clip_limit, tiles)), gray));
}

}  // namespace cuimg
