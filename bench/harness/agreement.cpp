#include "bench/harness/agreement.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <map>
#include <numeric>
#include <stdexcept>

namespace cuimg::bench {
namespace {

// What an output holds before each call, since some operations read it.
constexpr int initial_sample = 7;

bool are_close(ConstImageView a, ConstImageView b) {
    Image difference(a.size(), a.format(), Memory::host);
    absdiff(a, b, difference);
    const Scalar most = min_max(difference).max;
    const bool is_float = a.format().type == Type::f16 || a.format().type == Type::f32;
    return *std::max_element(most.begin(), most.end()) <= (is_float ? 0.01 : 1);
}

bool are_equal(ConstImageView a, ConstImageView b) {
    return std::memcmp(a.data(), b.data(), a.row_bytes() * a.height()) == 0;
}

Image result_of(const Call& call, const Frame& frame, Rect part) {
    fill(frame.out, initial_sample, frame.stream);
    call(frame);
    return download(frame.out.roi(part), frame.stream);
}

bool agrees_with_cpu(const Case& test, const Frame& frame) {
    if (test.agrees_with_cpu) return test.agrees_with_cpu(frame);
    std::vector<Image> inputs;
    Image output(frame.out.size(), frame.out.format(), Memory::host);
    Frame on_cpu{{}, output, {}};
    for (const ConstImageView& input : frame.in) on_cpu.in.push_back(inputs.emplace_back(download(input)));
    const Rect all{0, 0, output.width(), output.height()};
    const Image expected = result_of(test.cuimg, on_cpu, all);
    const auto agrees = [&](const Call& call) {
        return (test.precision == Precision::exact ? are_equal : are_close)(result_of(call, frame, all),
                                                                            expected);
    };
    return agrees(test.cuimg) && (!test.apart || agrees(test.apart(output.size(), frame.out.memory())));
}

// A few rows from the middle, where a letterbox has no padding.
std::vector<float> middle_samples(const Call& call, const Frame& frame) {
    const int rows = std::min(frame.out.height(), 8);
    const Image middle =
        result_of(call, frame, {0, (frame.out.height() - rows) / 2, frame.out.width(), rows});
    Image floats(middle.size(), {Type::f32, middle.format().channels}, Memory::host);
    convert(middle, floats);
    return {floats.row<float>(0), floats.row<float>(0) + floats.row_bytes() / sizeof(float) * rows};
}

// Noise that is sampled half a pixel further on is unrelated noise. While this lives, the frame's input is
// made of large squares instead.
class BlockyInput {
public:
    explicit BlockyInput(const Frame& frame)
        : input_(const_cast<void*>(frame.in[0].data()), frame.in[0].size(), frame.in[0].pitch(),
                 frame.in[0].format(), Memory::device),
          noise_(upload(input_, frame.stream)),
          stream_(frame.stream) {
        constexpr int side = 64;
        resize(noise_.roi({0, 0, noise_.width() / side, noise_.height() / side}), input_,
               Interpolation::nearest, stream_);
    }
    BlockyInput(const BlockyInput&) = delete;
    BlockyInput& operator=(const BlockyInput&) = delete;
    ~BlockyInput() { copy(noise_, input_, stream_); }

private:
    ImageView input_;
    Image noise_;
    StreamRef stream_;
};

// The mean distance of a[i] from b[i + shift]. None counts for more than `most`, so outliers hide nothing.
double mean_distance(const std::vector<float>& a, const std::vector<float>& b, std::size_t shift,
                     double most) {
    double sum = 0;
    for (std::size_t i = 0; i < a.size(); ++i) {
        const double x = a[i];
        const double y = b[(i + shift) % b.size()];
        if (x != y && !(std::isnan(x) && std::isnan(y))) sum += std::fmin(std::abs(x - y), most);
    }
    return sum / static_cast<double>(a.size());
}

// Gives each of their components the label that its first pixel has in ours.
void renumber(std::vector<float>& theirs, const std::vector<float>& ours) {
    std::map<float, float> labels;
    for (std::size_t i = 0; i < theirs.size(); ++i)
        theirs[i] = labels.emplace(theirs[i], ours[i]).first->second;
}

}  // namespace

void check_against_cpu(const Case& test, const Frame& frame) {
    if (!agrees_with_cpu(test, frame))
        throw std::runtime_error(test.name + ": the GPU's result differs from the CPU's");
}

double peer_difference(const Case& test, const Route& route, const Frame& frame) {
    if (frame.out.empty()) {
        test.cuimg(frame);
        const double ours = test.first_number(frame);
        route.call(frame);
        constexpr double unrelated_share = 0.001;  // Measurements of random images differ by little more.
        return std::fmin(
            std::abs(route.first_number(frame) - ours) / (unrelated_share * (std::abs(ours) + 1)), 1);
    }
    std::optional<BlockyInput> blocky;
    if (test.resamples) blocky.emplace(frame);
    const std::vector<float> ours = middle_samples(route.definition ? route.definition : test.cuimg, frame);
    std::vector<float> theirs = middle_samples(route.call, frame);
    if (test.gives_labels) renumber(theirs, ours);
    if (ours == theirs) return 0;
    // The same channel of pixels that are too far apart to share any input.
    const std::size_t far = std::size_t{101} * frame.out.format().channels;
    const auto magnitude = [](float a, float b) { return std::isfinite(b) ? std::max(a, std::abs(b)) : a; };
    const double most = std::accumulate(ours.begin(), ours.end(), 1.0F, magnitude);
    return std::fmin(mean_distance(ours, theirs, 0, most) / mean_distance(ours, ours, far, most), 1);
}

}  // namespace cuimg::bench
