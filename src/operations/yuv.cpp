#include <cuimg/yuv.hpp>

#include <utility>

#include "kernels/functors/yuv.hpp"
#include "src/base/fail.hpp"
#include "src/engines/yuv/engine.hpp"
#include "src/graph/nodes/step.hpp"
#include "src/operations/yuv_encoding.hpp"
#include "src/operations/yuv_layout.hpp"

namespace cuimg {
namespace {

struct YuvRequest {
    const char* name;
    YuvLayout layout;
    ChannelOrder order;
    YuvEncoding encoding;
};

// Each direction says which of a call's images is which, and has the functors for each layout.
struct Decoding {
    using Kernel = YuvKernel<kernels::DecodingArguments>;
    using Weights = kernels::FromYuv;

    static const Out& color(const Call& call) { return call.outputs[0]; }
    static const CallInputs& planes(const Call& call) { return call.inputs; }

    static KernelTable<Kernel> table(const YuvRequest& request) {
        switch (request.layout) {
            case YuvLayout::i420: return kernel_table<Kernel>(kernels::I420Decoders{});
            case YuvLayout::p010: return kernel_table<Kernel>(kernels::P010Decoders{});
            case YuvLayout::yuyv: return kernel_table<Kernel>(kernels::YuyvDecoders{});
            case YuvLayout::uyvy: return kernel_table<Kernel>(kernels::UyvyDecoders{});
            default: return kernel_table<Kernel>(kernels::Nv12Decoders{});
        }
    }

    static Weights weights(const YuvRequest& request, Format color) {
        const YuvDepths depths{request.layout == YuvLayout::p010 ? 10 : 8, color.type == Type::u16 ? 16 : 8};
        return decoding_weights(request.encoding, request.order, depths);
    }
    static void swap_u_and_v(Weights& weights) { weights = weights.for_v_first(); }
};

struct Encoding {
    using Kernel = YuvKernel<kernels::EncodingArguments>;
    using Weights = kernels::ToYuv;

    static const In& color(const Call& call) { return call.inputs[0]; }
    static const PerChannel<Out>& planes(const Call& call) { return call.outputs; }

    static KernelTable<Kernel> table(const YuvRequest& request) {
        if (request.layout == YuvLayout::i420) return kernel_table<Kernel>(kernels::I420Encoders{});
        if (request.layout == YuvLayout::p010)
            fail(ErrorCode::unsupported_format, request.name,
                 "it writes only nv12, nv21, i420, yuyv and uyvy");
        return kernel_table<Kernel>(kernels::Nv12Encoders{});
    }

    static Weights weights(const YuvRequest& request, Format /*color*/) {
        return encoding_weights(request.encoding, request.order);
    }
    static void swap_u_and_v(Weights& weights) { std::swap(weights.u, weights.v); }
};

// To one packed plane, with the kernel that decodes.
struct Packing : Encoding {
    using Kernel = Decoding::Kernel;

    static KernelTable<Kernel> table(const YuvRequest& request) {
        return request.layout == YuvLayout::yuyv ? kernel_table<Kernel>(kernels::YuyvEncoders{})
                                                 : kernel_table<Kernel>(kernels::UyvyEncoders{});
    }
};

bool is_packed(YuvLayout layout) {
    return layout == YuvLayout::yuyv || layout == YuvLayout::uyvy;
}

template <class View>
In to_read(const Named<View>& image) {
    return {image.name, image.view};
}

template <class Direction>
class YuvNode final : public Node {
public:
    explicit YuvNode(const YuvRequest& request)
        : Node(request.name, {}),
          request_(request),
          planes_(planes_of(request.name, request.layout)),
          table_(Direction::table(request)) {}

    // A strip has whole 2x2 blocks, as the step needs an even origin. So it needs no halo.
    Footprint footprint() const override { return Footprint::around({}); }

    PlaceDependence place_dependence() const override { return PlaceDependence::parity; }

    void check_sizes(const Call& call) const override {
        const auto& planes = Direction::planes(call);
        const In first = to_read(planes[0]);
        check_same_size(name(), first, to_read(Direction::color(call)));
        check_frame_size(name(), request_.layout, first.view.size());
        for (int i = 1; i < planes.size(); ++i) check_chroma_size(name(), first, to_read(planes[i]));
    }

    void check_operand_sizes(const std::vector<Size>& sizes) const override {
        check_frame_size(name(), request_.layout, sizes[0]);
    }

    void bind(const Call& call) override {
        for (int i = 0; i < planes_.size(); ++i)
            check_format_among(name(), to_read(Direction::planes(call)[i]), {planes_[i].format});
        const auto& color = Direction::color(call);
        const Format format = color.view.format();
        index_ = table_.formats.match(
            {name(), {}, Out{color.name, {nullptr, Size{}, 0, format, Memory::host}}, {}, {}});
        check_enum(name(), "order", request_.order, ChannelOrder::bgr);
        check_encoding(name(), request_.encoding);
        weights_ = Direction::weights(request_, format);
        if (request_.layout == YuvLayout::nv21) Direction::swap_u_and_v(weights_);
    }

    // Every functor of a direction has only its weights as members.
    void launch(const Call& call) const override {
        const auto arguments = arguments_for(call);
        gpu::launch(name(), table_.gpu_kernel(index_, Direction::color(call).view.format().channels),
                    {arguments.grid.runs, 1, &arguments, &weights_}, call.stream);
    }

