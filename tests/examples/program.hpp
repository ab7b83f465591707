// Runs the example programs as a user would, in a folder of their own.
#pragma once

#include <gtest/gtest.h>
#include <opencv2/core.hpp>

#include <filesystem>
#include <string>
#include <vector>

namespace cuimg::test {

struct Outcome {
    int status;
    std::string out;
    std::string err;
};

class ProgramTest : public testing::Test {
protected:
    void SetUp() override;
    void TearDown() override;

    static Outcome run(const std::string& program, const std::vector<std::string>& arguments);
    // `prefix` is shell text that goes before the program's name.
    static Outcome run_in_shell(const std::string& prefix, const std::string& program,
                                const std::vector<std::string>& arguments);

    // The image that `cuimg INPUT out.png STEP...` writes.
    static cv::Mat converted(const std::string& input, const std::vector<std::string>& steps);
    static cv::Mat converted(const cv::Mat& input, const std::vector<std::string>& steps);
    // The same through TIFFs, which hold every type.
    static cv::Mat converted_as_tiff(const cv::Mat& input, const std::vector<std::string>& steps);
    static cv::Mat as_read(const std::string& input) { return converted(input, {"invert", "invert"}); }

    // One line with `text` in it, a non-zero status, and an existing output left as it was.
    static testing::AssertionResult refuses(const std::vector<std::string>& arguments,
                                            const std::string& text);

    static std::string fixture(const std::string& name);

private:
    std::filesystem::path folder_;
    std::filesystem::path previous_folder_;
};

std::string contents(const std::filesystem::path& path);
// Returns the path.
std::string save(const std::string& path, const std::string& bytes);
bool has(const std::string& text, const std::string& part);
cv::Mat plane(const cv::Mat& image, int channel);
cv::Mat noise(int type);
testing::AssertionResult equal(const cv::Mat& actual, const cv::Mat& expected);

}  // namespace cuimg::test
