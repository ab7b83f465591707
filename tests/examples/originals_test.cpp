// No program writes over a file that it reads, or writes one file twice.
#include <opencv2/imgcodecs.hpp>

#include "tests/examples/program.hpp"

namespace cuimg::test {
namespace {

namespace fs = std::filesystem;

class Originals : public ProgramTest {
protected:
    void SetUp() override {
        ProgramTest::SetUp();
        fs::create_directory("in");
        for (const char* name : {"a.png", "b.png", "in/1.png", "in/2.png"}) cv::imwrite(name, noise(CV_8UC3));
    }

    // Whether the program refuses, says `cause`, and leaves `original` as it was.
    static testing::AssertionResult spares(const std::string& original, const std::string& program,
                                           const std::vector<std::string>& arguments,
                                           const std::string& cause = "the original would be lost") {
        const std::string before = contents(original);
        const Outcome outcome = run(program, arguments);
        if (contents(original) != before) return testing::AssertionFailure() << original << " changed";
        if (outcome.status == 1 && has(outcome.err, cause)) return testing::AssertionSuccess();
        return testing::AssertionFailure() << "status " << outcome.status << ": " << outcome.err;
    }
};

TEST_F(Originals, AreSparedUnderAnyName) {
    fs::create_symlink("a.png", "soft.png");
    fs::create_hard_link("a.png", "hard.png");
    fs::create_directory_symlink(".", "here");
    for (const char* name : {"a.png", "./a.png", "in/../a.png", "soft.png", "hard.png", "here/a.png"}) {
        EXPECT_TRUE(spares("a.png", "cuimg", {"a.png", name, "invert"})) << name;
        EXPECT_TRUE(spares("a.png", "cuimg", {name, "a.png", "invert"})) << name;
    }
}

TEST_F(Originals, AreNotConfusedWithTheirCopies) {
    fs::copy_file("a.png", "copy.png");
    fs::last_write_time("copy.png", fs::last_write_time("a.png"));
    EXPECT_EQ(run("cuimg", {"a.png", "copy.png", "invert"}).status, 0);
    EXPECT_TRUE(equal(cv::imread("copy.png"), ~cv::imread("a.png")));
}

TEST_F(Originals, ThatStepsReadAreSpared) {
    for (const char* step : {"add:b.png", "blend:b.png,0.5", "mask:./b.png"})
        EXPECT_TRUE(spares("b.png", "cuimg", {"a.png", "b.png", step, "invert"})) << step;
}

TEST_F(Originals, AreSparedByTheTableOfBlobs) {
    fs::copy_file("a.png", "scan.dat");
    fs::create_symlink("in/2.png", "list.csv");
    EXPECT_TRUE(spares("scan.dat", "cuimg", {"--blobs", "scan.dat", "scan.dat", "out.png", "invert"}));
    EXPECT_TRUE(spares("in/2.png", "cuimg", {"--blobs", "list.csv", "in", "out", "invert"}));
    EXPECT_FALSE(fs::exists("out.png") || fs::exists("out"));
}

TEST_F(Originals, InAFolderAreSparedBeforeAnythingIsWritten) {
    fs::create_directory("out");
    fs::create_symlink("../in/1.png", "out/2.png");
    EXPECT_TRUE(spares("in/1.png", "cuimg", {"in", "out", "invert"}));
    EXPECT_TRUE(spares("in/1.png", "motion", {"out", "in"}));
    EXPECT_FALSE(fs::exists("out/1.png"));

    fs::remove("out/2.png");
    fs::copy_file("a.png", "out/2.png");
    EXPECT_TRUE(spares("out/2.png", "cuimg", {"in", "out", "add:out/2.png"}));
    fs::create_directory_symlink("in", "link");
    EXPECT_TRUE(spares("in/1.png", "cuimg", {"in", "new/../link", "invert"}));
    EXPECT_FALSE(fs::exists("new"));
}

TEST_F(Originals, AreSparedByTheOtherExamples) {
    for (const char* example : {"camera", "classifier", "demo", "inspect", "lanes"})
        EXPECT_TRUE(spares("a.png", example, {"./a.png", "a.png"})) << example;
}

TEST_F(Originals, AreSparedByTheQuickStart) {
    EXPECT_TRUE(spares("a.png", "quick_start", {"a.png", "./a.png"}, "EDGES would replace PHOTO"));
}

TEST_F(Originals, TwoOutputsAreNeverOneFile) {
    const std::string cause = "the same file as the output";
    fs::create_symlink("new.png", "list.csv");
    EXPECT_TRUE(spares("a.png", "cuimg", {"--blobs", "list.csv", "a.png", "new.png", "invert"}, cause));
    EXPECT_TRUE(spares("a.png", "cuimg", {"--blobs", "out", "in", "out", "invert"}, cause));
    cv::imwrite("in/1.pgm", noise(CV_8UC1));
    cv::imwrite("in/1.pgm.png", noise(CV_8UC1));
    EXPECT_TRUE(spares("a.png", "cuimg", {"in", "out", "invert"}, cause));
    EXPECT_FALSE(fs::exists("new.png") || fs::exists("out"));
}

}  // namespace
}  // namespace cuimg::test
