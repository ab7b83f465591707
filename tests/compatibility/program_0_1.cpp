// A program written against release 0.1, which uses every public name and every overload of its C++ API.
// NEVER EDIT THIS FILE: if it stops building or running, the library has broken its promise.
//
// It checks that the calls are accepted, not what they compute. results_0_1.txt guards the results.
#include <cuimg/accumulate.hpp>
#include <cuimg/arithmetic.hpp>
#include <cuimg/channels.hpp>
#include <cuimg/color.hpp>
#include <cuimg/convolution.hpp>
#include <cuimg/copy.hpp>
#include <cuimg/cpu.hpp>
#include <cuimg/cuimg.hpp>
#include <cuimg/derivatives.hpp>
#include <cuimg/dlpack.hpp>
#include <cuimg/error.hpp>
#include <cuimg/filter_options.hpp>
#include <cuimg/format.hpp>
#include <cuimg/frame_queue.hpp>
#include <cuimg/geometry.hpp>
#include <cuimg/gpu.hpp>
#include <cuimg/image.hpp>
#include <cuimg/image_view.hpp>
#include <cuimg/linear.hpp>
#include <cuimg/logic.hpp>
#include <cuimg/look_up.hpp>
#include <cuimg/measure.hpp>
#include <cuimg/morphology.hpp>
#include <cuimg/nv12.hpp>
#include <cuimg/opencv.hpp>
#include <cuimg/options.hpp>
#include <cuimg/pending.hpp>
#include <cuimg/per_channel.hpp>
#include <cuimg/pipeline.hpp>
#include <cuimg/resize.hpp>
#include <cuimg/stream.hpp>
#include <cuimg/tensor.hpp>
#include <cuimg/threshold.hpp>
#include <cuimg/version.hpp>

#include <cstdint>
#include <iostream>
#include <set>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

using namespace cuimg;

namespace {

void expect(bool holds, const char* what) {
    if (!holds) throw std::logic_error(what);
}

constexpr Size size{8, 6};
constexpr Format u8c1{Type::u8, 1};
constexpr Format u8c3{Type::u8, 3};
constexpr Format f32c1{Type::f32, 1};
constexpr ChannelOrder rgb = ChannelOrder::rgb;

// Images to call the operations on, in one kind of memory.
struct Images {
    Memory memory;
    StreamRef stream;

    Image make(Format format, Size extent = size) const {
        Image image(extent, format, memory);
        fill(image, 3, stream);
        return image;
    }

