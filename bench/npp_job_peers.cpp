// NPP's fastest way to the results of job_cases.cpp.
#include <array>
#include <map>
#include <memory>

#include "bench/job_cases.hpp"
#include "bench/npp_peers.hpp"

namespace cuimg::bench {
namespace {

constexpr Format u8c1{Type::u8, 1};
constexpr Format u8c3{Type::u8, 3};

int step(const ImageLayout& image) {
    return static_cast<int>(image.pitch());
}

NppiSize size_of(const ImageLayout& image) {
    return {image.width(), image.height()};
}

NppiRect all_of(const ImageLayout& image) {
    return {0, 0, image.width(), image.height()};
}

std::shared_ptr<Image> device_bytes(std::size_t count) {
    return std::make_shared<Image>(Size{static_cast<int>(count), 1}, u8c1, Memory::device);
}

template <class T>
Image uploaded(const std::vector<T>& values) {
    const std::size_t bytes = values.size() * sizeof(T);
    return upload({values.data(), {static_cast<int>(bytes), 1}, bytes, u8c1, Memory::host});
}

void to_rgb(ConstImageView luma, ConstImageView chroma, ImageView dst, const NppStreamContext& context) {
    const std::array planes{luma.row<Npp8u>(0), chroma.row<Npp8u>(0)};
    check(nppiNV12ToRGB_8u_P2C3R_Ctx(planes.data(), step(luma), dst.row<Npp8u>(0), step(dst), size_of(dst),
                                     context));
}

// Five launches for a whole batch: a batched resize, a split that sees each item as one row, and a scaled
// conversion of each plane. The padding and the descriptors are set up once, and not timed.
class TensorChain {
public:
    TensorChain(const std::vector<ConstImageView>& sources, int side, Rect content)
        : side_(side),
          count_(static_cast<int>(sources.size())),
          content_(content),
          resized_({side, side * count_}, u8c3, Memory::device),
          planes_({side * side, 3 * count_}, u8c1, Memory::device) {
        fill(resized_, 114);
        std::vector<NppiImageDescriptor> from;
        std::vector<NppiImageDescriptor> to;
        std::vector<NppiResizeBatchROI_Advanced> regions;
        for (const ConstImageView& source : sources) {
            const ImageView target =
                resized_.roi({0, side * static_cast<int>(to.size()), side, side}).roi(content);
            from.push_back({const_cast<void*>(source.data()), step(source), size_of(source)});
            to.push_back({target.data(), step(target), size_of(target)});
            regions.push_back({all_of(source), all_of(target)});
        }
        from_ = uploaded(from);
        to_ = uploaded(to);
        regions_ = uploaded(regions);
    }

