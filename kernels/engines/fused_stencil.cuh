// A chain, a small filter and another chain in one kernel. Only NVRTC compiles it.
//
// A warp slides down a band of the image on its own. For each row it loads a run, sends it through the first
// chain, takes the halo from the neighbouring lanes, and adds the row to the filter's window. What comes out
// goes through the second chain. Meanwhile the next row is on its way.
#pragma once

#include "kernels/engines/chain.cuh"
#include "kernels/engines/sliding_window.cuh"
#include "kernels/functors/filter.hpp"

namespace cuimg::kernels {

// How to load an input of the first chain. Mirroring or repeating an image commutes with pointwise steps, so
// those borders are fetched here.
template <class Element, int Pixels>
class BandSource {
    using Sample = typename Storage<Element>::Sample;

public:
    using LanePacket = typename LaneElements<Element, Pixels>::PlanePacket;
    static constexpr int margin = divide_rounding_up(size_of<LanePacket>, vector_bytes) * vector_bytes;
    static constexpr int all_staging_bytes = margin + staging_bytes(size_of<LanePacket>);

    CUIMG_DEVICE BandSource(const InputRows& image, const BandRow& row) : image_(image), row_(row) {}

    CUIMG_DEVICE void start(u32 y, u8*& staging) {
        load_.start(run_in(y), row_.pixels * size_of<Element>, staging + margin);
        staging += all_staging_bytes;
        if (fetches())
            border_ = load<Sample>(image_.row(y) + row_.border_source * size_of<Element> + channel_offset());
    }

    CUIMG_DEVICE void prefetch(u32 y) const {
        const int offset = lane_index() * 64;
        if (offset < row_.pixels * size_of<Element>) prefetch_to_l2(run_in(y) + offset);
    }

    CUIMG_DEVICE void finish() const {
        if (fetches()) store(load_.staged(row_.border_place * size_of<Element> + channel_offset()), border_);
        load_.finish();
    }

    CUIMG_DEVICE LanePacket packet() const { return load_.packet(row_.packet); }

private:
    CUIMG_DEVICE const u8* run_in(u32 y) const {
        return image_.row(y) + s64{row_.first_pixel} * size_of<Element>;
    }
    CUIMG_DEVICE static int channel_offset() { return lane_index() % 4 * size_of<Sample>; }
    CUIMG_DEVICE bool fetches() const {
        return row_.border_source != outside && channel_offset() < size_of<Element>;
    }

    const InputRows& image_;
    const BandRow& row_;
    RunLoad<LanePacket> load_;
    Sample border_{};
};

// How to store a row of a band.
template <class Element, int Pixels>
CUIMG_DEVICE void store_band_row(const LaneElements<Element, Pixels>& elements, const OutputRows* images,
                                 const Run& run) {
    using Elements = LaneElements<Element, Pixels>;
    constexpr bool is_one_store = Storage<Element>::planes == 1 && vector_bytes % sizeof(Elements) == 0;
    if (is_one_store && images->aligned() && run.elements % Pixels == 0) {
        u8* first = images->row(run.y) + run.first_element * plane_bytes<Element>;
        if (lane_index() * Pixels < run.elements) store(first + lane_index() * size_of<Elements>, elements);
        return;
    }
    __shared__ Vector staging[Elements::all_staging_bytes / vector_bytes];
    const Selection everything{};
    ImageSink<Element, Pixels>{images, everything}.store(elements, run, reinterpret_cast<u8*>(staging));
    __syncwarp();
}

// A filter as a step. It holds the window, and the rows that it may have to pass on.
template <class Filter, int Channels, int Width, int Height, class Passed, int Pixels>
class FilterStep {
    using In = typename Filter::In;
    using Shape = LaneShape<In, Channels, Width / 2, Pixels * Channels>;
    using Row = LaneRow<Shape>;
    using Own = typename Row::Own;
    static constexpr int rows_below = Height - 1 - Height / 2;

public:
    using Functor = Filter;
    static constexpr int pixels = Pixels;
    static constexpr int width = Width;
    static constexpr int height = Height;

    // A constant border is in the filter's input, and so comes after the first chain.
    CUIMG_DEVICE static Own with_constant_border(const Own& own, int pixels_inside, const Borders& borders) {
        In constants[Pixels * Channels];
        CUIMG_UNROLL
        for (int i = 0; i < Pixels * Channels; ++i)
            constants[i] = static_cast<In>(borders.values[i % Channels]);
        return select<In>((1ULL << pixels_inside * Channels) - 1, own, pack(constants));
    }