    Image a = make(u8c1);
    Image b = make(u8c1);
    Image c = make(u8c1);
    Image out = make(u8c1);
    Image color = make(u8c3);
    Image color_out = make(u8c3);
    Image sum = make(f32c1);
    Image second_sum = make(f32c1);
    Image selected = make(u8c1);
    Mask mask{selected};
};

void use_values() {
    static_assert(max_channels == 4 && max_image_bytes >= 1ULL << 40 && max_scale >= 31 && max_window >= 31);
    static_assert(max_filter_window >= 15 && max_tensor_side >= 65535 && max_streams >= 64);
    static_assert(max_cpu_threads >= 1024);
    static_assert(sample_bytes(Type::s32) == 4 && pixel_bytes(u8c3) == 3 && u8c1 != u8c3 && u8c1 == Format{});
    static_assert(size == Size{8, 6} && size != Size{} && Rect{1, 2, 3, 4} != Rect{} && Rect{} == Rect{});
    static_assert(chroma_size(size).width == 4 && chroma_size(size).height == 3);
    static_assert(Window(3).width == 3 && Window(3, 5).height == 5 && Window(size).width == 8);
    static_assert(ChannelSource(2).channel() == 2 && ChannelSource::constant(9).is_constant());
    static_assert(ChannelSource::constant(9).value() == 9 && Scale{2}.exponent == 2);
    static_assert(Sigma{2}.pixels == 2 && Multiplier{2}.factor == 2 && Point{1, 2}.x + Point{1, 2}.y == 3);
    static_assert(gray_bt601.red + gray_bt601.green > gray_bt709.blue && GrayWeights{1, 2, 3}.blue == 3);

    std::string names;
    for (const Type type : {Type::u8, Type::u16, Type::s16, Type::s32, Type::f16, Type::f32}) {
        names += to_string(type);
    }
    expect(names == "u8u16s16s32f16f32" && to_string(Format{u8c3.type, u8c3.channels}) == "u8c3",
           "to_string");
    expect(version()[0] != 0, "version");

    Scalar scalar{1, 2.5};
    scalar.push_back(3);
    const PerChannel<double> same = scalar;
    expect(same.size() == 3 && same[1] == 2.5 && same.end() - same.begin() == 3, "PerChannel");

    const std::set codes{
        ErrorCode::invalid_argument, ErrorCode::size_mismatch, ErrorCode::unsupported_format,
        ErrorCode::memory_mismatch,  ErrorCode::overlap,       ErrorCode::out_of_memory,
        ErrorCode::no_gpu,           ErrorCode::cuda,          ErrorCode::wrong_architecture};
    const Error error(ErrorCode::overlap, "text");
    const std::runtime_error& base = error;
    expect(codes.size() == 9 && error.code() == ErrorCode::overlap && base.what()[0] == 't', "Error");

    set_cpu_threads(1);
    expect(cpu_threads() == 1, "cpu_threads");
    set_cpu_threads(0);
}

void use_options() {
    const Image image(size, u8c1, Memory::host);
    const Mask mask{image};
    const WriteOptions write(mask, Alpha::copy);
    expect(write.mask && write.alpha == Alpha::copy && mask.image.data() == image.data(), "WriteOptions");
    const ArithmeticOptions arithmetic(Scale{1}, Rounding::toward_zero, mask, Alpha::leave);
    expect(arithmetic.scale.exponent == 1 && arithmetic.rounding == Rounding::toward_zero,
           "ArithmeticOptions");
    expect(GrayOptions(gray_bt709, mask).weights.red == gray_bt709.red, "GrayOptions");
    const ConstantBorder seven{7};
    const FilterOptions filtering(seven, mask, Alpha::process);
    expect(filtering.border == Border::constant && filtering.border_value[0] == seven.value[0],
           "FilterOptions");
    expect(GaussianOptions(Sigma{2}, Border::wrap, mask, Alpha::copy).sigma == 2.0, "GaussianOptions");
    const DerivativeOptions derivative(Aperture::five, Derivative::second, Multiplier{2}, seven, mask);
    expect(derivative.aperture == Aperture::five && derivative.derivative == Derivative::second &&
               derivative.multiplier == 2,
           "DerivativeOptions");
    expect(MeasureOptions(mask).mask && !MeasureOptions().mask, "MeasureOptions");
    const TensorOptions tensor(Letterbox{9}, Normalization{0.5, 2}, Interpolation::area);
    expect(tensor.letterbox && tensor.letterbox->padding[0] == 9 && tensor.normalization.mean[0] == 0.5 &&
               tensor.normalization.deviation[0] == 2 && tensor.interpolation == Interpolation::area,
           "TensorOptions");
    const FrameQueueOptions queue{2, Strips{3, 4}};
    expect(queue.in_flight == 2 && queue.strips.streams == 3 && queue.strips.rows == 4, "FrameQueueOptions");
}

void use_views() {
    Image moved(size, u8c3, Memory::host);
    Image image;
    image = std::move(moved);
    Image owner(std::move(image));
    const Image& constant = owner;
    const ImageLayout& layout = owner;
    expect(layout.size() == size && layout.width() == 8 && layout.height() == 6 && !layout.empty() &&
               layout.format() == u8c3 && layout.memory() == Memory::host && layout.pitch() == 24 &&
               layout.row_bytes() == 24 && layout.contiguous(),
           "ImageLayout");

    const Rect region{1, 2, 3, 4};
    const ImageView view(owner.data(), size, owner.pitch(), u8c3, Memory::host);
    const ConstImageView read_only(constant.data(), size, owner.pitch(), u8c3, Memory::pinned);
    const ImageView converted = owner;
    const ConstImageView converted_twice = converted;
    const std::set<const void*> corners{view.roi(region).data(),
                                        read_only.roi(region).data(),
                                        owner.roi(region).data(),
                                        constant.roi(region).data(),
                                        view.row<std::uint8_t>(region.y) + 3 * region.x,
                                        converted_twice.row<std::uint8_t>(2) + 3,
                                        owner.row<std::uint8_t>(2) + 3,
                                        constant.row<std::uint8_t>(2) + 3,
                                        owner.view().row<std::uint8_t>(2) + 3,
                                        constant.view().row<std::uint8_t>(2) + 3};
    expect(corners.size() == 1 && region.width + region.height == 7, "views");
    expect(ImageView().empty() && ConstImageView().empty(), "empty views");
}

// As much of OpenCV's and DLPack's types as cuimg looks at.
struct Matrix {
    int dims, rows, cols;
    std::size_t step;
    unsigned char* data;
    const unsigned char* datalimit;
    int (*depth)();
    int (*channels)();
};

struct Tensor {
    void* data;
    struct {
        int device_type, device_id;
    } device;
    int ndim;
    struct {
        std::uint8_t code, bits;
        std::uint16_t lanes;
    } dtype;
    std::int64_t* shape;
    std::int64_t* strides;
    std::uint64_t byte_offset;
};

struct ManagedTensor {
    Tensor dl_tensor;
    void* manager_ctx;
    void (*deleter)(ManagedTensor*);
};

void use_other_libraries() {
    Image image(size, u8c1, Memory::host);
    Matrix matrix{2, 6, 8, 8, image.row<unsigned char>(0), nullptr, [] { return 0; }, [] { return 1; }};
    const ImageView view = view_of(matrix);
    const ConstImageView read_only = view_of(std::as_const(matrix));
    expect(view.data() == image.data() && read_only.size() == size, "view_of");

    for (ManagedTensor* managed :
         {to_dlpack<ManagedTensor>(view), to_dlpack<ManagedTensor>(Image(size, u8c1, Memory::host))}) {
        expect(from_dlpack(managed->dl_tensor).size() == size, "DLPack images");
        managed->deleter(managed);
    }
    Image floats(size, f32c1, Memory::host);
    auto* managed =
        to_dlpack<ManagedTensor>(TensorView{floats.data(), 1, size, f32c1, TensorLayout::nchw, Memory::host});
    expect(from_dlpack(managed->dl_tensor, TensorLayout::nchw).size == size, "DLPack batches");
    managed->deleter(managed);
}

// Each call is made without options or a stream, with a stream, with options, and with both.
#define CALL_WITH(options, function, ...) \
    function(__VA_ARGS__);                \
    function(__VA_ARGS__, i.stream);      \
    function(__VA_ARGS__, options);       \
    function(__VA_ARGS__, {options}, i.stream)
#define CALL(function, ...) CALL_WITH(i.mask, function, __VA_ARGS__)

void call_color(Images& i) {
    CALL(to_gray, i.color, i.out, ChannelOrder::bgr);
    CALL_WITH(gray_bt709, to_gray, i.a, i.b, i.c, i.out);
    Image deep = i.make({Type::u16, 3});
    for (const HueRange range : {HueRange::half, HueRange::full, HueRange::degrees}) {
        CALL(to_hsv, i.color, deep, rgb, range);
        CALL(from_hsv, deep, i.color_out, rgb, range);
    }
    const ChannelMap map{2, 1, ChannelSource::constant(9)};
    CALL(map_channels, i.color, i.color_out, map);
    CALL(map_channels, i.color, i.out, {1});
    CALL(split, i.color, {i.a, i.b, i.c});
    CALL(merge, {i.a, i.b, i.c}, i.color_out);
}

void call_linear(Images& i) {
    CALL(copy, i.a, i.out);
    CALL(fill, i.color_out, {1, 2, 3});
    CALL(invert, i.a, i.out);
    CALL(scale_channels, i.color, i.color_out, {0.5, 1, 2});
    CALL(blend, i.a, i.b, i.out, 0.5, 0.5);
    CALL(convert, i.a, i.sum);
    CALL(convert, i.a, i.sum, 2, 1);
    CALL(look_up, i.a, i.out, std::vector<std::uint8_t>(256));
    CALL(in_range, i.color, i.out, {1, 2, 3}, 9);
    for (const ThresholdMode mode :
         {ThresholdMode::binary, ThresholdMode::binary_inverted, ThresholdMode::truncate,
          ThresholdMode::to_zero, ThresholdMode::to_zero_inverted}) {
        CALL(threshold, i.a, i.out, 100, 255, mode);
    }
    expect(download(i.a).size() == download(i.a, i.stream).size(), "download");
}

#define CALL_BINARY(function)        \
    CALL(function, i.a, i.b, i.out); \
    CALL(function, i.a, 2, i.out);   \
    CALL(function, i.color, {1, 2, 3}, i.color_out)

void call_arithmetic(Images& i) {
    CALL_BINARY(add);
    CALL_BINARY(subtract);
    CALL_BINARY(multiply);
    CALL_BINARY(multiply_scaled);
    CALL_BINARY(divide);
    CALL_BINARY(absdiff);
    CALL_BINARY(minimum);
    CALL_BINARY(maximum);
    CALL_WITH(Scale{1}, subtract, 9, i.a, i.out);
    for (const Rounding rounding :
         {Rounding::half_to_even, Rounding::half_away_from_zero, Rounding::toward_zero}) {
        divide(i.a, i.b, i.out, {rounding, Scale{-1}}, i.stream);
    }
    CALL(abs, i.a, i.out);
    CALL(square, i.a, i.out);
    CALL(sqrt, i.a, i.out);
    CALL(log, i.a, i.out);
    CALL(exp, i.a, i.out);
    CALL(accumulate, i.a, i.sum);
    CALL(accumulate_weighted, i.a, i.sum, 0.5);
    CALL(accumulate_square, i.a, i.sum);
    CALL(accumulate_product, i.a, i.b, i.sum);
}

void call_logic(Images& i) {
    CALL_BINARY(bitwise_and);
    CALL_BINARY(bitwise_or);
    CALL_BINARY(bitwise_xor);
    CALL(bitwise_not, i.a, i.out);
    for (const Comparison comparison :
         {Comparison::less, Comparison::less_equal, Comparison::equal, Comparison::not_equal,
          Comparison::greater_equal, Comparison::greater}) {
        CALL(compare, i.a, i.b, i.out, comparison);
        CALL(compare, i.a, 2, i.out, comparison);
    }
}

void call_filters(Images& i) {
    for (const Border border :
         {Border::reflect101, Border::replicate, Border::reflect, Border::wrap, Border::constant}) {
        CALL_WITH(border, box_blur, i.a, i.out, 3);
    }
    CALL_WITH(Sigma{2}, gaussian_blur, i.a, i.out, 5);
    CALL(gaussian_blur, i.a, i.out, {3, 5});
    CALL(separable_filter, i.a, i.out, {1, 2, 1}, {0.5F});
    CALL(filter, i.a, i.out, {2, 1}, {1, -1});
    CALL_WITH(ConstantBorder{9}, erode, i.a, i.out, 3);
    CALL(dilate, i.a, i.out, Size{2, 3});
    for (const Aperture aperture : {Aperture::three, Aperture::five, Aperture::seven, Aperture::scharr}) {
        CALL_WITH(aperture, sobel, i.a, i.out, Axis::x);
    }
    CALL_WITH(Derivative::first, sobel, i.a, i.out, Axis::y);
    CALL(sobel, i.a, i.sum, i.second_sum);
    CALL(sobel_magnitude, i.a, i.out, Norm::l1);
    CALL_WITH(Multiplier{2}, sobel_magnitude, i.a, i.out, Norm::l2);
    CALL(sobel_direction, i.a, i.sum);
    CALL(laplacian, i.a, i.out, Neighbors::four);
    CALL(laplacian, i.a, i.out, Neighbors::eight);
}

void call_geometry(Images& i) {
    Image small = i.make(u8c1, {3, 2});
    for (const Interpolation method :
         {Interpolation::nearest, Interpolation::bilinear, Interpolation::area}) {
        resize(i.a, small, method);
        resize(i.a, small, method, i.stream);
    }

    Image chroma = i.make({Type::u8, 2}, chroma_size(size));
    const Nv12View frame{i.out, chroma};
    const ConstNv12View read_only = frame;
    const YuvEncoding video{YuvMatrix::bt709, YuvRange::limited};
    to_nv12(i.color, frame, rgb, video);
    to_nv12(i.color, {frame.luma, frame.chroma}, rgb, {YuvMatrix::bt601, YuvRange::full}, i.stream);
    from_nv12(frame, i.color_out, rgb, {video.matrix, video.range});
    from_nv12({read_only.luma, read_only.chroma}, i.color_out, rgb, video, i.stream);

    const Rect crop{2, 0, 4, 4};
    const std::vector<BatchItem> items{
        {i.color, rgb}, {i.a, rgb, crop}, {frame, video}, {frame, video, crop}};
    expect(items[0].image.size() == size && items[0].order == rgb && items[1].crop == crop &&
               items[2].encoding && !items[2].chroma.empty(),
           "BatchItem");
    Image buffer = i.make({Type::f32, 3}, {4, 16});
    TensorView tensor;
    tensor.data = buffer.data();
    tensor.batch = 4;
    tensor.size = {4, 4};
    tensor.format = {Type::f32, 3};
    tensor.layout = TensorLayout::nhwc;
    tensor.memory = i.memory;
    CALL_WITH(Letterbox{}, to_tensor, items, tensor, rgb);
    const ItemPlacement placement = to_tensor(items, tensor, rgb, i.stream).at(1);
    expect(placement.source == crop && placement.content.width == 4 && placement.scale_x() == 1 &&
               placement.scale_y() == 1 && placement.to_image({1, 1}).x == 3,
           "ItemPlacement");
}

// Gives the result of the last form.
#define MEASURE(Result, function)            \
    [&] {                                    \
        Pending<Result> pending(i.memory);   \
        CALL(function, i.selected);          \
        CALL(function, i.selected, pending); \
        return pending.get();                \
    }()

void call_measurements(Images& i) {
    const Sum total = MEASURE(Sum, sum);
    expect(total.values[0] == 144 && total.integers[0] == 144 && total.pixels == 48, "sum");
    const MeanDeviation spread = MEASURE(MeanDeviation, mean_and_deviation);
    expect(spread.mean[0] == 3 && spread.deviation[0] == 0 && spread.pixels == 48, "mean_and_deviation");
    const MinMax extremes = MEASURE(MinMax, min_max);
    expect(extremes.min[0] == 3 && extremes.max[0] == 3, "min_max");
    expect(MEASURE(std::int64_t, count_nonzero) == 48, "count_nonzero");
    expect(MEASURE(Rect, bounding_box) == Rect{0, 0, 8, 6}, "bounding_box");
    expect(MEASURE(Histogram, histogram).at(0).at(3) == 48, "histogram");
    expect(MEASURE(int, otsu_threshold) == 0, "otsu_threshold");
}

// Each step is added without options, and with some.
#define STEP(step, ...) p.step(__VA_ARGS__).step(__VA_ARGS__, Alpha::process)
#define BINARY_STEP(step) \
    STEP(step, other);    \
    STEP(step, 2)

void add_pointwise_steps(Pipeline& p, Pipeline::Input other) {
    p.invert().invert(Alpha::process).bitwise_not().bitwise_not(Alpha::process).in_range(0, 9);
    p.abs().square().sqrt().log().exp();
    p.abs(Scale{1}).square(Scale{1}).sqrt(Scale{1}).log(Scale{1}).exp(Scale{1});
    STEP(scale_channels, 2);
    STEP(blend, other, 0.5, 0.5);
    STEP(convert, Type::u8);
    STEP(convert, Type::u8, 2, 1);
    STEP(threshold, 100, 255, ThresholdMode::binary);
    STEP(look_up, std::vector<std::uint8_t>(256));
    STEP(copy, other);
    STEP(fill, 3);
    STEP(map_channels, {0});
    BINARY_STEP(add);
    BINARY_STEP(subtract);
    BINARY_STEP(subtract_from);
    BINARY_STEP(multiply);
    BINARY_STEP(multiply_scaled);
    BINARY_STEP(divide);
    BINARY_STEP(absdiff);
    BINARY_STEP(minimum);
    BINARY_STEP(maximum);
    BINARY_STEP(bitwise_and);
    BINARY_STEP(bitwise_or);
    BINARY_STEP(bitwise_xor);
    STEP(compare, other, Comparison::less);
    STEP(compare, 2, Comparison::less);
    p.to_gray(other, other).to_gray(other, other, gray_bt709).merge({other, other});
    STEP(to_hsv, rgb, HueRange::half);
    STEP(from_hsv, rgb, HueRange::half);
    p.to_gray(rgb).map_channels({0, 0, 0}).to_gray(rgb, gray_bt709);
}

void add_filter_steps(Pipeline& p) {
    STEP(sobel, Axis::x);
    STEP(sobel_magnitude, Norm::l1);
    STEP(laplacian, Neighbors::four);
    STEP(gaussian_blur, 3);
    STEP(box_blur, 3);
    STEP(separable_filter, {1, 2, 1}, {0.5F});
    STEP(filter, {2, 1}, {1, -1});
    STEP(erode, 3);
    STEP(dilate, 3);
    p.sobel(Axis::y).into(Type::s16).sobel(Axis::y).into(u8c1).sobel_direction().sobel_direction(
        Border::wrap);
}

void run_pipelines(Images& i) {
    Pipeline p(u8c1, Fusion::off);
    const Pipeline::Input other = p.add_input(u8c1);
    const Pipeline::Input sum = p.add_input(f32c1);
    expect(p.source().index() == 0 && sum.format() == f32c1, "Pipeline::Input");
    add_pointwise_steps(p, other);
    add_filter_steps(p);
    STEP(accumulate, sum);
    STEP(accumulate_weighted, sum, 0.5);
    STEP(accumulate_square, sum);
    STEP(accumulate_product, sum, sum).where(other);
    expect(p.output_format() == f32c1, "Pipeline::output_format");

    const InputImages inputs{i.a, i.b, i.sum};
    const OutputImages outputs{i.sum, i.second_sum};
    expect(inputs.views.size() == 3 && outputs.size() == 2, "a pipeline's images");
    p.run(inputs, i.second_sum, i.stream);
    Pipeline copied = Pipeline(u8c1, Fusion::on).sobel().into(Type::f32);
    copied.run(i.a, outputs);
    copied = Pipeline(u8c3).split();
    copied.run(i.color, {i.a, i.b, i.c});
    copied = p;
    expect(!copied.sobel(Aperture::five).explain().empty() && !p.explain(ComputeCapability{9, 0}).empty(),
           "explain");
}

void call_operations(Memory memory, StreamRef stream) {
    Images images{memory, stream};
    for (const auto call : {call_color, call_linear, call_arithmetic, call_logic, call_filters, call_geometry,
                            call_measurements, run_pipelines}) {
        call(images);
    }
}

void use_the_gpu() {
    const GpuInfo gpu = list_gpus().at(current_gpu());
    select_gpu(gpu.index);
    expect(!gpu.name.empty() && gpu.compute_capability.major + gpu.compute_capability.minor > 0 &&
               gpu.memory > gpu.l2_cache && gpu.multiprocessors > 0 &&
               gpu.shared_memory_per_block <= gpu.shared_memory_per_multiprocessor &&
               gpu.registers_per_block <= gpu.registers_per_multiprocessor &&
               gpu.threads_per_block <= gpu.threads_per_multiprocessor,
           "GpuInfo");

    const Stream stream;
    const StreamRef reference = stream;
    CUstream_st* const handle = stream.handle();
    expect(reference.given() && reference.handle() == handle && !StreamRef().given(), "StreamRef");
    Event start;
    Event stop;
    start.record();
    stream.wait(start);
    reference.wait(start);
    stop.record(handle);
    stop.synchronize();
    CUevent_st* const event = stop.handle();
    expect(event != nullptr && elapsed_milliseconds(start, stop) >= 0, "Event");
    call_operations(Memory::device, nullptr);

    Image src(size, u8c1, Memory::pinned);
    Image dst(size, u8c1, Memory::host);
    fill(src, 5);
    expect(upload(src).memory() == upload(src, stream).memory(), "upload");
    const Pipeline pipeline = Pipeline(u8c1).invert();
    pipeline.prepare();
    pipeline.run_on_gpu(src, dst);
    pipeline.run_on_gpu(src, dst, stream);
    pipeline.run_on_gpu(src, dst, Strips{2, 3});
    pipeline.run_on_gpu(src, dst, Strips{2, 3}, stream);
    stream.synchronize();
    reference.synchronize();

    const FrameQueue unused(pipeline);
    FrameQueue queue(pipeline, FrameQueueOptions{2});
    queue.push(src, dst);
    expect(queue.size() == 1 && queue.pop().data() == dst.data() && queue.empty(), "FrameQueue");
}

}  // namespace

int main() try {
    use_values();
    use_options();
    use_views();
    use_other_libraries();
    call_operations(Memory::host, {});
    if (gpu_count() > 0) use_the_gpu();
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
