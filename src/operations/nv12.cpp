#include <cuimg/nv12.hpp>

#include "kernels/functors/nv12.hpp"
#include "src/base/fail.hpp"
#include "src/engines/nv12/engine.hpp"
#include "src/graph/step.hpp"
#include "src/operations/yuv.hpp"

namespace cuimg {
namespace {

// Each direction says which of a call's images is which.
struct Decoding {
    using Functors = kernels::FromNv12Functors;
    using Arguments = kernels::FromNv12Arguments;
    static constexpr auto make_functor = from_yuv;

    static const Out& color(const Call& call) { return call.outputs[0]; }
    static const In& luma(const Call& call) { return call.inputs[0]; }
    static const In& chroma(const Call& call) { return call.inputs[1]; }
};

struct Encoding {
    using Functors = kernels::ToNv12Functors;
    using Arguments = kernels::ToNv12Arguments;
    static constexpr auto make_functor = to_yuv;

    static const In& color(const Call& call) { return call.inputs[0]; }
    static const Out& luma(const Call& call) { return call.outputs[0]; }
    static const Out& chroma(const Call& call) { return call.outputs[1]; }
};

template <class View>
In to_read(const Named<View>& image) {
    return {image.name, image.view};
}

template <int Channels>
DeviceCode code_for_pairs(const kernels::FromYuv& yuv) {
    using Functor = kernels::FromNv12Pairs<Channels>;
    DeviceCode code{FunctorType::of<Functor>()};
    new (&code.functor) Functor{yuv};
    code.element_pixels = 2;
    code.instructions = Functor::instructions;
    return code;
}

template <class Direction>
class Nv12Node final : public Node {
    using Kernel = Nv12Kernel<typename Direction::Arguments>;

public:
    Nv12Node(const char* name, ChannelOrder order, YuvEncoding encoding)
        : Node(name, table().formats), order_(order), encoding_(encoding) {}

    // A strip has whole 2x2 blocks, as the step has an image of Resolution::half. So it needs no halo.
    Footprint footprint() const override { return Footprint::around({}); }

    void check_sizes(const Call& call) const override {
        const In luma = to_read(Direction::luma(call));
        check_same_size(name(), luma, to_read(Direction::color(call)));
        check_chroma_size(name(), luma, to_read(Direction::chroma(call)));
    }

    void bind(const Call& call) override {
        // These name the accepted formats more plainly than match(), as none depends on another image's.
        check_format_among(name(), to_read(Direction::luma(call)), {{Type::u8, 1}});
        check_format_among(name(), to_read(Direction::chroma(call)), {{Type::u8, 2}});
        check_format_among(name(), to_read(Direction::color(call)), {{Type::u8, 3}, {Type::u8, 4}});
        index_ = formats().match(call);
        check_enum(name(), "order", order_, ChannelOrder::bgr);
        check_encoding(name(), encoding_);
        functor_ = Direction::make_functor(encoding_, order_);
    }

    void launch(const Call& call) const override {
        const auto arguments = arguments_for(call);
        const int channels = Direction::color(call).view.format().channels;
        gpu::launch(name(), table().gpu_kernel(index_, channels),
                    {arguments.grid.runs, 1, &arguments, &functor_}, call.stream);
    }

    void run_on_cpu(const Call& call) const override {
        const auto arguments = arguments_for(call);
        cpu::in_shares(arguments.height, call.bytes(), [&](cpu::Share rows) {
            table().kernels[index_].cpu_loop(&functor_, &arguments, rows);
        });
    }

    std::optional<DeviceCode> device_code(const Call& call) const override {
        if constexpr (std::is_same_v<Direction, Decoding>) {
            return call.output().format().channels == 3 ? code_for_pairs<3>(functor_)
                                                        : code_for_pairs<4>(functor_);
        } else {
            return std::nullopt;
        }
    }

private:
    static KernelTable<Kernel> table() { return kernel_table<Kernel>(typename Direction::Functors{}); }

    static auto arguments_for(const Call& call) {
        return Kernel::arguments(Direction::color(call).view, Direction::luma(call).view,
                                 Direction::chroma(call).view);
    }

    ChannelOrder order_;
    YuvEncoding encoding_;
    int index_ = 0;
    std::invoke_result_t<decltype(Direction::make_functor), YuvEncoding, ChannelOrder> functor_{};
};

}  // namespace

void from_nv12(const ConstNv12View& src, ImageView dst, ChannelOrder order, YuvEncoding encoding,
               StreamRef stream) {
    run(Nv12Node<Decoding>("from_nv12", order, encoding),
        {In{"src.luma", src.luma}, In{"src.chroma", src.chroma}}, Out{"dst", dst}, {}, stream);
}

void to_nv12(ConstImageView src, const Nv12View& dst, ChannelOrder order, YuvEncoding encoding,
             StreamRef stream) {
    run(Nv12Node<Encoding>("to_nv12", order, encoding), In{"src", src},
        {Out{"dst.luma", dst.luma}, Out{"dst.chroma", dst.chroma}}, {}, stream);
}

Pipeline& Pipeline::from_nv12(Input chroma, ChannelOrder order, YuvEncoding encoding) {
    Step decoding = step(Nv12Node<Decoding>("from_nv12", order, encoding), {},
                         {Operand{"luma", current_image}, Operand{"chroma", chroma, Resolution::half}});
    decoding.wanted_channels = 3;
    return append(std::move(decoding));
}

Pipeline& Pipeline::to_nv12(ChannelOrder order, YuvEncoding encoding) {
    Step encoding_step = step(Nv12Node<Encoding>("to_nv12", order, encoding), {});
    encoding_step.fixed_results = {{0, {Type::u8, 1}}, {0, {Type::u8, 2}, Resolution::half}};
    return append(std::move(encoding_step));
}

}  // namespace cuimg
