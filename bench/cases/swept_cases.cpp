// The sweep. It offers each operation every format, and keeps those that it takes.
#include <array>

#include "bench/cases/camera_cases.hpp"
#include "bench/cases/cases.hpp"
#include "bench/cases/video_cases.hpp"
#include "bench/harness/frames.hpp"

namespace cuimg::bench {
namespace {

using catalogue::Operation;
using catalogue::Variant;

constexpr std::array shrinkings{by_nearest, by_bilinear, by_area};

// A frame's inputs are the current image if it is read, the further ones but for a sum, and the mask. Several
// outputs lie one above the other in the frame's.
Call calling(const Operation& operation, const Variant& variant) {
    return [&operation, variant](const Frame& frame) {
        catalogue::CallArguments arguments{variant, {}, frame.in, {}, {}, frame.stream};
        if (variant.is_masked) {
            arguments.mask = arguments.inputs.back();
            arguments.inputs.pop_back();
        }
        if (operation.reads_current()) {
            arguments.src = arguments.inputs.front();
            arguments.inputs.erase(arguments.inputs.begin());
        }
        const int outputs = operation.outputs(variant.input);
        const int height = frame.out.height() / outputs;
        for (int i = 0; i < outputs; ++i)
            arguments.outputs.push_back(frame.out.roi({0, i * height, frame.out.width(), height}));
        operation.call(arguments);
    };
}

Case case_of(const Operation& operation, const Variant& variant, Format output) {
    std::vector<Format> inputs = variant.further_inputs;
    if (operation.accumulates()) inputs.pop_back();
    if (operation.reads_current()) inputs.insert(inputs.begin(), variant.input);
    if (variant.is_masked) inputs.push_back({Type::u8, 1});
    Case made = shaped(
        variant.name,
        [=, outputs = operation.outputs(variant.input)](Size size) {
            Shapes shapes{{}, {{size.width, size.height * outputs}, output}};
            for (const Format format : inputs) shapes.inputs.push_back({size, format});
            return shapes;
        },
        calling(operation, variant));
    if (operation.accumulates()) made.use_of_output = Output::updated;
    if (variant.is_masked) made.use_of_output = Output::updated_where_masked;
    made.precision = variant.precision;
    return made;
}

std::vector<Case> from_catalogue(const std::vector<Operation>& operations, Format format) {
    std::vector<Case> cases;
    for (const Operation& operation : operations) {
        catalogue::Sweep sweep{operation, format, {}};
        operation.sweep(sweep);
        for (const Variant& variant : sweep.variants) {
            if (const auto output = operation.output_for(variant.input, variant.further_inputs, variant))
                cases.push_back(case_of(operation, variant,
                                        {variant.output_type.value_or(output->type), output->channels}));
        }
    }
    return cases;
}

Case case_of(const catalogue::WholeCall& row, Format format) {
    Case made = shaped(
        row.name, [&row, format](Size size) { return row.shapes(size, format); },
        [&row](const Frame& f) {
            row.call({f.in, f.out, scratch_for(f), f.stream});
        });
    if (row.takes_a_map) made.make_maps = [](const std::vector<ImageView>& maps) { make_lens_map(maps[0]); };
    made.resamples = std::string(row.name).rfind("warp_", 0) == 0;
    return made;
}

// The rest have no row in the catalogue.

std::vector<Case> nv12_conversions(Format color) {
    return {converting_from_nv12("from_nv12", color), converting_to_nv12("to_nv12", color)};
}

std::vector<Case> resizes(Format format) {
    std::vector<Case> cases;
    cases.reserve(shrinkings.size());
    for (const Shrinking shrinking : shrinkings) cases.push_back(resizing(shrinking.name, format, shrinking));
    return cases;
}

std::vector<Case> tensors(Format format, TensorLayout layout) {
    constexpr std::optional<Format> nv12;
    std::vector<Case> cases;
    const auto add = [&](std::optional<Format> source, Shrinking shrinking) {
        const std::string name = (source ? to_string(*source) : "nv12") + "_" + shrinking.name;
        cases.push_back(making_tensor(name, {source, shrinking, format, layout}));
    };
    for (const Shrinking shrinking : shrinkings) {
        for (const int channels : {1, 3, 4}) add(Format{Type::u8, channels}, shrinking);
        add(nv12, shrinking);
    }
    for (const Type type : {Type::u16, Type::f32}) add(Format{type, 3}, by_bilinear);
    add(u8c3, by_pillow);
    cases.push_back(
        making_tensor("u8c3_warped", {u8c3, by_bilinear, format, layout, ItemMapping::by_a_matrix}));
    return cases;
}

std::vector<Case> measurements(Format format) {
    return {measuring<Sum>("sum", format, sum),
            measuring<MeanDeviation>("mean_and_deviation", format, mean_and_deviation),
            measuring<MinMax>("min_max", format, min_max),
            measuring<MinMaxPlaces>("min_max_places", format, min_max_places),
            measuring<std::int64_t>("count_nonzero", format, count_nonzero),
            measuring<Rect>("bounding_box", format, bounding_box),
            measuring<Histogram>("histogram", format, histogram),
            measuring<int>("otsu_threshold", format, otsu_threshold)};
}

bool is_accepted(const Case& test) try {
    const Shapes shapes = shapes_of(test, {3, 3});
    std::vector<Image> images;
    const auto image_of = [&](Shape shape) {
        fill(images.emplace_back(shape.size, shape.format, Memory::host), 1);
        return images.back().view();
    };
    Frame frame{{}, image_of(shapes.output), {}};
    for (const Shape shape : shapes.inputs) frame.in.push_back(image_of(shape));
    test.cuimg(frame);
    return true;
} catch (const Error& error) {
    if (error.code() != ErrorCode::unsupported_format) throw;
    return false;
}

void add_accepted(const std::string& family, const std::string& variant, std::vector<Case> offered,
                  std::vector<Case>& cases) {
    for (Case& test : offered) {
        if (!is_accepted(test)) continue;
        test.name.insert(0, "sweep:" + family + ":").append(":" + variant);
        cases.push_back(test);
        test.name += "_unaligned";
        test.layout = Layout::unaligned;
        cases.push_back(test);
    }
}

}  // namespace

std::vector<Case> swept_cases() {
    std::vector<Case> cases;
    for (const Type type : {Type::u8, Type::u16, Type::s16, Type::s32, Type::f16, Type::f32}) {
        for (int channels = 1; channels <= max_channels; ++channels) {
            const Format format{type, channels};
            const std::string name = to_string(format);
            add_accepted("pointwise", name, from_catalogue(catalogue::pointwise_operations(), format), cases);
            add_accepted("pointwise", name, nv12_conversions(format), cases);
            add_accepted("filter", name, from_catalogue(catalogue::filters(), format), cases);
            add_accepted("resize", name, resizes(format), cases);
            add_accepted("tensor", name, tensors(format, TensorLayout::nchw), cases);
            if (channels > 1)
                add_accepted("tensor", name + "_nhwc", tensors(format, TensorLayout::nhwc), cases);
            for (const catalogue::WholeCall& row : catalogue::whole_calls())
                add_accepted(row.family, name, {case_of(row, format)}, cases);
            add_accepted("measure", name, measurements(format), cases);
        }
    }
    return cases;
}

}  // namespace cuimg::bench
