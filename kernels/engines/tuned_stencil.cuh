// The tuned stencil engine, for small windows. A block loads a tile; then each lane slides a window
// down its warp's rows.
#pragma once

#include "kernels/core/registry.hpp"
#include "kernels/engines/tuned_stencil_tile.cuh"

namespace cuimg::kernels {

// Single words, a vector apart in each lane, conflict in shared memory's banks. That tells from the third on.
template <class Input>
inline constexpr bool has_wide_halo = LaneRow<Input>::halo_words > 2;

// A lane's part of one row of the tile.
template <class Input>
CUIMG_DEVICE LaneRow<Input> aligned_row(Input& input, int row) {
    using Row = LaneRow<Input>;
    using Own = typename Row::Own;
    const u8* first = input.at(row, lane_index() * Input::lane_bytes);
    return Row::around(load<Own>(first), [&](int word) {
        if constexpr (has_wide_halo<Input>) {
            const int in_packet = word & (Own::count - 1);
            return load<Own>(first + (word - in_packet) * word_bytes)[in_packet];
        } else {
            return load<u32>(first + word * word_bytes);
        }
    });
}

template <class Input>
CUIMG_DEVICE LaneRow<Input> any_row(Input& input, int row) {
    using Row = LaneRow<Input>;
    if (has_wide_halo<Input> && input.skews[row] == 0) return aligned_row(input, row);
    const u8* first = input.at(row, lane_index() * Input::lane_bytes - Row::halo_words * word_bytes);
    return {load_skewed<decltype(Row::words)>(first, input.skews[row])};
}

// How to store: a tile's rows, into the output images.
template <class Sample, int LaneSamples, int Outputs>
class ImageTileSink {
    using LanePacket = Packet<Sample, LaneSamples>;

public:
    CUIMG_DEVICE ImageTileSink(const StencilArguments& arguments, const Tile& tile)
        : images_(arguments.outputs), selection_(arguments.selection), tile_(tile) {}

    CUIMG_DEVICE AlphaRule alpha() const { return selection_.alpha; }

    // Whether every lane's packet is one aligned vector, to be stored whole or not at all.
    CUIMG_DEVICE bool aligned() const {
        return images_[0].aligned() && images_[Outputs - 1].aligned() && tile_.samples % LaneSamples == 0 &&
               !selection_.leaves_samples();
    }

    CUIMG_DEVICE void store_aligned(int output, int row, const LanePacket& packet) const {
        const int sample = lane_index() * LaneSamples;
        u8* address = images_[output].row(static_cast<u32>(tile_.y + row)) +
                      (tile_.first_sample + sample) * size_of<Sample>;
        if (sample < tile_.samples) store(address, packet);
    }

    CUIMG_DEVICE void store_staged(int warp, int output, int row, const LanePacket& packet) const {
        __shared__ Vector
            staging[StencilTuning::warps_per_block][staging_bytes(size_of<LanePacket>) / vector_bytes];
        const RunPlace place{static_cast<u32>(tile_.y + row), static_cast<u64>(tile_.first_sample),
                             tile_.samples};
        store_run<Sample>(packet, images_[output], place, selection_, reinterpret_cast<u8*>(staging[warp]));
        __syncwarp();
    }

private:
    const OutputRows* images_;
    const Selection& selection_;
    const Tile& tile_;
};

// Filters `rows` rows, unrolled if that is a constant. `read(row)` gives a LaneRow, counted from the halo's
// first, and `write(output, row, packet)` takes the results.
template <int Unroll, class Input, class Filter, class Read, class Write>
CUIMG_DEVICE void sweep(const Filter& filter, int rows, AlphaRule alpha, Read read, Write write) {
    WindowFor<Filter, Input, Filter::size, Filter::size> window;
    CUIMG_UNROLL
    for (int row = 0; row < 2 * Input::radius; ++row) window.slide(filter, read(row));
#pragma unroll Unroll
    for (int row = 0; row < rows; ++row) {
        window.slide(filter, read(row + 2 * Input::radius));
        CUIMG_UNROLL
        for (int output = 0; output < Filter::outputs; ++output) {
            auto results = window.results(filter, output);
            if constexpr (Input::channels == 4 && is_same<typename Filter::In, typename Filter::Out>) {
                if (alpha == AlphaRule::copy) {
                    copy_alpha<typename Filter::Out>(read(row + Input::radius).own(), results);
                }
            }
            write(output, row, results);
        }
    }
}

template <class Input, class Filter, class Source, class Sink>
CUIMG_DEVICE void run_stencil(const Filter& filter, const Tile& tile, const Source& source,
                              const Sink& sink) {
    __shared__ Input input;
    source.fill(input);
    __syncthreads();

    constexpr int all_rows = rows_per_warp(Filter::size);
    const int warp = warp_index<StencilTuning::warps_per_block>();
    const int top = warp * all_rows;
    if constexpr (Filter::is_light) {
        if (source.aligned() && sink.aligned() && top + all_rows <= tile.rows) {
            return sweep<all_rows, Input>(
                filter, all_rows, sink.alpha(), [&](int row) { return aligned_row(input, top + row); },
                [&](int output, int row, const auto& packet) {
                    sink.store_aligned(output, top + row, packet);
                });
        }
    }
    if (top < tile.rows) {
        sweep<1, Input>(
            filter, lesser(tile.rows - top, all_rows), sink.alpha(),
            [&](int row) { return any_row(input, top + row); },
            [&](int output, int row, const auto& packet) {
                sink.store_staged(warp, output, top + row, packet);
            });
    }
}

template <class Filter, int Channels>
__global__ void __launch_bounds__(stencil_threads)
    tuned_stencil_kernel(const StencilArguments arguments, const Filter filter) {
    using Input = InputTile<Filter, Channels>;
    using Sink = ImageTileSink<typename Filter::Out, samples_per_lane<Filter>, Filter::outputs>;
    const Tile tile = locate_tile(arguments.grid, blockIdx.x, warp_size * samples_per_lane<Filter>,
                                  tile_height(Filter::size));
    run_stencil<Input>(filter, tile, ImageTileSource<Input>(arguments, tile), Sink(arguments, tile));
}

// Two channels are too rare to be worth their kernels.
template <class Filter>
TunedStencilEngine::Address TunedStencilEngine::address() {
    const auto of = [](auto* kernel) { return reinterpret_cast<KernelAddress>(kernel); };
    return {{of(&tuned_stencil_kernel<Filter, 1>), nullptr, of(&tuned_stencil_kernel<Filter, 3>),
             of(&tuned_stencil_kernel<Filter, 4>)}};
}

}  // namespace cuimg::kernels
