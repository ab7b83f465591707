/// @file
/// Graphs of operations, fused into few kernels.
#pragma once

#include <cuimg/adaptive_threshold.hpp>
#include <cuimg/arithmetic.hpp>
#include <cuimg/canny.hpp>
#include <cuimg/channels.hpp>
#include <cuimg/color.hpp>
#include <cuimg/components.hpp>
#include <cuimg/contrast.hpp>
#include <cuimg/convolution.hpp>
#include <cuimg/demosaic.hpp>
#include <cuimg/denoise.hpp>
#include <cuimg/derivatives.hpp>
#include <cuimg/detail/export.hpp>
#include <cuimg/expr.hpp>
#include <cuimg/gpu.hpp>
#include <cuimg/logic.hpp>
#include <cuimg/look_up.hpp>
#include <cuimg/nv12.hpp>
#include <cuimg/orientation.hpp>
#include <cuimg/resize.hpp>
#include <cuimg/run_arguments.hpp>
#include <cuimg/scratch.hpp>
#include <cuimg/stream.hpp>
#include <cuimg/structuring_element.hpp>
#include <cuimg/tensor.hpp>
#include <cuimg/threshold.hpp>
#include <cuimg/value.hpp>
#include <cuimg/warp.hpp>
#include <cuimg/yuv.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace cuimg {

namespace detail {
struct CompoundMorphology;
struct Step;
}  // namespace detail

/// Whether a pipeline compiles kernels of its own. The bytes are the same either way.
enum class Fusion { on, off };

/// How Pipeline::run_on_gpu() divides its work. A member that is 0 is chosen automatically.
struct Strips {
    /// How many strips are under way at once, up to max_streams. For Memory::host, each two take a thread.
    int streams = 0;
    /// A strip's height, in rows of the tallest output. With 0, a very wide image is also cut into columns.
    int rows = 0;
};

/// The most streams of Strips, and the most frames that a FrameQueue works on at once.
inline constexpr int max_streams = 64;

/// Operations that give the bytes of the separate calls, without going through memory between them. Each
/// step goes on from the one before, and keep() and from() make branches.
///
///     Pipeline edges({Type::u8, 3});
///     edges.to_gray(ChannelOrder::bgr).sobel_magnitude(Norm::l1).threshold(100, 255, ThresholdMode::binary);
///     edges.run(photo, result, stream);
///
/// The const functions may be called from many threads at once. Copies are cheap, and share kernels and
/// buffers until one of them gets another step.
class CUIMG_API Pipeline {
public:
    class Neighbor;

    /// An image that a step can read: one that is given to each run, or one from keep().
    class CUIMG_API Input {
    public:
        /// The image's place in InputImages::views, or a negative number for a kept image.
        int index() const noexcept { return index_; }
        Format format() const noexcept { return format_; }

        /// For a formula: this channel of the pixel that is being computed, as a float.
        Expr operator[](int channel) const;
        /// For a formula: the pixel `dx` to the right of that one, and `dy` below it. Each may be from -7
        /// to 7.
        Neighbor at(int dx, int dy) const noexcept;

    private:
        friend class Pipeline;
        Input(int index, Format format) noexcept : index_(index), format_(format) {}

        int index_;
        Format format_;
    };

    /// A pixel near the one that a formula computes: `image.at(-1, 0)[2]`.
    class CUIMG_API Neighbor {
    public:
        /// This channel of it, as a float.
        Expr operator[](int channel) const;

    private:
        friend class Input;
        Neighbor(Input image, int dx, int dy) noexcept : image_(image), dx_(dx), dy_(dy) {}

        Input image_;
        int dx_;
        int dy_;
    };

    /// A pipeline without steps, which copies a source of this format.
    explicit Pipeline(Format source, Fusion fusion = Fusion::on);
    Pipeline(const Pipeline& other);
    Pipeline& operator=(const Pipeline& other);
    ~Pipeline();

