#include <cuimg/cuimg.hpp>
#include <opencv2/imgcodecs.hpp>

#include <fstream>
#include <sstream>

#include "tests/examples/program.hpp"
#include "tests/support/backend.hpp"

namespace cuimg::test {
namespace {

using CommandLine = ProgramTest;

TEST_F(CommandLine, DescribesItself) {
    EXPECT_TRUE(has(run("cuimg", {"--help"}).out, "threshold:T"));
    EXPECT_EQ(run("cuimg", {"--version"}).out, std::string("cuimg ") + version() + "\n");
    EXPECT_TRUE(has(run("cuimg", {"--info"}).out, gpu_count() > 0 ? list_gpus().front().name : "no GPU"));
}

TEST_F(CommandLine, SetsEachStepApartFromItsDescription) {
    const std::string help = run("cuimg", {"--help"}).out;
    std::istringstream lines(help.substr(help.find("\nSteps") + 1));
    int steps = 0;
    for (std::string line; std::getline(lines, line);) {
        if (line.rfind("  ", 0) != 0 || line[2] == ' ') continue;
        ++steps;
        const std::size_t end = line.find(' ', 2);
        EXPECT_TRUE(end == std::string::npos || line[end + 1] == ' ') << line;
    }
    EXPECT_GT(steps, 50);
}

TEST_F(CommandLine, TakesNamesAsTheyAreTyped) {
    const cv::Mat image = noise(CV_8UC1);
    std::filesystem::create_directory("[a,b]");
    cv::imwrite("[a,b]/a.png", image);
    cv::imwrite("-a.png", image);
    EXPECT_EQ(run("cuimg", {"[a,b]", "[c]", "add:-1", "--device", "cpu", "add:1"}).status, 0);
    EXPECT_EQ(run("cuimg", {"--", "-a.png", "-b.png", "add:0"}).status, 0);
    EXPECT_TRUE(equal(cv::imread("[c]/a.png", cv::IMREAD_UNCHANGED), image));
    EXPECT_TRUE(equal(cv::imread("-b.png", cv::IMREAD_UNCHANGED), image));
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
    EXPECT_TRUE(refuses({"--device", "tpu"}, "--device: tpu not in {auto,cpu,gpu}"));
    EXPECT_TRUE(refuses({"--device"}, "--device: 1 required"));
    EXPECT_TRUE(refuses({"--fast"}, "not expected: --fast"));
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
    EXPECT_TRUE(refuses({"new/out", "new/out/.", "invert"}, "the original would be lost"));
    EXPECT_TRUE(refuses({"new/out", "out.png", "invert"}, "it must be a folder"));
    std::filesystem::create_directory("empty");
    EXPECT_TRUE(refuses({"empty", "results", "invert"}, "there is no JPEG"));
}

TEST_F(CommandLine, ConvertsOrNamesEverythingInAFolder) {
    std::filesystem::create_directories("in/more");
    const cv::Mat gray = noise(CV_16UC1);
    cv::imwrite("in/a.pgm", gray);
    cv::imwrite("b.jpg", cv::Mat::zeros(8, 8, CV_8UC1));
    std::filesystem::rename("b.jpg", "in/b.jfif");
    save("in/c.gif", "GIF89a");

    const Outcome outcome = run("cuimg", {"in", "out", "invert"});
    EXPECT_EQ(outcome.status, 0);
    EXPECT_TRUE(equal(cv::imread("out/a.pgm.png", cv::IMREAD_UNCHANGED), ~gray));
    EXPECT_TRUE(equal(cv::imread("out/b.jfif", cv::IMREAD_UNCHANGED), cv::Mat(8, 8, CV_8UC1, 255)));
    EXPECT_TRUE(has(outcome.err, "skipped 'in/c.gif': its extension")) << outcome.err;
    EXPECT_TRUE(has(outcome.err, "skipped 'in/more': it is a folder")) << outcome.err;
    EXPECT_TRUE(has(run("motion", {"moved", "in"}).err, "skipped 'in/c.gif'"));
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