    void run(ImageView tensor, const NppStreamContext& context) {
        check(nppiResizeBatch_8u_C3R_Advanced_Ctx(
            content_.width, content_.height, from_.row<NppiImageDescriptor>(0),
            to_.row<NppiImageDescriptor>(0), regions_.row<NppiResizeBatchROI_Advanced>(0), count_,
            NPPI_INTER_LINEAR, context));
        const int pixels = side_ * side_;
        const std::array planes{planes_.row<Npp8u>(0), planes_.row<Npp8u>(count_),
                                planes_.row<Npp8u>(2 * count_)};
        check(nppiCopy_8u_C3P3R_Ctx(resized_.row<Npp8u>(0), 3 * pixels, planes.data(), pixels,
                                    {pixels, count_}, context));
        for (int c = 0; c < 3; ++c) {
            const auto normalized = [&](double x) {
                return static_cast<float>((x - imagenet.mean[c]) / imagenet.deviation[c]);
            };
            check(nppiScale_8u32f_C1R_Ctx(planes.at(c), pixels, tensor.row<Npp32f>(c * side_),
                                          3 * side_ * step(tensor), {pixels, count_}, normalized(0),
                                          normalized(1), context));
        }
    }

private:
    int side_;
    int count_;
    Rect content_;
    Image resized_;
    Image planes_;
    Image from_;
    Image to_;
    Image regions_;
};

Call frames_to_tensor(const std::vector<Frame>& frames, const NppStreamContext& context) {
    const Size size = frames[0].in[0].size();
    const int side = frames[0].out.width();
    const auto colors = std::make_shared<std::vector<Image>>();
    std::vector<ConstImageView> sources;
    while (2 * sources.size() < frames[0].in.size())
        sources.push_back(colors->emplace_back(size, u8c3, Memory::device));
    const int height = side * size.height / size.width;
    return [=, chain = std::make_shared<TensorChain>(
                   sources, side, Rect{0, (side - height) / 2, side, height})](const Frame& f) {
        for (std::size_t i = 0; i < colors->size(); ++i)
            to_rgb(f.in[2 * i], f.in[2 * i + 1], (*colors)[i], context);
        chain->run(f.out, context);
    };
}

Call crops_to_tensor(const std::vector<Frame>& frames, const NppStreamContext& context) {
    const auto chains = std::make_shared<std::map<const void*, TensorChain>>();
    for (const Frame& frame : frames) {
        std::vector<ConstImageView> sources;
        for (const Rect crop : crops_of(frame.in[0].size())) sources.push_back(frame.in[0].roi(crop));
        const int side = frame.out.width();
        chains->try_emplace(frame.out.data(), sources, side, Rect{0, 0, side, side});
    }
    return [=](const Frame& f) { chains->at(f.out.data()).run(f.out, context); };
}

Call resizing(NppiInterpolationMode mode, const NppStreamContext& context) {
    return [=](const Frame& f) {
        check(nppiResize_8u_C3R_Ctx(f.in[0].row<Npp8u>(0), step(f.in[0]), size_of(f.in[0]), all_of(f.in[0]),
                                    f.out.row<Npp8u>(0), step(f.out), size_of(f.out), all_of(f.out), mode,
                                    context));
    };
}

Call extremes(NppiSize size, const NppStreamContext& context) {
    std::size_t bytes = 0;
    check(nppiMinMaxGetBufferHostSize_8u_C1R_Ctx(size, &bytes, context));
    return [=, scratch = device_bytes(bytes), result = device_bytes(2)](const Frame& f) {
        auto* least = result->row<Npp8u>(0);
        check(nppiMinMax_8u_C1R_Ctx(f.in[0].row<Npp8u>(0), step(f.in[0]), size, least, least + 1,
                                    scratch->row<Npp8u>(0), context));
    };
}

Call counts(NppiSize size, const NppStreamContext& context) {
    constexpr int bins = 256;
    std::size_t bytes = 0;
    check(nppiHistogramEvenGetBufferSize_8u_C1R_Ctx(size, bins + 1, &bytes, context));
    return [=, scratch = device_bytes(bytes), result = device_bytes(bins * sizeof(Npp32s))](const Frame& f) {
        check(nppiHistogramEven_8u_C1R_Ctx(f.in[0].row<Npp8u>(0), step(f.in[0]), size, result->row<Npp32s>(0),
                                           bins + 1, 0, bins, scratch->row<Npp8u>(0), context));
    };
}

}  // namespace

Call npp_job_peer(const std::string& name, const std::vector<Frame>& frames,
                  const NppStreamContext& context) {
    if (name == "nv12_to_rgb_u8") return [=](const Frame& f) { to_rgb(f.in[0], f.in[1], f.out, context); };
    if (name == "resize_bilinear_u8c3") return resizing(NPPI_INTER_LINEAR, context);
    if (name == "resize_area_u8c3") return resizing(NPPI_INTER_SUPER, context);
    if (name == "tensor_nv12_640_batch32") return frames_to_tensor(frames, context);
    if (name == "tensor_crops_224_batch64") return crops_to_tensor(frames, context);
    if (name == "min_max_u8c1") return extremes(size_of(frames[0].in[0]), context);
    if (name == "histogram_u8c1") return counts(size_of(frames[0].in[0]), context);
    return {};
}

}  // namespace cuimg::bench