    /// The source as it was before any step.
    ///
    /// Like add_input(), it gives only a position and a format: "input 0, u8c3". So it serves in any pipeline
    /// that has such an input.
    Input source() const;
    /// A further image, such as a background or a mask. It has the size of the images that it is combined
    /// with, which is the source's unless a step changes the size.
    Input add_input(Format format);
    /// A value that is given to each run, after the inputs that the pipeline has so far. `T` is double,
    /// Scalar, ColorMatrix, AffineMatrix, Homography, Rect or Flip. Errors give the `name` beside the
    /// parameter's place.
    ///
    ///     const auto level = p.add_parameter<double>("level");
    ///     p.threshold(level, 255, ThresholdMode::binary);
    ///     p.run({frame, 100}, mask, stream);
    ///
    /// A run gives the bytes of a pipeline that has its values as constants, and no value causes a
    /// compilation. A Variable can stand in for the value.
    template <class T>
    Value<T> add_parameter(const std::string& name = "") {
        return Value<T>(add_record_input(detail::record_type<T>(), name));
    }
    /// The format of the *current image*, which is the result of the last step, or what from() has chosen.
    Format output_format() const;

    /// @name Branches
    /// A difference of Gaussians, which also writes the gray image:
    ///
    ///     const auto gray = p.to_gray(ChannelOrder::bgr).keep();
    ///     const auto wide = p.gaussian_blur(7).keep();
    ///     p.from(gray).gaussian_blur(3).absdiff(wide).add_output(gray);
    ///     p.run(src, {result, gray_image});
    ///
    /// Steps that no output needs do not run.
    /// @{

    /// Names the current image, for any later step of this pipeline, or of a copy that is made from now on.
    /// Every other pipeline refuses it. Keeping costs nothing.
    /// @throws Error if the last step gives several images.
    Input keep();
    /// The same for each image of a step that gives several, such as split(). Go on with from().
    std::vector<Input> keep_planes();
    /// Makes this the current image.
    Pipeline& from(Input image);
    /// Has each run write this image too, after the outputs that it has so far.
    /// @throws Error if that would make more than max_outputs.
    Pipeline& add_output(Input image);
    /// The same for a measurement, or a formula of Values. Its output is a Variable<Scalar>, or for one
    /// number also a Variable<double>. That is written after the last step, so it may be an input of the same
    /// run too.
    Pipeline& add_output(const StepScalar& value);
    /// Has runs write only what add_output() adds, as for a pipeline that just measures.
    Pipeline& drop_current_image();
    /// @}

    /// @name Measurements
    /// Each is the function of that name, of the current image, which stays the current one. Only the pixels
    /// count where the u8c1 `mask` is not 0. The host does not wait for the result: a later step reads it
    /// where it is.
    ///
    ///     const auto mean = p.mean();
    ///     p.scale_channels({mean[1] / mean[0], 1, mean[1] / mean[2]});
    ///
    /// A measurement needs its whole image, so a run on host images holds that on the GPU.
    /// @{

    Value<Scalar> sum(const std::optional<Input>& mask = {});
    Value<Scalar> mean(const std::optional<Input>& mask = {});
    MeanDeviationValues mean_and_deviation(const std::optional<Input>& mask = {});
    MinMaxValues min_max(const std::optional<Input>& mask = {});
    Value<double> count_nonzero(const std::optional<Input>& mask = {});
    /// One for each of up to max_step_percentiles percents. The forms with `bins` are for f32.
    std::vector<Value<Scalar>> percentiles(const std::vector<Expr>& percents,
                                           const std::optional<Input>& mask = {});
    std::vector<Value<Scalar>> percentiles(const std::vector<Expr>& percents, const StepBins& bins,
                                           const std::optional<Input>& mask = {});
    Value<double> otsu_level(const std::optional<Input>& mask = {});
    Value<double> otsu_level(const StepBins& bins, const std::optional<Input>& mask = {});
    /// @}

    /// @name Running
    /// The images of one step have one size, unless the step says otherwise. An output may be the very same
    /// view as an input, if only pointwise steps and measurements work on that input and on what is made from
    /// it.
    ///
    /// A run does not wait for the fused kernels to be compiled. Until they are, it takes the steps one by
    /// one, which gives the same bytes. It waits only for a small kernel for each formula, or if it is being
    /// captured.
    /// @{

