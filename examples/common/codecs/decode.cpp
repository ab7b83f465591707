// OpenCV decodes. The rest of this file is for the ordinary files that it would quietly get wrong.
#include "examples/common/decode.hpp"

#include <opencv2/imgcodecs.hpp>

#include <cerrno>
#include <climits>
#include <cstring>
#include <fstream>
#include <string>

#include "examples/common/codec_messages.hpp"

namespace examples {
namespace {

using namespace std::string_literals;

std::string read_bytes(const std::filesystem::path& path) {
    if (std::filesystem::is_directory(path)) throw std::runtime_error("it is a folder");
    std::ifstream file(path, std::ios::binary);
    if (!file) throw std::runtime_error(std::strerror(errno));
    const std::uintmax_t size = std::filesystem::file_size(path);
    if (size == 0) throw std::runtime_error("it is empty");
    if (size > INT_MAX) throw std::runtime_error("it is over the limit of 2 GiB");
    std::string bytes(size, '\0');
    if (!file.read(bytes.data(), static_cast<std::streamsize>(size))) {
        throw std::runtime_error(std::strerror(errno));
    }
    return bytes;
}

bool starts_with(const std::string& bytes, const std::string& signature) {
    return bytes.compare(0, signature.size(), signature) == 0;
}

cv::Mat checked(cv::Mat pixels) {
    if (pixels.empty()) {
        throw std::runtime_error("it is damaged, or not a JPEG, PNG, BMP, TIFF or WebP image");
    }
    return pixels;
}

cv::Mat decode_unchanged(std::string& bytes) {
    return checked(
        cv::imdecode(cv::Mat(1, static_cast<int>(bytes.size()), CV_8U, bytes.data()), cv::IMREAD_UNCHANGED));
}

// IMREAD_UNCHANGED would ignore a photo's orientation. If the file is cut short, libjpeg makes the rest up,
// and warns only when it reads the file itself.
cv::Mat decode_jpeg(const std::filesystem::path& path, const CodecMessages& messages) {
    cv::Mat pixels = checked(cv::imread(path.string(), cv::IMREAD_ANYCOLOR));
    if (messages.text().find("remature end") != std::string::npos) {
        throw std::runtime_error("it is cut short");
    }
    return pixels;
}

// Colours would be multiplied by an alpha that the ExtraSamples tag calls "unassociated" (2). Called
// "associated" (1), it is passed through.
cv::Mat decode_tiff(std::string& bytes) {
    const bool little_endian = bytes[0] == 'I';
    const std::size_t tag = bytes.find(little_endian ? "\x52\1\3\0\1\0\0\0\2\0"s : "\1\x52\0\3\0\0\0\1\0\2"s);
    if (tag == std::string::npos) return decode_unchanged(bytes);
    bytes[tag + (little_endian ? 8 : 9)] = 1;
    cv::Mat pixels = decode_unchanged(bytes);
    if (pixels.channels() != 4) {
        throw std::runtime_error("a TIFF's alpha can be read only beside RGB; save it as PNG");
    }
    return pixels;
}

// A gray PNG may name one level as transparent, in a tRNS chunk, which would be ignored.
cv::Mat decode_png(std::string& bytes) {
    cv::Mat gray = decode_unchanged(bytes);
    const std::size_t chunk = bytes.find("\0\0\0\2tRNS"s);
    if (gray.channels() != 1 || chunk > bytes.find("IDAT")) return gray;

    const auto byte = [&](std::size_t index) { return static_cast<unsigned char>(bytes.at(index)); };
    const int white = gray.depth() == CV_8U ? 255 : 65535;
    const int bit_depth = byte(24);
    const int transparent = (byte(chunk + 8) * 256 + byte(chunk + 9)) * (white / ((1 << bit_depth) - 1));
    cv::Mat alpha(gray.size(), gray.type(), cv::Scalar(white));
    alpha.setTo(0, gray == transparent);
    cv::Mat pixels;
    cv::merge(std::vector{gray, gray, gray, alpha}, pixels);
    return pixels;
}

}  // namespace

cv::Mat decode(const std::filesystem::path& path) try {
    std::string bytes = read_bytes(path);
    const CodecMessages messages;
    if (starts_with(bytes, "\xFF\xD8")) return decode_jpeg(path, messages);
    if (starts_with(bytes, "II") || starts_with(bytes, "MM")) return decode_tiff(bytes);
    return starts_with(bytes, "\x89PNG") ? decode_png(bytes) : decode_unchanged(bytes);
} catch (const cv::Exception& error) {
    const bool too_large = error.err.find("CV_IO_MAX_IMAGE") != std::string::npos;
    throw std::runtime_error(too_large ? "it is over the limit of 2^20 pixels a side and 2^30 in all"
                                       : error.err);
}

}  // namespace examples
