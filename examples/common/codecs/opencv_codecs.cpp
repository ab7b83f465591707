#include "examples/common/codecs/opencv_codecs.hpp"

#include <opencv2/imgcodecs.hpp>

#include <iostream>
#include <stdexcept>

#include "examples/common/codecs/file_bytes.hpp"

namespace examples {
namespace {

class MutedErrorStream {
public:
    MutedErrorStream() = default;
    ~MutedErrorStream() { std::cerr.rdbuf(real_buffer_); }
    MutedErrorStream(const MutedErrorStream&) = delete;
    MutedErrorStream& operator=(const MutedErrorStream&) = delete;

private:
    std::streambuf* real_buffer_ = std::cerr.rdbuf(nullptr);
};

}  // namespace

cv::Mat decode_with_opencv(std::string_view bytes) {
    const MutedErrorStream muted;
    cv::Mat pixels =
        cv::imdecode({unsigned_data(bytes), static_cast<int>(bytes.size())}, cv::IMREAD_UNCHANGED);
    if (pixels.empty())
        throw std::runtime_error("it is damaged, or not a JPEG, PNG, BMP, TIFF, WebP or Netpbm image");
    return pixels;
}

}  // namespace examples