    /// Runs where the images are, like any operation. If only some are on the GPU, it is run_on_gpu().
    void run(const InputImages& inputs, const OutputImages& outputs, StreamRef stream = {}) const;
    /// The same, with the images between its kernels in `scratch` and not in the GPU's pool. A run with
    /// images on the host works in small buffers that the pipeline keeps, and takes nothing from `scratch`.
    /// @throws Error if `scratch` is for the CPU and the run is on the GPU, or the other way round.
    void run(const InputImages& inputs, const OutputImages& outputs, Scratch& scratch,
             StreamRef stream = {}) const;

    /// Runs on the current GPU, wherever the images are. Those on the host pass through it in strips: then it
    /// first waits for the stream, and has finished with all images when it returns or throws.
    void run_on_gpu(const InputImages& inputs, const OutputImages& outputs, StreamRef stream = {}) const;
    void run_on_gpu(const InputImages& inputs, const OutputImages& outputs, const Strips& strips,
                    StreamRef stream = {}) const;

    /// Compiles and loads the fused kernels for the current GPU, and waits for that.
    /// @throws Error if there is a formula, and NVRTC cannot compile it. So does a run on the GPU.
    void prepare() const;

    /// Which kernels run on the current GPU, how the steps branch, and if fusion is off, why. It prepares
    /// them.
    std::string explain() const;
    /// The same for a GPU that need not be present. That also puts its kernels in the disk cache.
    std::string explain(ComputeCapability gpu) const;
    /// @}

    /// @name Changing the last step
    /// Both come right after the step, before any keep() or from().
    /// @{

    /// Chooses the last step's output type or format, among those that its operation can write:
    /// `sobel(Axis::x).into(Type::f32)`.
    Pipeline& into(Type type);
    Pipeline& into(Format format);
    /// Where this one-channel u8 image is 0, the step passes its input on. So it must keep the format.
    Pipeline& where(Input mask);
    /// @}

    /// @name Steps
    /// Each is the function of that name, with the current image as its first input. It keeps the format as
    /// far as the function allows. A step that does not fit throws, and leaves the pipeline as it was. In
    /// place of a Mask, use where(). Alpha::leave passes the input's alpha on.
    ///
    /// Where a step takes an Expr or a StepScalar, that is a constant or a Value: see StepScalar.
    /// @{

    Pipeline& to_gray(ChannelOrder order, const StepOptions<GrayOptions>& options = {});
    /// Takes the current image as the red plane, and `green` and `blue` as the others.
    Pipeline& to_gray(Input green, Input blue, const StepOptions<GrayOptions>& options = {});
    /// From u8, HueRange::degrees gives u16, as its hues do not fit in a byte.
    Pipeline& to_hsv(ChannelOrder order, HueRange range, const StepOptions<WriteOptions>& options = {});
    Pipeline& from_hsv(ChannelOrder order, HueRange range, const StepOptions<WriteOptions>& options = {});
    Pipeline& to_lab(ChannelOrder order, const StepOptions<WriteOptions>& options = {});
    Pipeline& from_lab(ChannelOrder order, const StepOptions<WriteOptions>& options = {});
    Pipeline& apply_color_matrix(const ColorMatrix& matrix, const StepOptions<WriteOptions>& options = {});
    Pipeline& apply_color_matrix(Value<ColorMatrix> matrix, const StepOptions<WriteOptions>& options = {});
    /// In both, the current image is the top one.
    Pipeline& composite(Input bottom, Input alpha, const StepOptions<WriteOptions>& options = {});
    Pipeline& composite_over(Input bottom, const StepOptions<WriteOptions>& options = {});
    Pipeline& premultiply(const StepOptions<WriteOptions>& options = {});
    Pipeline& unpremultiply(const StepOptions<WriteOptions>& options = {});

