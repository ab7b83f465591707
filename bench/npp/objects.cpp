// NPP's ways to the results of cases/object_cases.cpp.
#include "bench/cases/object_cases.hpp"
#include "bench/npp/equalizing_table.hpp"
#include "bench/npp/families.hpp"

namespace cuimg::bench {
namespace {

// Its hysteresis looks only at a pixel's neighbours, so it does less than cuimg.
void find_edges(const Frame& f, Room& room, const NppStreamContext& context) {
    int bytes = 0;
    check(nppiFilterCannyBorderGetBufferSize(size_of(f.out), &bytes));
    check(nppiFilterCannyBorder_8u_C1R_Ctx(
        f.in[0].row<Npp8u>(0), step(f.in[0]), size_of(f.out), {0, 0}, f.out.row<Npp8u>(0), step(f.out),
        size_of(f.out), NPP_FILTER_SOBEL, NPP_MASK_SIZE_3_X_3, static_cast<Npp16s>(canny_thresholds.low),
        static_cast<Npp16s>(canny_thresholds.high), nppiNormL1, NPP_BORDER_REPLICATE,
        static_cast<Npp8u*>(room.scratch(bytes)), context));
}

// It labels the background's components too. Its second call makes the numbers consecutive, and waits.
void label(const Frame& f, Room& room, const NppStreamContext& context) {
    const int pixels = f.out.width() * f.out.height();
    int labelling_bytes = 0;
    int compressing_bytes = 0;
    check(nppiLabelMarkersUFGetBufferSize_32u_C1R(size_of(f.out), &labelling_bytes));
    check(nppiCompressMarkerLabelsGetBufferSize_32u_C1R(pixels, &compressing_bytes));
    auto* const buffer = static_cast<Npp8u*>(room.scratch(std::max(labelling_bytes, compressing_bytes)));
    check(nppiLabelMarkersUF_8u32u_C1R_Ctx(const_cast<Npp8u*>(f.in[0].row<Npp8u>(0)), step(f.in[0]),
                                           f.out.row<Npp32u>(0), step(f.out), size_of(f.out), nppiNormInf,
                                           buffer, context));
    int count = 0;
    check(nppiCompressMarkerLabelsUF_32u_C1IR_Ctx(f.out.row<Npp32u>(0), step(f.out), size_of(f.out), pixels,
                                                  &count, buffer, context));
}

void equalize_by_table(const Frame& f, Room& room, const NppStreamContext& context) {
    constexpr int bins = 256;
    std::size_t bytes = 0;
    check(nppiHistogramEvenGetBufferSize_8u_C1R_Ctx(size_of(f.out), bins + 1, &bytes, context));
    auto* const counts = room.results().row<Npp32s>(0);
    auto* const table = room.results().row<Npp8u>(1);
    check(nppiHistogramEven_8u_C1R_Ctx(f.in[0].row<Npp8u>(0), step(f.in[0]), size_of(f.out), counts, bins + 1,
                                       0, bins, static_cast<Npp8u*>(room.scratch(bytes)), context));
    make_equalizing_table(counts, f.out.width() * f.out.height(), table, f.stream);
    check(nppiLUTPalette_8u_C1R_Ctx(f.in[0].row<Npp8u>(0), step(f.in[0]), f.out.row<Npp8u>(0), step(f.out),
                                    size_of(f.out), table, 8, context));
}

}  // namespace

std::vector<Route> object_routes(const std::string& name, const NppStreamContext& context) {
    const auto call = [&](void (*work)(const Frame&, Room&, const NppStreamContext&)) -> Call {
        return [work, context](const Frame& frame) {
            static Room room;
            work(frame, room, context);
        };
    };
    if (name == "canny_u8c1") {
        const Call candidates = [](const Frame& f) { canny(f.in[0], f.out, npp_canny_thresholds, f.stream); };
        return {{"nppiFilterCannyBorder, without full hysteresis",
                 call(find_edges),
                 Launching::in_a_graph,
                 {},
                 candidates}};
    }
    if (name == "label_u8c1")
        return {
            {"nppiLabelMarkersUF and nppiCompressMarkerLabelsUF", call(label), Launching::on_a_plain_stream}};
    if (name == "equalize_u8c1")
        return {{"a histogram, a kernel for the table, and a look-up", call(equalize_by_table)}};
    return {};
}

}  // namespace cuimg::bench
