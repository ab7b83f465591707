// From sm_90 on, a kernel of the library starts while the one before it drains. The stream's order must hold
// all the same, against the user's kernels, copies, events and graphs.
#include <cuda_runtime_api.h>

#include <cstring>
#include <functional>

#include "tests/contract/user_kernels.hpp"
#include "tests/support/backend.hpp"
#include "tests/support/samples.hpp"

namespace cuimg::test {
namespace {

constexpr Size frame_size{1024, 512};

// One for each engine's kernel, and each of its ways to load. It runs on the CPU too.
struct EngineCall {
    const char* name;
    std::function<void(ConstImageView src, ImageView dst, StreamRef stream)> run;
};

std::ostream& operator<<(std::ostream& stream, const EngineCall& call) {
    return stream << call.name;
}

// The same bytes, as a quarter as many pixels of a format that has four each.
template <class View>
View as_four_bytes(View image, Format format) {
    return {image.data(), {image.width() / 4, image.height()}, image.pitch(), format, image.memory()};
}

std::vector<EngineCall> engine_calls() {
    using In = ConstImageView;
    constexpr Rect skewed{1, 0, frame_size.width - 1, frame_size.height};
    const auto running = [](const Pipeline& pipeline) {
        return [=](In src, ImageView dst, StreamRef stream) { pipeline.run(src, dst, stream); };
    };
    return {
        {"pointwise", [](In src, ImageView dst, StreamRef s) { invert(src, dst, s); }},
        {"masked", [](In src, ImageView dst, StreamRef s) { fill(dst, 9, Mask{src}, s); }},
        {"tile", [](In src, ImageView dst, StreamRef s) { erode(src, dst, 3, s); }},
        {"skewed_tile",
         [=](In src, ImageView dst, StreamRef s) { erode(src.roi(skewed), dst.roi(skewed), 3, s); }},
        {"general_filter", [](In src, ImageView dst,
                              StreamRef s) { separable_filter(src, dst, {1}, std::vector(9, 0.125F), s); }},
        {"band", [](In src, ImageView dst, StreamRef s) { box_blur(src, dst, 9, s); }},
        {"rectangle", [](In src, ImageView dst, StreamRef s) { erode(src, dst, 9, s); }},
        {"line",
         [](In src, ImageView dst, StreamRef s) {
             erode(as_four_bytes(src, {Type::u16, 2}), as_four_bytes(dst, {Type::u16, 2}), 9, s);
         }},
        {"shape",
         [](In src, ImageView dst, StreamRef s) { erode(src, dst, StructuringElement::cross(9), s); }},
        {"median", [](In src, ImageView dst, StreamRef s) { median(src, dst, 5, s); }},
        {"bilateral",
         [](In src, ImageView dst, StreamRef s) {
             bilateral(src, dst, {3, 10, 1}, s);
         }},
        {"orientation", [](In src, ImageView dst, StreamRef s) { flip(src, dst, Flip::left_right, s); }},
        {"mapping",
         [=](In src, ImageView dst, StreamRef s) {
             pad(src.roi(skewed), dst, {1, 0, 0, 0}, Border::replicate, s);
         }},
        {"two_pass", [=](In src, ImageView dst,
                         StreamRef s) { resize(src.roi(skewed), dst, Interpolation::pillow_bilinear, s); }},
        {"sampling", [=](In src, ImageView dst,
                         StreamRef s) { resize(src.roi(skewed), dst, Interpolation::bilinear, s); }},
        {"wide_area",
         [](In src, ImageView dst, StreamRef s) {
             resize(src, dst.roi({0, 0, 2, 2}), Interpolation::area, s);
         }},
        {"nv12",
         [](In src, ImageView dst, StreamRef s) {
             const ImageView color = as_four_bytes(dst, u8c4);
             const In chroma(src.data(), chroma_size(color.size()), src.pitch(), {Type::u8, 2}, src.memory());
             from_nv12({src.roi({0, 0, color.width(), color.height()}), chroma}, color, ChannelOrder::rgb,
                       {YuvMatrix::bt601, YuvRange::full}, s);
         }},
        {"fused_pointwise", running(Pipeline(u8c1).invert().add(3))},
        {"fused_tile", running(Pipeline(u8c1).invert().erode(3).dilate(3))},
    };
}

Image filled(int value, Memory memory = Memory::device) {
    Image image(frame_size, u8c1, memory);
    fill(image, value);
    StreamRef().synchronize();
    return image;
}

class DependentLaunch : public testing::TestWithParam<EngineCall> {
protected:
    static constexpr int written = 77;

    // The first run of a kernel loads it, and that waits for the GPU, which would hide a missing wait.
    void SetUp() override {
        require_gpu();
        if (IsSkipped() || HasFailure()) return;
        src_ = filled(0);
        dst_ = filled(0);
        seen_ = filled(0);
        run(src_, seen_, {});
        const Stream stream;
        copy_late(src_, seen_, Signal::at_exit, stream);
        ASSERT_EQ(cudaDeviceSynchronize(), cudaSuccess);
    }

    static void run(ConstImageView src, ImageView dst, StreamRef stream) { GetParam().run(src, dst, stream); }

    // Whether `image` is the operation's result on a source of this value.
    static bool is_result_of(int value, const Image& image, const Stream& stream) {
        Image expected = filled(0, Memory::host);
        run(filled(value, Memory::host), expected, {});
        return equal(download(image, stream), expected);
    }

