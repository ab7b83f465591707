#include <cuimg/cuimg.hpp>
#include <opencv2/imgcodecs.hpp>

#include <fstream>

#include "tests/examples/program.hpp"
#include "tests/support/backend.hpp"

namespace cuimg::test {
namespace {

using CommandLine = ProgramTest;

bool has(const std::string& text, const std::string& part) {
    return text.find(part) != std::string::npos;
}

TEST_F(CommandLine, DescribesItself) {
    EXPECT_TRUE(has(run("cuimg", {"--help"}).out, "threshold:T"));
    EXPECT_EQ(run("cuimg", {"--version"}).out, std::string("cuimg ") + version() + "\n");
    EXPECT_TRUE(has(run("cuimg", {"--info"}).out, gpu_count() > 0 ? list_gpus().front().name : "no GPU"));
}

TEST_F(CommandLine, SaysWhichDeviceRan) {
    cv::imwrite("in.png", noise(CV_8UC3));
    EXPECT_TRUE(has(run("cuimg", {"--device", "cpu", "in.png", "out.png", "gray"}).out, "ms on the CPU"));
    EXPECT_TRUE(has(run("cuimg", {"in.png", "out.png", "gray"}).out,
                    gpu_count() > 0 ? "ms on the GPU" : "ms on the CPU"));
    if (gpu_count() == 0) {
        EXPECT_TRUE(refuses({"in.png", "out.png", "gray", "--device=gpu"}, "no usable GPU"));
    }
}

TEST_F(CommandLine, RefusesWhatItDoesNotUnderstand) {
    EXPECT_TRUE(refuses({}, "expected INPUT OUTPUT STEP"));
    EXPECT_TRUE(refuses({"--device", "tpu"}, "accepted: auto, gpu, cpu"));
    EXPECT_TRUE(refuses({"--device"}, "--device needs a value"));
    EXPECT_TRUE(refuses({"--fast"}, "unknown option '--fast'"));
}

TEST_F(CommandLine, ExplainsItsKernels) {
    cv::imwrite("in.png", noise(CV_8UC3));
    const std::string said =
        run("cuimg", {"--explain", "in.png", "out.png", "gray", "sobel", "threshold:100"}).out;
    EXPECT_TRUE(has(said, gpu_count() > 0 ? "1. to_gray + sobel_magnitude + threshold -> u8c1 (fused"
                                          : "2. sobel_magnitude -> u8c1"))
        << said;
    EXPECT_TRUE(has(said, "out.png: "));
}

TEST_F(CommandLine, ConvertsAFolderPastABadFileAndFailsAtTheEnd) {
    std::filesystem::create_directories("my photos/more.png");
    const cv::Mat first = noise(CV_8UC3);
    const cv::Mat alike = ~first;
    const cv::Mat deep = noise(CV_16UC1);
    cv::imwrite("my photos/a.png", first);
    cv::imwrite("my photos/c é.PNG", alike);
    cv::imwrite("my photos/d.tif", deep);
    for (const char* name : {"b.jpg", "notes.txt", "._a.png"})
        std::ofstream(std::string("my photos/") + name) << "no image";

    const Outcome outcome = run("cuimg", {"my photos", "new/out", "invert"});
    EXPECT_EQ(outcome.status, 1);
    EXPECT_TRUE(has(outcome.out, "[4/4] new/out/d.tif: "));
    EXPECT_TRUE(has(outcome.err, "[2/4] b.jpg: cannot read"));
    EXPECT_TRUE(has(outcome.err, "cuimg: 1 of 4 files failed"));
    EXPECT_TRUE(equal(cv::imread("new/out/a.png"), alike));
    EXPECT_TRUE(equal(cv::imread("new/out/c é.PNG"), first));
    EXPECT_TRUE(equal(cv::imread("new/out/d.tif", cv::IMREAD_UNCHANGED), ~deep));
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator("new/out"), {}), 3);

    EXPECT_EQ(run("cuimg", {"new/out", "again", "invert"}).status, 0);
    EXPECT_TRUE(refuses({"my photos", "my photos/.", "invert"}, "the originals would be lost"));
    EXPECT_TRUE(refuses({"my photos", "out.png", "invert"}, "it must be a folder"));
    EXPECT_TRUE(refuses({"new", "empty", "invert"}, "there is no JPEG"));
}

using Examples = ProgramTest;