    Pipeline& invert(const StepOptions<WriteOptions>& options = {});
    Pipeline& scale_channels(const StepScalar& weights, const StepOptions<WriteOptions>& options = {});
    Pipeline& blend(Input b, const Expr& weight_a, const Expr& weight_b,
                    const StepOptions<WriteOptions>& options = {});
    Pipeline& convert(Type type, const StepOptions<WriteOptions>& options = {});
    Pipeline& convert(Type type, const StepScalar& multiplier, const StepScalar& offset,
                      const StepOptions<WriteOptions>& options = {});
    Pipeline& threshold(const Expr& level, const Expr& value, ThresholdMode mode,
                        const StepOptions<WriteOptions>& options = {});
    /// Short for `threshold(otsu_level(), value, mode)`.
    Pipeline& otsu_threshold(const Expr& value = 255, ThresholdMode mode = ThresholdMode::binary);
    Pipeline& in_range(const StepScalar& lower, const StepScalar& upper);
    Pipeline& look_up(const std::vector<std::uint8_t>& table, const StepOptions<WriteOptions>& options = {});
    Pipeline& look_up(const ChannelTables& tables, const StepOptions<WriteOptions>& options = {});
    Pipeline& look_up(const Palette& palette, const StepOptions<WriteOptions>& options = {});
    /// For a u16 image. `table` is an image as in TableImage.
    Pipeline& look_up(Input table, const StepOptions<WriteOptions>& options = {});

    /// Replaces the current image with `src`. Followed by where(), it replaces only the masked pixels.
    Pipeline& copy(Input src, const StepOptions<WriteOptions>& options = {});
    Pipeline& fill(const StepScalar& value, const StepOptions<WriteOptions>& options = {});
    Pipeline& map_channels(const ChannelMap& map, const StepOptions<WriteOptions>& options = {});
    /// Gives an image for each channel. They are the outputs, unless keep_planes() and from() follow.
    Pipeline& split();
    /// Takes the current image as channel 0, and `other_planes` as the channels after it.
    Pipeline& merge(const std::vector<Input>& other_planes);

    Pipeline& add(Input b, const StepOptions<ArithmeticOptions>& options = {});
    Pipeline& add(const StepScalar& constant, const StepOptions<ArithmeticOptions>& options = {});
    Pipeline& subtract(Input b, const StepOptions<ArithmeticOptions>& options = {});
    Pipeline& subtract(const StepScalar& constant, const StepOptions<ArithmeticOptions>& options = {});
    /// `a` minus the current image.
    Pipeline& subtract_from(Input a, const StepOptions<ArithmeticOptions>& options = {});
    Pipeline& subtract_from(const StepScalar& constant, const StepOptions<ArithmeticOptions>& options = {});
    Pipeline& multiply(Input b, const StepOptions<ArithmeticOptions>& options = {});
    Pipeline& multiply(const StepScalar& constant, const StepOptions<ArithmeticOptions>& options = {});
    Pipeline& multiply_scaled(Input b, const StepOptions<WriteOptions>& options = {});
    Pipeline& multiply_scaled(const StepScalar& constant, const StepOptions<WriteOptions>& options = {});
    Pipeline& divide(Input b, const StepOptions<DivisionOptions>& options = {});
    Pipeline& divide(const StepScalar& constant, const StepOptions<DivisionOptions>& options = {});
    Pipeline& absdiff(Input b, const StepOptions<ArithmeticOptions>& options = {});
    Pipeline& absdiff(const StepScalar& constant, const StepOptions<ArithmeticOptions>& options = {});
    Pipeline& minimum(Input b, const StepOptions<ArithmeticOptions>& options = {});
    Pipeline& minimum(const StepScalar& constant, const StepOptions<ArithmeticOptions>& options = {});
    Pipeline& maximum(Input b, const StepOptions<ArithmeticOptions>& options = {});
    Pipeline& maximum(const StepScalar& constant, const StepOptions<ArithmeticOptions>& options = {});
    Pipeline& abs(const StepOptions<ArithmeticOptions>& options = {});
    Pipeline& square(const StepOptions<ArithmeticOptions>& options = {});
    Pipeline& sqrt(const StepOptions<ArithmeticOptions>& options = {});
    Pipeline& log(const StepOptions<ArithmeticOptions>& options = {});
    Pipeline& exp(const StepOptions<ArithmeticOptions>& options = {});

