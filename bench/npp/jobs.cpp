// NPP's fastest way to the tensors of cases/job_cases.cpp.
#include <array>
#include <map>
#include <memory>

#include "bench/cases/job_cases.hpp"
#include "bench/npp/routes.hpp"

namespace cuimg::bench {
namespace {

template <class T>
Image uploaded(const std::vector<T>& values) {
    const std::size_t bytes = values.size() * sizeof(T);
    return upload({values.data(), {static_cast<int>(bytes), 1}, bytes, u8c1, Memory::host});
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
                return static_cast<float>((x - imagenet_normalization.mean[c]) /
                                          imagenet_normalization.deviation[c]);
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
    const auto decoding = [colors](const Frame& f, std::size_t i) {
        return Frame{{f.in[2 * i], f.in[2 * i + 1]}, (*colors)[i], f.stream};
    };
    const Call to_rgb = routes_of_operation("from_nv12", decoding(frames[0], 0), context).at(0).call;
    const int height = side * size.height / size.width;
    return [=, chain = std::make_shared<TensorChain>(
                   sources, side, Rect{0, (side - height) / 2, side, height})](const Frame& f) {
        for (std::size_t i = 0; i < colors->size(); ++i) to_rgb(decoding(f, i));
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

}  // namespace

Call tensor_job(const std::string& name, const std::vector<Frame>& frames, const NppStreamContext& context) {
    if (name == "tensor_nv12_640_batch32") return frames_to_tensor(frames, context);
    if (name == "tensor_crops_224_batch64") return crops_to_tensor(frames, context);
    return {};
}

}  // namespace cuimg::bench
