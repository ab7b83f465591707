#include "src/cpu/stencil_rows.hpp"

#include <algorithm>

#include "src/cpu/instruction_set.hpp"

namespace cuimg::cpu {
namespace {

using kernels::s64;

template <class In, class Value>
void widen_samples(const In* samples, Value* values, s64 count) {
    for (s64 i = 0; i < count; ++i) values[i] = static_cast<Value>(samples[i]);
}

template <class Result, class Out>
void narrow_samples(const Result* results, Out* samples, std::size_t count) {
    for (std::size_t i = 0; i < count; ++i) samples[i] = kernels::narrow<Out>(results[i]);
}

}  // namespace

StencilRows::StencilRows(const kernels::GeneralStencilArguments& arguments, Format output_format, int outputs,
                         Share share)
    : arguments_(arguments),
      first_row_(static_cast<s64>(share.first)),
      end_row_(static_cast<s64>(share.end)) {
    const kernels::StencilArguments& images = arguments.images;
    for (int i = 0; i < outputs; ++i) {
        writers_[i].open(images.outputs[i], output_format, images.selection, images.input);
    }
}

template <class Value>
void StencilRows::read(s64 y, const StretchPlace& stretch, Value* values) const {
    const kernels::StencilArguments& images = arguments_.images;
    const int channels = images.selection.channels;
    const s64 begin = (static_cast<s64>(stretch.x) - arguments_.window.x.before()) * channels;
    const s64 end = begin + (static_cast<s64>(stretch.pixels) + arguments_.window.x.halo()) * channels;
    const s64 row = kernels::border_index(y, images.grid.height, images.borders.rule);

    kernels::with_sample(arguments_.input_kind, [&](auto sample) {
        using In = decltype(sample);
        const In* samples =
            row == kernels::outside ? nullptr : reinterpret_cast<const In*>(images.input.row(row));
        const auto gather = [&](s64 from, s64 to) {
            for (s64 i = from; i < to; ++i) {
                const auto source =
                    kernels::border_sample(i, images.grid.width, channels, images.borders.rule);
                const bool is_constant = samples == nullptr || source.index == kernels::outside;
                values[i - begin] = static_cast<Value>(is_constant ? images.borders.values[source.channel]
                                                                   : samples[source.index]);
            }
        };
        if (samples == nullptr) return gather(begin, end);
        const s64 inside_begin = std::max<s64>(begin, 0);
        const s64 inside_end = std::min(end, static_cast<s64>(images.grid.row_samples));
        gather(begin, inside_begin);
        vectorised<widen_samples<In, Value>>(samples + inside_begin, values + (inside_begin - begin),
                                             inside_end - inside_begin);
        gather(inside_end, end);
    });
}

template <class Result>
void StencilRows::write(int output, const StretchPlace& stretch, const Result* results) {
    kernels::with_sample(arguments_.output_kind, [&](auto sample) {
        using Out = decltype(sample);
        vectorised<narrow_samples<Result, Out>>(results,
                                                reinterpret_cast<Out*>(writers_[output].target(stretch)),
                                                stretch.pixels * arguments_.images.selection.channels);
    });
    writers_[output].commit(stretch);
}

template void StencilRows::read(s64, const StretchPlace&, kernels::u8*) const;
template void StencilRows::read(s64, const StretchPlace&, int*) const;
template void StencilRows::read(s64, const StretchPlace&, float*) const;
template void StencilRows::write(int, const StretchPlace&, const float*);
template void StencilRows::write(int, const StretchPlace&, const double*);

}  // namespace cuimg::cpu