    /// The accumulating steps make the new sum the current image. Where a mask is 0, that is the old sum. To
    /// update a sum in place, give its image as the output too: `run({frame, sum}, sum)`.
    Pipeline& accumulate(Input sum, const StepOptions<WriteOptions>& options = {});
    Pipeline& accumulate_weighted(Input sum, const Expr& weight,
                                  const StepOptions<WriteOptions>& options = {});
    Pipeline& accumulate_square(Input sum, const StepOptions<WriteOptions>& options = {});
    Pipeline& accumulate_product(Input b, Input sum, const StepOptions<WriteOptions>& options = {});

    Pipeline& bitwise_and(Input b, const StepOptions<WriteOptions>& options = {});
    Pipeline& bitwise_and(const StepScalar& constant, const StepOptions<WriteOptions>& options = {});
    Pipeline& bitwise_or(Input b, const StepOptions<WriteOptions>& options = {});
    Pipeline& bitwise_or(const StepScalar& constant, const StepOptions<WriteOptions>& options = {});
    Pipeline& bitwise_xor(Input b, const StepOptions<WriteOptions>& options = {});
    Pipeline& bitwise_xor(const StepScalar& constant, const StepOptions<WriteOptions>& options = {});
    Pipeline& bitwise_not(const StepOptions<WriteOptions>& options = {});
    Pipeline& compare(Input b, Comparison comparison, const StepOptions<WriteOptions>& options = {});
    Pipeline& compare(const StepScalar& constant, Comparison comparison,
                      const StepOptions<WriteOptions>& options = {});

    /// A signed derivative is s16 where that holds every result, as for u8 up to Aperture::five, and
    /// otherwise f32. That goes for sobel(), laplacian(), and filters whose weights add up to about 0, or
    /// less. into() chooses another type, and with Alpha::copy or Alpha::leave it is the current image's.
    Pipeline& sobel(Axis axis, const StepOptions<DerivativeOptions>& options = {});
    /// Gives two images, dx and dy, as split() does.
    Pipeline& sobel(const StepOptions<DerivativeOptions>& options = {});
    Pipeline& sobel_magnitude(Norm norm, const StepOptions<DerivativeOptions>& options = {});
    Pipeline& sobel_direction(const StepOptions<DerivativeOptions>& options = {});
    Pipeline& laplacian(Neighbors neighbors, const StepOptions<LaplacianOptions>& options = {});
    Pipeline& gaussian_blur(Window window, const StepOptions<GaussianOptions>& options = {});
    Pipeline& gaussian_blur(GaussianWidth sigma, const StepOptions<FilterOptions>& options = {});
    /// With a sigma that is a Value, in a window that is fixed. It is a template only so that `{}` still
    /// means the options.
    template <class Number, std::enable_if_t<std::is_base_of_v<Expr, Number>, int> = 0>
    Pipeline& gaussian_blur(Window window, const Number& sigma,
                            const StepOptions<FilterOptions>& options = {}) {
        return gaussian_blur(window, sigma, sigma, options);
    }
    Pipeline& gaussian_blur(Window window, const Expr& sigma_x, const Expr& sigma_y,
                            const StepOptions<FilterOptions>& options = {});
    Pipeline& box_blur(Window window, const StepOptions<FilterOptions>& options = {});
    Pipeline& separable_filter(const std::vector<float>& horizontal, const std::vector<float>& vertical,
                               const StepOptions<WindowOptions>& options = {});
    Pipeline& filter(Window window, const std::vector<float>& weights,
                     const StepOptions<WindowOptions>& options = {});
    Pipeline& erode(const StructuringElement& element, const StepOptions<FilterOptions>& options = {});
    Pipeline& dilate(const StructuringElement& element, const StepOptions<FilterOptions>& options = {});
    /// The five compound operations add the steps that they are made of, which explain() lists. where() takes
    /// them as one.
    Pipeline& open(const StructuringElement& element, const StepOptions<FilterOptions>& options = {});
    Pipeline& close(const StructuringElement& element, const StepOptions<FilterOptions>& options = {});
    Pipeline& top_hat(const StructuringElement& element, const StepOptions<FilterOptions>& options = {});
    Pipeline& black_hat(const StructuringElement& element, const StepOptions<FilterOptions>& options = {});
    Pipeline& morphological_gradient(const StructuringElement& element,
                                     const StepOptions<FilterOptions>& options = {});
    Pipeline& median(int side, const StepOptions<WindowOptions>& options = {});
    Pipeline& bilateral(const BilateralWeights& weights, const StepOptions<WindowOptions>& options = {});
    Pipeline& bilateral(Input guide, const BilateralWeights& weights,
                        const StepOptions<WindowOptions>& options = {});
    Pipeline& bilateral(int diameter, const Expr& sigma_color, const Expr& sigma_space,
                        const StepOptions<WindowOptions>& options = {});
    Pipeline& bilateral(Input guide, int diameter, const Expr& sigma_color, const Expr& sigma_space,
                        const StepOptions<WindowOptions>& options = {});
    Pipeline& adaptive_threshold(Window window, const Expr& offset, LocalMean mean, const Expr& value,
                                 ThresholdMode mode, const StepOptions<AdaptiveOptions>& options = {});
    Pipeline& adaptive_threshold(const AdaptiveLevel& level, const Expr& value, ThresholdMode mode,
                                 const StepOptions<AdaptiveOptions>& options = {});

