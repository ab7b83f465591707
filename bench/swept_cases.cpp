// The sweep. It offers each operation every format, and keeps those that it takes.
#include "bench/frames.hpp"
#include "bench/offer.hpp"

namespace cuimg::bench {
namespace {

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
    for (const Type type : all_types) {
        for (int channels = 1; channels <= max_channels; ++channels) {
            const Offer offer{{type, channels}};
            const std::string format = to_string(offer.format);
            add_accepted("pointwise", format, offer.pixels(), cases);
            add_accepted("pointwise", format, offer.arithmetic(), cases);
            add_accepted("filter", format, offer.filters(), cases);
            add_accepted("resize", format, offer.resizes(), cases);
            add_accepted("tensor", format, offer.tensors(TensorLayout::nchw), cases);
            if (channels > 1)
                add_accepted("tensor", format + "_nhwc", offer.tensors(TensorLayout::nhwc), cases);
            add_accepted("measure", format, offer.measurements(), cases);
        }
    }
    return cases;
}

}  // namespace cuimg::bench