    void run_on_cpu(const Call& call) const override {
        const auto arguments = arguments_for(call);
        cpu::in_shares(arguments.height, call.bytes(), [&](cpu::Share rows) {
            table_.kernels[index_].cpu_loop(&weights_, &arguments, rows);
        });
    }

    std::optional<DeviceCode> device_code(const Call& /*call*/) const override {
        DeviceCode code{table_.kernels[index_].type};
        new (&code.functor) auto(weights_);
        code.element_pixels = std::is_same_v<Direction, Encoding> ? 1 : 2;
        code.instructions = table_.kernels[index_].instructions;
        if (std::is_same_v<Direction, Decoding>) code.gather_role = GatherRole::yuv_source;
        if (std::is_same_v<Direction, Encoding>) code.gather_role = GatherRole::yuv_sink;
        return code;
    }

private:
    static auto arguments_for(const Call& call) {
        if constexpr (std::is_same_v<Direction, Packing>) {
            return Direction::Kernel::arguments(call.output(), call.inputs);
        } else {
            return Direction::Kernel::arguments(Direction::color(call).view, Direction::planes(call));
        }
    }

    YuvRequest request_;
    PerChannel<YuvPlane> planes_;
    KernelTable<typename Direction::Kernel> table_;
    int index_ = 0;
    typename Direction::Weights weights_{};
};

template <class View>
PerChannel<Named<View>> named_planes(const YuvRequest& request, const PerChannel<View>& views) {
    check_plane_count(request.name, request.layout, "the frame", views.size());
    PerChannel<Named<View>> named;
    for (const YuvPlane& plane : planes_of(request.name, request.layout))
        named.push_back({plane.name, views[named.size()]});
    return named;
}

Step decoding_step(const YuvRequest& request, const std::vector<Pipeline::Input>& chroma) {
    check_plane_count(request.name, request.layout, "the frame", chroma.size() + 1);
    const PerChannel<YuvPlane> planes = planes_of(request.name, request.layout);
    PerChannel<Operand> operands = Operand{planes[0].name, current_image};
    for (const Pipeline::Input& plane : chroma)
        operands.push_back({planes[operands.size()].name, plane, Resolution::half});
    Step decoding = step(YuvNode<Decoding>(request), {}, operands);
    decoding.gives.type = planes[0].format.type;
    decoding.gives.channels = 3;
    return decoding;
}

Step encoding_step(const YuvRequest& request) {
    Step encoding = is_packed(request.layout) ? step(YuvNode<Packing>(request), {})
                                              : step(YuvNode<Encoding>(request), {});
    for (const YuvPlane& plane : planes_of(request.name, request.layout))
        encoding.gives.fixed_images.push_back(
            {0, plane.format, encoding.gives.fixed_images.empty() ? Resolution::full : Resolution::half});
    return encoding;
}

}  // namespace

void from_yuv(const ConstYuvView& src, ImageView dst, ChannelOrder order, YuvEncoding encoding,
              StreamRef stream) {
    const YuvRequest request{"from_yuv", src.layout, order, encoding};
    run(YuvNode<Decoding>(request), named_planes(request, src.planes), Out{"dst", dst}, {}, stream);
}

void to_yuv(ConstImageView src, const YuvView& dst, ChannelOrder order, YuvEncoding encoding,
            StreamRef stream) {
    const YuvRequest request{"to_yuv", dst.layout, order, encoding};
    if (is_packed(dst.layout))
        return run(YuvNode<Packing>(request), In{"src", src}, named_planes(request, dst.planes), {}, stream);
    run(YuvNode<Encoding>(request), In{"src", src}, named_planes(request, dst.planes), {}, stream);
}

void from_nv12(const ConstNv12View& src, ImageView dst, ChannelOrder order, YuvEncoding encoding,
               StreamRef stream) {
    run(YuvNode<Decoding>({"from_nv12", YuvLayout::nv12, order, encoding}),
        {In{"src.luma", src.luma}, In{"src.chroma", src.chroma}}, Out{"dst", dst}, {}, stream);
}

void to_nv12(ConstImageView src, const Nv12View& dst, ChannelOrder order, YuvEncoding encoding,
             StreamRef stream) {
    run(YuvNode<Encoding>({"to_nv12", YuvLayout::nv12, order, encoding}), In{"src", src},
        {Out{"dst.luma", dst.luma}, Out{"dst.chroma", dst.chroma}}, {}, stream);
}

Pipeline& Pipeline::from_yuv(YuvLayout layout, const std::vector<Input>& chroma, ChannelOrder order,
                             YuvEncoding encoding) {
    return append(decoding_step({"from_yuv", layout, order, encoding}, chroma));
}

Pipeline& Pipeline::to_yuv(YuvLayout layout, ChannelOrder order, YuvEncoding encoding) {
    return append(encoding_step({"to_yuv", layout, order, encoding}));
}

Pipeline& Pipeline::from_nv12(Input chroma, ChannelOrder order, YuvEncoding encoding) {
    return append(decoding_step({"from_nv12", YuvLayout::nv12, order, encoding}, {chroma}));
}

Pipeline& Pipeline::to_nv12(ChannelOrder order, YuvEncoding encoding) {
    return append(encoding_step({"to_nv12", YuvLayout::nv12, order, encoding}));
}

}  // namespace cuimg