    /// The steps from canny() to column_means() need their whole image, so they end a fused kernel, and a run
    /// on host images holds that image on the GPU. They take no where().
    Pipeline& canny(CannyThresholds thresholds, const StepOptions<CannyOptions>& options = {});
    Pipeline& canny(const Expr& low, const Expr& high, const StepOptions<CannyOptions>& options = {});
    /// The forms with `dy` take the current image as dx.
    Pipeline& canny(Input dy, const Expr& low, const Expr& high,
                    const StepOptions<DerivativeCannyOptions>& options = {});
    Pipeline& canny(Input dy, CannyThresholds thresholds,
                    const StepOptions<DerivativeCannyOptions>& options = {});
    Pipeline& label_components(const StepOptions<ComponentOptions>& options = {});
    Pipeline& keep_components(AreaRange areas, const StepOptions<ComponentOptions>& options = {});
    /// With a least area above the greatest, nothing is kept.
    Pipeline& keep_components(const Expr& least_area, const Expr& greatest_area,
                              const StepOptions<ComponentOptions>& options = {});
    Pipeline& fill_holes(const StepOptions<ComponentOptions>& options = {});
    Pipeline& equalize();
    Pipeline& clahe(const LocalContrast& contrast);
    Pipeline& clahe(const Expr& clip_limit, Size tiles);
    /// Sums of integers are s32, and the others f32, unless into() says otherwise. A run throws if a sum
    /// might not fit in s32.
    Pipeline& row_sums();
    Pipeline& row_means();
    Pipeline& column_sums();
    Pipeline& column_means();

