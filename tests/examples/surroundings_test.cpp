// The cuimg program among read-only files, FIFOs, signals and limits.
#include <sys/resource.h>
#include <sys/stat.h>
#include <opencv2/imgcodecs.hpp>

#include <csignal>
#include <filesystem>
#include <fstream>

#include "tests/examples/program.hpp"

namespace cuimg::test {
namespace {

namespace fs = std::filesystem;

using Surroundings = ProgramTest;

TEST_F(Surroundings, AReadOnlyOutputIsLeftAlone) {
    cv::imwrite("in.png", noise(CV_8UC3));
    std::ofstream("out.png") << "precious";
    fs::permissions("out.png", fs::perms::owner_read);
    EXPECT_TRUE(refuses({"in.png", "out.png", "invert"}, "it is read-only"));
}

TEST_F(Surroundings, AFifoInAFolderIsReportedAndNotOpened) {
    fs::create_directory("in");
    ASSERT_EQ(mkfifo("in/a.png", S_IRWXU), 0);
    cv::imwrite("in/b.png", noise(CV_8UC3));
    const Outcome outcome = run_in_shell("timeout 60 ", "cuimg", {"in", "out", "invert"});
    EXPECT_EQ(outcome.status, 1);
    EXPECT_NE(outcome.err.find("it is not an ordinary file"), std::string::npos) << outcome.err;
    EXPECT_TRUE(fs::exists("out/b.png"));
}

// Passing the limit on a file's size raises a signal in the middle of the write, as Ctrl-C might.
TEST_F(Surroundings, ASignalLeavesNoPartOfAFile) {
    cv::imwrite("in.png", noise(CV_8UC3));
    fs::create_directory("out");
    EXPECT_EQ(
        run_in_shell("ulimit -c 0; ulimit -f 1; ", "cuimg", {"--device=cpu", "in.png", "out/a.bmp", "invert"})
            .status,
        128 + SIGXFSZ);
    EXPECT_TRUE(fs::is_empty("out"));
}

// With no room in any file, a codec's warning must still arrive.
TEST_F(Surroundings, ACutJpegIsRefusedOnAFullDisk) {
    cv::imwrite("cut.jpg", noise(CV_8UC3));
    fs::resize_file("cut.jpg", fs::file_size("cut.jpg") / 2);
    const Outcome outcome = run_in_shell(R"(sh -c '(trap "" XFSZ; ulimit -f 0; "$0" "$@") 2>&1 | cat' )",
                                         "cuimg", {"--device=cpu", "cut.jpg", "out.png", "invert"});
    EXPECT_NE(outcome.out.find("it is cut short"), std::string::npos) << outcome.out;
}

TEST_F(Surroundings, MemoryDoesNotGrowWithTheNumberOfRegions) {
    const cv::Mat image = cv::Mat::zeros(1000, 1000, CV_16UC4);
    cv::imwrite("in.png", image);
    const auto peak_bytes = [](int regions) {
        std::vector<std::string> arguments{"--device=cpu", "in.png", "out.tif"};
        for (int i = 0; i < regions; ++i)
            arguments.insert(arguments.end(), {"region:" + std::to_string(i) + ",0,9,9", "invert"});
        // ASan holds freed memory back unless it is told not to.
        EXPECT_EQ(run_in_shell("OMP_NUM_THREADS=1 ASAN_OPTIONS=$ASAN_OPTIONS:quarantine_size_mb=0 ", "cuimg",
                               arguments)
                      .status,
                  0);
        rusage children{};
        getrusage(RUSAGE_CHILDREN, &children);
        return children.ru_maxrss * 1024.0;
    };
    const double with_two = peak_bytes(2);
    EXPECT_LT(peak_bytes(10) - with_two, 3.0 * image.total() * image.elemSize());
}

}  // namespace
}  // namespace cuimg::test