    CUIMG_DEVICE void slide(const Filter& filter, const Own& own) {
        window_.slide(filter, Row::from_neighbors(own));
        CUIMG_UNROLL
        for (int row = 0; row < rows_below; ++row) inputs_[row] = inputs_[row + 1];
        inputs_[rows_below] = own;
    }

    template <class... Images>
    CUIMG_DEVICE auto results(const Filter& filter, int output, const Images&... images) const {
        return Passed::template into<In>(window_.results(filter, output), inputs_[0], images...);
    }

private:
    WindowFor<Filter, Shape, Width, Height> window_;
    Own inputs_[rows_below + 1] = {};
};

template <class Middle, class Output, class FirstInputs, class LastInputs>
struct FusedStencil;

template <class Middle, class Output, class... Firsts, int... FirstIndices, class... Lasts,
          int... LastIndices>
struct FusedStencil<Middle, Output, TypeList<Input<Firsts, FirstIndices>...>,
                    TypeList<Input<Lasts, LastIndices>...>> {
    using Filter = typename Middle::Functor;
    static constexpr int pixels = Middle::pixels;
    static constexpr int halo = Middle::height - 1;
    // Asking for the row after next gains 4% on an H100 if a kernel mostly reads, and otherwise loses up to
    // 9%.
    static constexpr bool prefetches = (size_of<Firsts> + ...) > element_bytes<Output>;

    template <class Before, class After>
    CUIMG_DEVICE static void run(const FusedStencilArguments& arguments, const Before& before,
                                 const Filter& filter, const After& after) {
        const Band band = arguments.grid.band(blockIdx.x, pixels);
        const BandRow lane = BandRow::of(band, arguments.grid.width, pixels, Middle::width / 2,
                                         arguments.borders.rule, lane_index());
        sweep(arguments, band, lane, before, filter, after,
              BandSource<Firsts, pixels>(arguments.images.inputs[FirstIndices], lane)...,
              ImageSource<Lasts, pixels>(arguments.images.inputs + LastIndices)...);
    }

private:
    template <class Before, class After>
    CUIMG_DEVICE static void sweep(const FusedStencilArguments& arguments, const Band& band,
                                   const BandRow& lane, const Before& before, const Filter& filter,
                                   const After& after, BandSource<Firsts, pixels>... firsts,
                                   ImageSource<Lasts, pixels>... lasts) {
        constexpr int bytes = (BandSource<Firsts, pixels>::all_staging_bytes + ...) +
                              (0 + ... + LaneElements<Lasts, pixels>::all_staging_bytes);
        __shared__ Vector staging[bytes / vector_bytes];

        // Rows count from the halo's first.
        const auto input_y = [&](int row) {
            return border_index(s64{band.y} + row - Middle::height / 2, arguments.grid.height,
                                arguments.borders.rule);
        };
        const auto output_run = [&](int row) {
            return Run{static_cast<u32>(band.y + greater(row - halo, 0)), static_cast<u64>(band.x),
                       band.pixels};
        };
        const auto start = [&](int row) {
            auto* unused_staging = reinterpret_cast<u8*>(staging);
            const auto y = static_cast<u32>(greater<s64>(input_y(row), 0));
            (firsts.start(y, unused_staging), ...);
            (lasts.start(output_run(row), unused_staging), ...);
            if (prefetches && row + 1 < band.rows + halo && static_cast<int>(y) + 1 < arguments.grid.height) {
                (firsts.prefetch(y + 1), ...);
            }
        };

        Middle middle;
        const auto advance = [&](int row, typename BandSource<Firsts, pixels>::LanePacket... first_images,
                                 typename LaneElements<Lasts, pixels>::PlanePacket... last_images) {
            __syncwarp();
            if (row + 1 < band.rows + halo) start(row + 1);
            auto own = run_from_first<pixels>(before, first_images...);
            if (arguments.borders.rule == BorderRule::constant) {
                own = Middle::with_constant_border(own, input_y(row) == outside ? 0 : lane.pixels_inside,
                                                   arguments.borders);
            }
            middle.slide(filter, own);
            if (row < halo) return;
            CUIMG_UNROLL
            for (int output = 0; output < Filter::outputs; ++output) {
                const auto results = after.template run<pixels>(
                    middle.results(filter, output, last_images...), last_images...);
                store_band_row(bit_cast<LaneElements<Output, pixels>>(results),
                               arguments.images.outputs + output, output_run(row));
            }
        };

        start(0);
        CUIMG_KEEP_ROLLED
        for (int row = 0; row < band.rows + halo; ++row) {
            (firsts.finish(), ...);
            (lasts.finish(), ...);
            __syncwarp();
            advance(row, firsts.packet()..., lasts.elements().planes[0]...);
        }
    }
};

}  // namespace cuimg::kernels