    Pipeline& resize(Size size, Interpolation interpolation, const StepOptions<ResizeOptions>& options = {});
    /// To the size that `like` has in each run.
    Pipeline& resize(Input like, Interpolation interpolation, const StepOptions<ResizeOptions>& options = {});
    /// The part of the current image that a roi() would give.
    Pipeline& crop(Rect region);
    /// The same for a region that changes. The host must know its size, as that is the result's. So of a
    /// Variable on the GPU, the size is the one that was last set(), and only x and y are read when the
    /// kernel runs. If they would take the region over an edge, it is moved inside.
    Pipeline& crop(Value<Rect> region);
    Pipeline& pad(const Padding& padding, const BorderOptions& options = {});
    Pipeline& flip(Flip sides);
    Pipeline& flip(Value<Flip> sides);
    Pipeline& rotate(Turn turn);
    Pipeline& transpose();
    /// Without a size, the result has the current image's.
    Pipeline& warp_affine(const AffineMatrix& matrix, const WarpOptions& options = {});
    Pipeline& warp_affine(const AffineMatrix& matrix, Size size, const WarpOptions& options = {});
    Pipeline& warp_perspective(const Homography& matrix, const WarpOptions& options = {});
    Pipeline& warp_perspective(const Homography& matrix, Size size, const WarpOptions& options = {});
    Pipeline& warp_affine(Value<AffineMatrix> matrix, const WarpOptions& options = {});
    Pipeline& warp_affine(Value<AffineMatrix> matrix, Size size, const WarpOptions& options = {});
    Pipeline& warp_perspective(Value<Homography> matrix, const WarpOptions& options = {});
    Pipeline& warp_perspective(Value<Homography> matrix, Size size, const WarpOptions& options = {});
    /// The result has the map's size.
    Pipeline& remap(Input map_x, Input map_y, const RemapOptions& options = {});
    Pipeline& remap(Input map, const RemapOptions& options = {});
    Pipeline& demosaic(BayerPattern pattern, ChannelOrder order, Demosaicing method = Demosaicing::bilinear);
    /// Takes the current image as the luma plane, and gives u8c3, or with into(), u8c4.
    Pipeline& from_nv12(Input chroma, ChannelOrder order, YuvEncoding encoding);
    /// Gives two images, luma and chroma, as split() does.
    Pipeline& to_nv12(ChannelOrder order, YuvEncoding encoding);
    /// Takes the current image as the layout's first plane, and `chroma` as its others. It gives u8c3, or
    /// from p010 u16c3; into() chooses another format.
    Pipeline& from_yuv(YuvLayout layout, const std::vector<Input>& chroma, ChannelOrder order,
                       YuvEncoding encoding);
    /// Gives an image for each plane, as split() does.
    Pipeline& to_yuv(YuvLayout layout, ChannelOrder order, YuvEncoding encoding);
    /// Makes the current image, whose channels are in `order`, one item of a tensor. No step can follow. The
    /// output is a tensor_item(), and item_placement() says where the image lies in it.
    Pipeline& to_tensor(ChannelOrder order, const TensorShape& shape,
                        const StepOptions<TensorOptions>& options = {});
    /// @}

    /// A step of your own, with a formula for each of the result's 1 to 4 channels. See Expr.
    ///
    ///     p.compute(Type::u8, {(raw[0] - dark[0]) * gain[0]});
    ///
    /// The formulas may read any Values, and any inputs and kept images of one size, in any formats. Past an
    /// edge they see the options' border. Each result is rounded half to even and saturated once, into
    /// `type`, and there a NaN becomes 0 unless that is a float. With Alpha::copy or Alpha::leave, alpha is
    /// the current image's.
    /// @throws Error for a channel that an image lacks, a neighbour past max_formula_reach, or formulas with
    /// more than max_formula_terms, max_formula_constants or max_formula_images.
    Pipeline& compute(Type type, const std::vector<Expr>& channels,
                      const StepOptions<WindowOptions>& options = {});

private:
    friend class FrameQueue;
    struct State;

    detail::RecordName add_record_input(detail::RecordType type, const std::string& name);
    std::vector<detail::RecordName> append_measurement(detail::Step step);
    Pipeline& append(detail::Step step);
    // For an operation of several steps. The first of them is followed by input_of_last_step(), and the last
    // by passing_on() that image, which a where() then takes for the operation's input.
    Input input_of_last_step();
    Pipeline& passing_on(Input image);

    std::optional<Size> fixed_size_of_current_image() const;
    Pipeline& append_resize(detail::Step resizing, Interpolation interpolation, const ResizeOptions& options);
    Pipeline& combine_extremes(const detail::CompoundMorphology& operation);

    // Throws what run_on_gpu() would for these arguments.
    void check(const char* caller, const InputImages& inputs, const OutputImages& outputs,
               const Strips& strips) const;

    // Does all that a first run would wait for, and leaves the fused kernels compiling.
    void start_preparing(const char* caller) const;

    State* state_;
};

}  // namespace cuimg
