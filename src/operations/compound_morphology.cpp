// The operations that are made of an erosion and a dilation.
#include <cuimg/arithmetic.hpp>
#include <cuimg/image.hpp>
#include <cuimg/morphology.hpp>

#include <algorithm>
#include <array>
#include <new>

#include "src/base/fail.hpp"
#include "src/graph/nodes/filter_call.hpp"
#include "src/operations/morphology.hpp"
#include "src/runtime/float_state.hpp"
#include "src/runtime/scratch.hpp"

namespace cuimg {

struct detail::CompoundMorphology {
    // What is made of the two passes. For the last, both read the source; otherwise the second reads the
    // first.
    enum class Result { second, source_minus_second, second_minus_source, second_minus_first };

    struct Kind {
        const char* name;
        ExtremeKind first;
        Result result;

        bool chains_passes() const { return result != Result::second_minus_first; }
    };

    Kind kind;
    const FilterOptions& options;
    NodeMaker first;
    NodeMaker second;

    CompoundMorphology(const Kind& compound, const StructuringElement& element, Type samples,
                       const FilterOptions& given)
        : kind(compound),
          options(given),
          first(extreme_maker(kind.name, {kind.first, element}, samples, options)),
          second(
              extreme_maker(kind.name,
                            {kind.first == ExtremeKind::least ? ExtremeKind::greatest : ExtremeKind::least,
                             element, kind.chains_passes() ? ElementSide::mirrored : ElementSide::as_given},
                            samples, options)) {}
};

namespace {

using CompoundKind = detail::CompoundMorphology::Kind;
using CompoundResult = detail::CompoundMorphology::Result;

constexpr CompoundKind opening{"open", ExtremeKind::least, CompoundResult::second};
constexpr CompoundKind closing{"close", ExtremeKind::greatest, CompoundResult::second};
constexpr CompoundKind bright_details{"top_hat", ExtremeKind::least, CompoundResult::source_minus_second};
constexpr CompoundKind dark_details{"black_hat", ExtremeKind::greatest, CompoundResult::second_minus_source};
constexpr CompoundKind outlines{"morphological_gradient", ExtremeKind::least,
                                CompoundResult::second_minus_first};

// The images between a direct call's passes, and the passes' own working memory.
class CompoundMemory {
public:
    CompoundMemory(const Call& call, Scratch* scratch, const std::array<Size, 2>& sizes,
                   std::size_t pass_bytes) {
        const Format format = call.output().format();
        if (!call.on_gpu()) {
            for (std::size_t i = 0; i < sizes.size(); ++i)
                views_.at(i) = on_host_.at(i) = Image(sizes.at(i), format, Memory::host);
            return;
        }
        const auto pitch_of = [&](Size size) {
            return kernels::round_up<std::size_t>(size.width * pixel_bytes(format), kernels::vector_bytes);
        };
        std::size_t bytes = pass_bytes;
        for (const Size size : sizes) bytes += pitch_of(size) * size.height;
        next_ = static_cast<char*>(on_gpu_.emplace(call.operation, scratch, bytes, call.stream).get());
        for (std::size_t i = 0; i < sizes.size(); ++i) {
            views_.at(i) = {next_, sizes.at(i), pitch_of(sizes.at(i)), format, Memory::device};
            next_ += pitch_of(sizes.at(i)) * sizes.at(i).height;
        }
    }