    static bool equal(const Image& a, const Image& b) {
        return std::memcmp(a.data(), b.data(), a.pitch() * a.height()) == 0;
    }

    Image src_;
    Image dst_;
    Image seen_;
};
INSTANTIATE_TEST_SUITE_P(OnTheGpu, DependentLaunch, testing::ValuesIn(engine_calls()),
                         testing::PrintToStringParamName());

TEST_P(DependentLaunch, ReadsWhatTheUsersKernelWrote) {
    const Stream stream;
    for (const Signal signal : {Signal::at_exit, Signal::at_start}) {
        const int value = written + static_cast<int>(signal);
        fill_late(src_, value, signal, stream);
        run(src_, dst_, stream);
        EXPECT_TRUE(is_result_of(value, dst_, stream));
    }
}

TEST_P(DependentLaunch, DoesNotOverwriteWhatTheUsersKernelStillReads) {
    const Stream stream;
    fill(src_, written, stream);
    copy_late(dst_, seen_, Signal::at_start, stream);
    run(src_, dst_, stream);
    EXPECT_TRUE(equal(download(seen_, stream), filled(0, Memory::host)));
}

// The kernel in between has nothing to do with the source, and signals at once.
TEST_P(DependentLaunch, WaitsForAKernelFurtherBack) {
    const Stream stream;
    Image unrelated = filled(0);
    fill_late(src_, written, Signal::at_start, stream);
    run(seen_, unrelated, stream);
    run(src_, dst_, stream);
    EXPECT_TRUE(is_result_of(written, dst_, stream));
}

TEST_P(DependentLaunch, HasFinishedBeforeTheUsersNextKernel) {
    const Stream stream;
    fill_late(src_, written, Signal::at_start, stream);
    run(src_, dst_, stream);
    copy_backwards(dst_, seen_, stream);
    EXPECT_TRUE(is_result_of(written, seen_, stream));
}

TEST_P(DependentLaunch, KeepsItsPlaceBetweenCopies) {
    const Stream stream;
    const Image pinned = filled(written, Memory::pinned);
    const std::size_t bytes = pinned.pitch() * pinned.height();
    fill_late(src_, 1, Signal::at_start, stream);
    ASSERT_EQ(cudaMemcpyAsync(src_.data(), pinned.data(), bytes, cudaMemcpyDefault, stream.handle()),
              cudaSuccess);
    run(src_, dst_, stream);
    ASSERT_EQ(cudaMemcpyAsync(seen_.data(), dst_.data(), bytes, cudaMemcpyDefault, stream.handle()),
              cudaSuccess);
    EXPECT_TRUE(is_result_of(written, seen_, stream));
}

TEST_P(DependentLaunch, KeepsItsPlaceBetweenEvents) {
    const Stream producer;
    const Stream stream;
    const Stream consumer;
    Event produced;
    Event processed;
    fill_late(src_, written, Signal::at_start, producer);
    produced.record(producer);
    invert(seen_, seen_, stream);
    stream.wait(produced);
    run(src_, dst_, stream);
    processed.record(stream);
    consumer.wait(processed);
    copy_backwards(dst_, seen_, consumer);
    EXPECT_TRUE(is_result_of(written, seen_, consumer));
}

TEST_P(DependentLaunch, KeepsItsPlaceInAGraph) {
    const Stream stream;
    Image first_source = filled(0);
    cudaGraph_t graph = nullptr;
    cudaGraphExec_t executable = nullptr;
    ASSERT_EQ(cudaStreamBeginCapture(stream.handle(), cudaStreamCaptureModeGlobal), cudaSuccess);
    copy_late(first_source, src_, Signal::at_start, stream);
    run(src_, dst_, stream);
    copy_backwards(dst_, seen_, stream);
    ASSERT_EQ(cudaStreamEndCapture(stream.handle(), &graph), cudaSuccess);
    ASSERT_EQ(cudaGraphInstantiate(&executable, graph, 0), cudaSuccess);
    for (int value = written; value < written + 3; ++value) {
        fill_late(first_source, value, Signal::at_start, stream);
        EXPECT_EQ(cudaGraphLaunch(executable, stream.handle()), cudaSuccess);
        EXPECT_TRUE(is_result_of(value, seen_, stream));
    }
    cudaGraphExecDestroy(executable);
    cudaGraphDestroy(graph);
}

using DependentLaunchOnTheGpu = GpuTest;

TEST_F(DependentLaunchOnTheGpu, AMeasurementReadsWhatTheUsersKernelWrote) {
    const Stream stream;
    Image image = filled(0);
    Pending<Sum> total(Memory::device);
    for (int value = 1; value <= 3; ++value) {
        fill_late(image, value, Signal::at_start, stream);
        sum(image, total, stream);
        EXPECT_EQ(total.get().values[0], value * frame_size.width * frame_size.height);
    }
}

// Each kernel reads the neighbours of what the one before it wrote, and overwrites what that one read.
TEST_F(DependentLaunchOnTheGpu, ALongRowOfCallsKeepsItsOrder) {
    constexpr int pairs = 100;
    const Stream stream;
    Image image = filled(0);
    Image other = filled(0);
    for (int i = 0; i < pairs; ++i) {
        add(image, 1, other, stream);
        erode(other, image, 3, stream);
    }
    const MinMax found = min_max(download(image, stream));
    EXPECT_EQ(found.min[0], pairs);
    EXPECT_EQ(found.max[0], pairs);
}

}  // namespace
}  // namespace cuimg::test
