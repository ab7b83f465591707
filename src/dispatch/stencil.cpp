#include "src/dispatch/stencil.hpp"

#include "src/dispatch/parameters.hpp"

namespace cuimg {
namespace {

using kernels::BorderRule;
using kernels::SampleKind;

static_assert(max_window == kernels::max_window);

SampleKind kind_of(Format format) {
    if (format.type == Type::u8) return SampleKind::unsigned_8;
    if (format.type == Type::u16) return SampleKind::unsigned_16;
    return format.type == Type::s16 ? SampleKind::signed_16 : SampleKind::float_32;
}

kernels::Borders borders_of(const Binding& binding, const FilterOptions& options) {
    constexpr std::array rules{BorderRule::reflect101, BorderRule::replicate, BorderRule::reflect,
                               BorderRule::wrap, BorderRule::constant};
    check_enum(binding.operation, "border", options.border, Border::constant);
    kernels::Borders borders{rules[static_cast<std::size_t>(options.border)], {}};
    if (options.border != Border::constant) return borders;

    const Parameter parameter(binding, "border_value");
    for (int channel = 0; channel < binding.input.channels; ++channel) {
        const double value = parameter.for_channel(options.border_value, channel, binding.input.channels);
        borders.values[channel] = with_sample_type(binding.input.type, [&](auto sample) {
            return kernels::widen<float>(parameter.sample<decltype(sample)>(value));
        });
    }
    return borders;
}

// A checked call.
struct Job {
    const Call& call;
    Binding binding;
    kernels::Borders borders;
    kernels::WindowShape window;

    kernels::StencilArguments images(int tile_samples) const {
        const ImageView& output = call.output();
        kernels::StencilArguments result{
            rows_of(call.inputs[0].view),
            kernels::TileGrid::of(output.width(), output.height(), output.format().channels, tile_samples),
            {},
            call.selection(),
            borders};
        for (int i = 0; i < call.outputs.size(); ++i) result.outputs[i] = rows_of(call.outputs[i].view);
        return result;
    }

    kernels::GeneralStencilArguments general_arguments(int words_per_result) const {
        const kernels::StencilArguments tiled = images(kernels::general_tile_samples);
        return {tiled, window,
                kernels::GeneralTile::of(tiled.grid, window, binding.input.channels, words_per_result),
                kind_of(binding.input), kind_of(binding.output)};
    }

    void run_on_cpu(cpu::StencilLoop loop, const FunctorBytes& filter) const {
        call.wait_for_stream();
        const kernels::GeneralStencilArguments arguments = general_arguments(0);
        cpu::in_shares(call.output().height(), call.bytes() * window.y.length, [&](cpu::Share share) {
            cpu::StencilRows rows(arguments, binding.output, call.outputs.size(), share);
            loop(&filter, &rows);
        });
    }

    void run(const GeneralKernel& kernel, FunctorBytes& filter) const {
        if (!call.on_gpu()) return run_on_cpu(kernel.cpu_loop, filter);
        kernels::GeneralStencilArguments arguments = general_arguments(kernel.words_per_result);
        gpu::launch(call.operation,
                    {kernel.gpu_kernel, arguments.images.grid.blocks(arguments.tile.rows),
                     kernels::GeneralStencilTuning::warps_per_block, &arguments, &filter,
                     static_cast<std::size_t>(arguments.tile.bytes(window))},
                    call.stream);
    }

    void run(const TunedKernel& kernel, FunctorBytes& filter) const {
        if (!call.on_gpu()) return run_on_cpu(kernel.cpu_loop, filter);
        kernels::StencilArguments arguments = images(kernels::warp_size * kernel.samples_per_lane);
        gpu::launch(call.operation,
                    {kernel.gpu_kernel.by_channels[binding.input.channels - 1],
                     arguments.grid.blocks(kernels::tile_height(window.y.length)),
                     kernels::StencilTuning::warps_per_block, &arguments, &filter},
                    call.stream);
    }
};

}  // namespace

void check_window(const char* operation, Window window, int longest_side, Parity parity) {
    for (const int side : {window.width, window.height}) {
        if (side >= 1 && side <= longest_side && (parity == Parity::any || side % 2 == 1)) continue;
        fail(ErrorCode::invalid_argument, operation, "the window is ", Size{window.width, window.height},
             "; accepted: ", parity == Parity::odd ? "odd " : "", "sides from 1 to ", longest_side);
    }
}

BoundFilter StencilOperation::bind(const Call& call, const FilterOptions& options, Compiled compiled,
                                   Functor& filter) const {
    const Binding binding{call.operation, call.inputs[0].view.format(), call.output().format()};
    BoundFilter bound{&general.bind(call, InPlace::refused, filter), nullptr, borders_of(binding, options)};
    for (const auto& candidate : tuned) {
        const auto index = find_rule(call, candidate.table->rules, candidate.type_match);
        if (!index ||
            (compiled == Compiled::with_the_library && !candidate.table->kernels[*index].runs(call)))
            continue;
        candidate.make_functor(*index, binding, filter);
        bound.tuned = &candidate.table->kernels[*index];
        break;
    }
    return bound;
}

void run(const StencilOperation& operation, ConstImageView src, const PerChannel<Out>& outputs,
         const FilterOptions& options, StreamRef stream) {
    const Call call{operation.general.name, In{"src", src}, outputs,
                    static_cast<const WriteOptions&>(options), stream};
    call.check_sizes();
    if (src.empty()) return;

    Functor filter;
    const BoundFilter bound = operation.bind(call, options, Compiled::with_the_library, filter);
    const Job job{call,
                  {call.operation, src.format(), call.output().format()},
                  bound.borders,
                  {{operation.window.width}, {operation.window.height}}};
    if (bound.tuned != nullptr) return job.run(*bound.tuned, filter.bytes);
    job.run(*bound.general, filter.bytes);
}

}  // namespace cuimg