TEST_F(Examples, OverlapPrintsItsTableOrSaysThatItNeedsAGpu) {
    const Outcome outcome = run("overlap", {});
    EXPECT_EQ(outcome.status, gpu_count() > 0 ? 0 : 1);
    EXPECT_TRUE(gpu_count() > 0 ? has(outcome.out, "the defaults") : has(outcome.err, "no usable GPU"));
}

TEST_F(Examples, TheDemoDrawsItsSceneOrAGivenImage) {
    ASSERT_EQ(run("demo", {"scene.png"}).status, 0);
    cv::Scalar mean;
    cv::Scalar deviation;
    cv::meanStdDev(cv::imread("scene.png"), mean, deviation);
    EXPECT_GT(deviation[0], 50);

    cv::imwrite("gray.png", cv::Mat(3, 4, CV_16UC1, cv::Scalar(100 * 257)));
    ASSERT_EQ(run("demo", {"given.png", "gray.png"}).status, 0);
    EXPECT_EQ(cv::imread("given.png").at<cv::Vec3b>(100, 100), cv::Vec3b(100, 100, 100));
}

TEST_F(Examples, TheDetectorsBatchMapsBack) {
    cv::imwrite("tall.png", cv::Mat(320, 160, CV_8UC1, cv::Scalar(0)));
    const std::string said = run("detector_batch", {"tall.png"}).out;
    EXPECT_TRUE(has(said,
                    "item 0: 1920x1080, scale 0.333, padding 0, 140; mean red 2.25; a detection at (300, "
                    "260) is at (900, 360)"))
        << said;
    EXPECT_TRUE(has(said,
                    "item 2: 160x320, scale 2.000, padding 160, 0; mean red -2.12; a detection at (300, 260) "
                    "is at (70, 130)"))
        << said;
}

TEST_F(Examples, MotionFindsAndDrawsTheBox) {
    const std::string said = run("motion", {"generated"}).out;
    EXPECT_TRUE(has(said, "1.png: 0 pixels moved\n")) << said;
    EXPECT_TRUE(has(said, "4.png: 4200 pixels moved, within 60x70 at (200, 180)")) << said;
    EXPECT_EQ(cv::imread("generated/4.png").at<cv::Vec3b>(180, 230), cv::Vec3b(0, 0, 255));

    // 9 comes before 10.
    std::filesystem::create_directory("frames");
    cv::Mat frame(50, 80, CV_8UC1, cv::Scalar(0));
    cv::imwrite("frames/9.png", frame);
    frame({20, 10, 30, 20}) = 60;
    cv::imwrite("frames/10.png", frame);
    EXPECT_TRUE(has(run("motion", {"found", "frames"}).out,
                    "9.png: 0 pixels moved\n10.png: 600 pixels moved, within 30x20 at (20, 10)"));
    EXPECT_TRUE(has(run("motion", {"found", "missing"}).err, "there is no folder 'missing'"));
}

TEST_F(Examples, CpuVsGpuPrintsItsTable) {
    const Outcome outcome = run("cpu_vs_gpu", {});
    EXPECT_EQ(outcome.status, 0);
    EXPECT_TRUE(has(outcome.out, "3840 x 2160  colour Sobel"));
}

TEST_F(Examples, TheFormulasEqualTheBuiltInSteps) {
    const Outcome outcome = run("formulas", {});
    EXPECT_EQ(outcome.status, 0) << outcome.out << outcome.err;
    EXPECT_TRUE(has(outcome.out, "Sobel: 0 pixels differ"));
}

TEST_F(Examples, AKernelOfOnesOwnMirrorsTheBox) {
    require_gpu();
    if (IsSkipped()) return;
    EXPECT_TRUE(has(run("own_kernel", {}).out, "is now at x = 530."));
}

TEST_F(Examples, TheNppProgramAdds) {
    require_gpu();
    if (IsSkipped()) return;
    const Outcome outcome = run("npp_style", {});
    EXPECT_EQ(outcome.status, 0);
    EXPECT_TRUE(has(outcome.out, "a + 20                      10    15    35    60   110   138"));
    EXPECT_TRUE(has(outcome.out, "a + b in a region            0     0   150   200   255     0"));
    EXPECT_TRUE(has(outcome.out, "   50 63.75     0     0     0     1  1.25   1.5"));
}

TEST_F(Examples, TheReadmeShowsTheQuickStart) {
    EXPECT_TRUE(has(contents(CUIMG_SOURCE_DIR "/README.md"),
                    "```cpp\n" + contents(CUIMG_SOURCE_DIR "/examples/quick_start.cpp") + "```"));
}

}  // namespace
}  // namespace cuimg::test
