#include "tests/examples/program.hpp"

#include <sys/wait.h>
#include <opencv2/imgcodecs.hpp>

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <random>
#include <sstream>

namespace cuimg::test {
namespace {

namespace fs = std::filesystem;

std::string for_shell(const std::string& word) {
    std::string text = "'";
    for (const char letter : word) text += letter == '\'' ? std::string("'\\''") : std::string(1, letter);
    return text + "'";
}

}  // namespace

void ProgramTest::SetUp() {
    previous_folder_ = fs::current_path();
    folder_ = fs::temp_directory_path() / ("cuimg-test-" + std::to_string(std::random_device()()));
    fs::create_directory(folder_);
    fs::current_path(folder_);
}

void ProgramTest::TearDown() {
    fs::current_path(previous_folder_);
    fs::remove_all(folder_);
}

Outcome ProgramTest::run(const std::string& program, const std::vector<std::string>& arguments) {
    return run_in_shell("", program, arguments);
}

Outcome ProgramTest::run_in_shell(const std::string& prefix, const std::string& program,
                                  const std::vector<std::string>& arguments) {
    std::string command = prefix + for_shell(CUIMG_EXAMPLES_DIR "/" + program);
    for (const std::string& argument : arguments) command += " " + for_shell(argument);
    // NOLINTNEXTLINE(bugprone-command-processor): users run these from a shell too.
    const int status = std::system((command + " >stdout.txt 2>stderr.txt; exit $?").c_str());
    return {WEXITSTATUS(status), contents("stdout.txt"), contents("stderr.txt")};
}

cv::Mat ProgramTest::converted(const std::string& input, const std::vector<std::string>& steps) {
    std::vector<std::string> arguments{input, "out.png"};
    arguments.insert(arguments.end(), steps.begin(), steps.end());
    const Outcome outcome = run("cuimg", arguments);
    EXPECT_EQ(outcome.status, 0);
    EXPECT_EQ(outcome.err, "");
    return cv::imread("out.png", cv::IMREAD_UNCHANGED);
}

cv::Mat ProgramTest::converted(const cv::Mat& input, const std::vector<std::string>& steps) {
    cv::imwrite("in.png", input);
    return converted("in.png", steps);
}

cv::Mat ProgramTest::converted_as_tiff(const cv::Mat& input, const std::vector<std::string>& steps) {
    constexpr int uncompressed = 1;
    cv::imwrite("in.tif", input, {cv::IMWRITE_TIFF_COMPRESSION, uncompressed});
    std::vector<std::string> arguments{"in.tif", "out.tif"};
    arguments.insert(arguments.end(), steps.begin(), steps.end());
    EXPECT_EQ(run("cuimg", arguments).err, "");
    return cv::imread("out.tif", cv::IMREAD_UNCHANGED);
}

testing::AssertionResult ProgramTest::refuses(const std::vector<std::string>& arguments,
                                              const std::string& text) {
    const std::string output =
        arguments.size() > 1 && arguments[1].rfind("out.", 0) == 0 ? arguments[1] : "out.png";
    std::ofstream(output) << "precious";
    const Outcome outcome = run("cuimg", arguments);
    if (outcome.status != 1) return testing::AssertionFailure() << "the status is " << outcome.status;
    if (std::count(outcome.err.begin(), outcome.err.end(), '\n') != 1 ||
        outcome.err.find(text) == std::string::npos) {
        return testing::AssertionFailure() << "it said: " << outcome.err;
    }
    return contents(output) == "precious" ? testing::AssertionSuccess()
                                          : testing::AssertionFailure() << "the output changed";
}

std::string ProgramTest::fixture(const std::string& name) {
    return CUIMG_SOURCE_DIR "/tests/examples/files/" + name;
}

std::string contents(const fs::path& path) {
    std::ostringstream text;
    text << std::ifstream(path, std::ios::binary).rdbuf();
    return text.str();
}

std::string save(const std::string& path, const std::string& bytes) {
    std::ofstream(path, std::ios::binary) << bytes;
    return path;
}

bool has(const std::string& text, const std::string& part) {
    return text.find(part) != std::string::npos;
}

cv::Mat plane(const cv::Mat& image, int channel) {
    cv::Mat result;
    cv::extractChannel(image, result, channel);
    return result;
}

cv::Mat noise(int type) {
    cv::Mat image(37, 51, type);
    cv::theRNG().fill(image, cv::RNG::UNIFORM, 1, image.depth() == CV_8U ? 256 : 65536);
    return image;
}

testing::AssertionResult equal(const cv::Mat& actual, const cv::Mat& expected) {
    if (actual.size() != expected.size() || actual.type() != expected.type()) {
        return testing::AssertionFailure()
               << "it is " << actual.size() << " " << cv::typeToString(actual.type());
    }
    const double distance = cv::norm(actual, expected, cv::NORM_INF);
    return distance == 0 ? testing::AssertionSuccess()
                         : testing::AssertionFailure() << "it is up to " << distance << " off";
}

}  // namespace cuimg::test