    ImageView image(std::size_t index) const { return views_.at(index); }
    void* for_a_pass() const { return next_; }

private:
    std::array<Image, 2> on_host_;
    std::optional<detail::WorkingMemory> on_gpu_;
    std::array<ImageView, 2> views_;
    char* next_ = nullptr;
};

// An image, and where it lies in the source, which may be a parent.
struct PlacedView {
    ImageView view;
    Offset origin;
};

void run_compound(const detail::CompoundMorphology& operation, ConstImageView src, ImageView dst,
                  StreamRef stream) try {
    const StandardFloatState standard_floats;
    const CompoundKind& kind = operation.kind;
    const std::unique_ptr<Node> first = operation.first();
    const std::unique_ptr<Node> second = operation.second();
    const std::optional<Call> call =
        checked_filter_call(*first, In{"src", src}, Out{"dst", dst}, operation.options, stream);
    if (!call) return;
    second->bind(*call);
    wait_if_on_cpu(*call);

    const ConstImageView& source = call->inputs[0].view;
    const Offset origin = call->output_origin();
    const Rect region{origin.x, origin.y, dst.width(), dst.height()};
    const Rect around =
        kind.chains_passes() ? second->footprint().input_for(region, source.size(), source.size()) : region;
    const Size first_size{around.width, around.height};
    const bool subtracts = kind.result != CompoundResult::second;
    const CompoundMemory memory(
        *call, operation.options.scratch, {first_size, subtracts ? dst.size() : Size{}},
        first->scratch_bytes({source.size(), first_size, source.size(), source.size()}));

    // Whichever image the last pass reads first, it finds the source's alpha there.
    WriteOptions inner;
    if (call->options.alpha == Alpha::copy) inner.alpha = Alpha::copy;
    const auto run_pass = [&](const Node& node, ConstImageView input, Offset input_origin,
                              const PlacedView& output, const WriteOptions& options) {
        start(node, {kind.name,
                     PerChannel<In>(In{"src", input}),
                     Out{"dst", output.view},
                     options,
                     stream,
                     {input_origin},
                     {output.origin},
                     memory.for_a_pass()});
    };
    const PlacedView of_first{memory.image(0), {around.x, around.y}};
    const PlacedView of_second{subtracts ? memory.image(1) : dst, origin};
    run_pass(*first, source, {}, of_first, inner);
    kind.chains_passes()
        ? run_pass(*second, of_first.view, of_first.origin, of_second, subtracts ? inner : call->options)
        : run_pass(*second, source, {}, of_second, inner);

    const WriteOptions& last = call->options;
    if (kind.result == CompoundResult::source_minus_second) subtract(src, of_second.view, dst, last, stream);
    if (kind.result == CompoundResult::second_minus_source) subtract(of_second.view, src, dst, last, stream);
    if (kind.result == CompoundResult::second_minus_first)
        subtract(of_second.view, of_first.view, dst, last, stream);
} catch (const std::bad_alloc&) {
    fail_without_host_memory(operation.kind.name);
}

}  // namespace

// Only the first step can throw, as the others have its format and options.
Pipeline& Pipeline::combine_extremes(const detail::CompoundMorphology& operation) {
    append(filter_step(operation.first, operation.options));
    const Input src = input_of_last_step();
    const Input of_first = keep();
    from(operation.kind.chains_passes() ? of_first : src)
        .append(filter_step(operation.second, operation.options));

    ArithmeticOptions last;
    last.alpha = operation.options.alpha;
    switch (operation.kind.result) {
        case CompoundResult::second: break;
        case CompoundResult::source_minus_second: subtract_from(src, last); break;
        case CompoundResult::second_minus_source: subtract(src, last); break;
        case CompoundResult::second_minus_first: subtract(of_first, last); break;
    }
    return passing_on(src);
}

void open(ConstImageView src, ImageView dst, const StructuringElement& element, StreamRef stream) {
    open(src, dst, element, FilterOptions(), stream);
}

void open(ConstImageView src, ImageView dst, const StructuringElement& element, const FilterOptions& options,
          StreamRef stream) {
    run_compound({opening, element, src.format().type, options}, src, dst, stream);
}

Pipeline& Pipeline::open(const StructuringElement& element, const StepOptions<FilterOptions>& options) {
    return combine_extremes({opening, element, output_format().type, options});
}

void close(ConstImageView src, ImageView dst, const StructuringElement& element, StreamRef stream) {
    close(src, dst, element, FilterOptions(), stream);
}

void close(ConstImageView src, ImageView dst, const StructuringElement& element, const FilterOptions& options,
           StreamRef stream) {
    run_compound({closing, element, src.format().type, options}, src, dst, stream);
}

Pipeline& Pipeline::close(const StructuringElement& element, const StepOptions<FilterOptions>& options) {
    return combine_extremes({closing, element, output_format().type, options});
}

void top_hat(ConstImageView src, ImageView dst, const StructuringElement& element, StreamRef stream) {
    top_hat(src, dst, element, FilterOptions(), stream);
}

void top_hat(ConstImageView src, ImageView dst, const StructuringElement& element,
             const FilterOptions& options, StreamRef stream) {
    run_compound({bright_details, element, src.format().type, options}, src, dst, stream);
}

Pipeline& Pipeline::top_hat(const StructuringElement& element, const StepOptions<FilterOptions>& options) {
    return combine_extremes({bright_details, element, output_format().type, options});
}

void black_hat(ConstImageView src, ImageView dst, const StructuringElement& element, StreamRef stream) {
    black_hat(src, dst, element, FilterOptions(), stream);
}

void black_hat(ConstImageView src, ImageView dst, const StructuringElement& element,
               const FilterOptions& options, StreamRef stream) {
    run_compound({dark_details, element, src.format().type, options}, src, dst, stream);
}

Pipeline& Pipeline::black_hat(const StructuringElement& element, const StepOptions<FilterOptions>& options) {
    return combine_extremes({dark_details, element, output_format().type, options});
}

void morphological_gradient(ConstImageView src, ImageView dst, const StructuringElement& element,
                            StreamRef stream) {
    morphological_gradient(src, dst, element, FilterOptions(), stream);
}

void morphological_gradient(ConstImageView src, ImageView dst, const StructuringElement& element,
                            const FilterOptions& options, StreamRef stream) {
    run_compound({outlines, element, src.format().type, options}, src, dst, stream);
}

Pipeline& Pipeline::morphological_gradient(const StructuringElement& element,
                                           const StepOptions<FilterOptions>& options) {
    return combine_extremes({outlines, element, output_format().type, options});
}

}  // namespace cuimg
