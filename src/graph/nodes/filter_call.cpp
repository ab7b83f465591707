#include "src/graph/nodes/filter_call.hpp"

#include <cstdint>
#include <new>

#include "src/base/fail.hpp"
#include "src/runtime/float_state.hpp"
#include "src/runtime/scratch.hpp"

namespace cuimg {
namespace {

// Throws unless `region` is what a roi() of the parent gives.
Offset place_in_parent(const char* operation, const In& region, ConstImageView parent) {
    const ConstImageView& view = region.view;
    // It wraps around if the region starts before the parent, and is then too large.
    const std::size_t distance =
        reinterpret_cast<std::uintptr_t>(view.data()) - reinterpret_cast<std::uintptr_t>(parent.data());
    if (!parent.empty() && parent.format() == view.format() &&
        (view.height() == 1 || view.pitch() == parent.pitch())) {
        const std::size_t y = parent.height() == 1 ? 0 : distance / parent.pitch();
        const std::size_t bytes = distance - y * parent.pitch();
        const bool fits = view.height() <= parent.height() &&
                          y <= static_cast<std::size_t>(parent.height() - view.height()) &&
                          view.width() <= parent.width() && bytes <= parent.row_bytes() - view.row_bytes();
        if (fits && bytes % pixel_bytes(view.format()) == 0)
            return {static_cast<int>(bytes / pixel_bytes(view.format())), static_cast<int>(y)};
    }
    fail(ErrorCode::invalid_argument, operation, region.name,
         " is not a region of the parent; it must be a roi() of it");
}

}  // namespace

std::optional<Call> checked_filter_call(Node& node, const PerChannel<In>& inputs,
                                        const PerChannel<Out>& outputs, const PartOf<FilterOptions>& options,
                                        StreamRef stream) {
    Call call{node.name(), inputs, outputs, PartOf<WriteOptions>(options), stream};
    if (!bind_and_check(node, call)) return std::nullopt;
    if (options.scratch != nullptr)
        detail::ScratchAccess::check(call.operation, *options.scratch, call.output().memory());
    if (!options.parent) return call;

    call.output_part.origin = place_in_parent(call.operation, inputs[0], *options.parent);
    call.inputs = PerChannel<In>(In{"the parent", *options.parent});
    call.check_memory();
    call.check_overlap(InPlace::refused);
    return call;
}

void run_filter(Node& node, const PerChannel<In>& inputs, const PerChannel<Out>& outputs,
                const PartOf<FilterOptions>& options, StreamRef stream) try {
    const StandardFloatState standard_floats;
    std::optional<Call> call = checked_filter_call(node, inputs, outputs, options, stream);
    if (!call) return;
    const detail::WorkingMemory memory(node.name(), options.scratch,
                                       call->on_gpu() ? node.scratch_bytes(call->sizes()) : 0, stream);
    call->scratch = memory.get();
    wait_if_on_cpu(*call);
    start(node, *call);
} catch (const std::bad_alloc&) {
    fail_without_host_memory(node.name());
}

void check_step_options(const char* operation, const PartOf<FilterOptions>& options) {
    if (options.parent)
        fail(ErrorCode::invalid_argument, operation,
             "the options have a Parent; in a pipeline, put a crop() after the filter");
    check_no_scratch(operation, options.scratch);
}

void check_no_scratch(const char* operation, const Scratch* scratch) {
    if (scratch == nullptr) return;
    fail(ErrorCode::invalid_argument, operation,
         "the options have a Scratch; a pipeline gets its own in run()");
}

Step filter_step(const NodeMaker& maker, const PartOf<FilterOptions>& options,
                 const PerChannel<Operand>& operands) {
    Step filtering(maker, options, operands);
    check_step_options(filtering.name(), options);
    return filtering;
}

}  // namespace cuimg
