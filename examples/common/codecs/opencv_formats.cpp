#include "examples/common/codecs/opencv_formats.hpp"

#include <opencv2/imgcodecs.hpp>

#include <cstdlib>
#include <limits>
#include <sstream>

#include "examples/common/codecs/file_bytes.hpp"
#include "examples/common/codecs/layout.hpp"
#include "examples/common/codecs/messages.hpp"
#include "examples/common/codecs/orientation.hpp"

namespace examples {
namespace {

constexpr const char* is_animated = "it is an animation, and only a single picture can be read";

cv::Mat checked(cv::Mat pixels) {
    if (pixels.empty())
        throw std::runtime_error("it is damaged, or not a JPEG, PNG, BMP, TIFF or WebP image");
    return pixels;
}

// Whether the marker "end of image" follows the first scan. The segments before that are stepped over, as
// they may hold a thumbnail with markers of its own.
bool has_jpeg_end(std::string_view bytes) {
    constexpr char start_of_scan = '\xDA';
    std::size_t marker = 2;
    while (bytes.at(marker = bytes.find_first_not_of('\xFF', bytes.find('\xFF', marker))) != start_of_scan)
        marker += 1 + number_at(bytes, marker + 1, 2, ByteOrder::big_endian);
    return bytes.find("\xFF\xD9", marker) != std::string_view::npos;
}

// libjpeg calls it "Corrupt JPEG data" both if it had to make pixels up, and if bytes were left over. Cameras
// do leave bytes over: between the headers, and as a little padding or a run of zeros after the pixels.
bool tells_of_jpeg_damage(const std::string& warning, std::string_view bytes) {
    constexpr std::string_view corrupt = "Corrupt JPEG data: ";
    constexpr long most_padding_bytes = 16;
    const std::size_t start = warning.find(corrupt);
    if (start == std::string::npos) return false;
    const long left_over = std::strtol(warning.c_str() + start + corrupt.size(), nullptr, 10);
    if (left_over == 0) return true;

    const long next_marker = std::strtol(warning.c_str() + warning.find("0x", start), nullptr, 16);
    const bool follows_pixels = next_marker >= 0xD0 && next_marker <= 0xD9;
    const bool is_padded_with_zeros =
        bytes.find(std::string(most_padding_bytes, '\0') + "\xFF\xD9") != std::string_view::npos;
    return follows_pixels && left_over > most_padding_bytes && !is_padded_with_zeros;
}

// The contents of the first chunk of that name. They are empty if there is none.
std::string_view png_chunk(std::string_view bytes, std::string_view name) {
    for (std::size_t chunk = 8; chunk + 8 <= bytes.size() && bytes.substr(chunk + 4, 4) != "IEND";) {
        const std::size_t length = number_at(bytes, chunk, 4, ByteOrder::big_endian);
        if (bytes.substr(chunk + 4, 4) == name) return bytes.substr(chunk + 8, length);
        chunk += 12 + length;
    }
    return {};
}

std::string_view webp_chunk(std::string_view bytes, std::string_view name) {
    for (std::size_t chunk = 12; chunk + 8 <= bytes.size();) {
        const std::size_t length = number_at(bytes, chunk + 4, 4, ByteOrder::little_endian);
        if (bytes.substr(chunk, 4) == name) return bytes.substr(chunk + 8, length);
        chunk += 8 + length + length % 2;
    }
    return {};
}

// A gray PNG may name one level as transparent, in its tRNS chunk.
cv::Mat with_transparent_level(const cv::Mat& gray, std::string_view bytes) {
    const std::string_view level = png_chunk(bytes, "tRNS");
    if (level.size() != 2) return gray;
    const double white = white_at(gray.depth());
    const std::uint32_t bits = number_at(png_chunk(bytes, "IHDR"), 8, 1, ByteOrder::big_endian);
    cv::Mat alpha(gray.size(), gray.type(), cv::Scalar(white));
    alpha.setTo(0, gray == number_at(level, 0, 2, ByteOrder::big_endian) * white / ((1 << bits) - 1));
    cv::Mat pixels;
    cv::merge(std::vector{gray, gray, gray, alpha}, pixels);
    return pixels;
}

// The sample that means white. In a PAM it follows the word MAXVAL, and otherwise the width and the height.
int netpbm_maximum(std::string_view bytes) {
    constexpr std::size_t most_header_bytes = 1 << 20;
    std::istringstream header(std::string(bytes.substr(2, most_header_bytes)));
    const auto next_word = [&] {
        while ((header >> std::ws).peek() == '#')
            header.ignore(std::numeric_limits<std::streamsize>::max(), '\n');
        std::string word;
        if (!(header >> word)) throw std::runtime_error("its header is damaged");
        return word;
    };
    if (starts_with(bytes, "P7")) {
        for (std::string word; word != "MAXVAL";) word = next_word();
    } else {
        next_word();
        next_word();
    }
    return std::stoi(next_word());
}

}  // namespace

cv::Mat decode_unchanged(std::string_view bytes) {
    const CodecMessages silenced;
    const auto* const data = reinterpret_cast<const unsigned char*>(bytes.data());
    return checked(cv::imdecode({data, static_cast<int>(bytes.size())}, cv::IMREAD_UNCHANGED));
}

// IMREAD_UNCHANGED would ignore a photo's orientation. libjpeg makes up what is missing from a damaged file,
// and says so in a warning. It prints only its first warning, so a harmless one can hide that the file is
// cut.
cv::Mat decode_jpeg(const std::filesystem::path& path, std::string_view bytes) {
    const CodecMessages messages;
    cv::Mat pixels = checked(cv::imread(path.string(), cv::IMREAD_ANYCOLOR));
    const std::string warning = messages.take();
    if (!warning.empty() && !has_jpeg_end(bytes)) throw std::runtime_error("it is cut short");
    if (tells_of_jpeg_damage(warning, bytes))
        throw std::runtime_error("it is damaged: " + warning.substr(0, warning.find('\n')));
    return pixels;
}

cv::Mat decode_png(std::string_view bytes) {
    const std::string_view animation = png_chunk(bytes, "acTL");
    if (!animation.empty() && number_at(animation, 0, 4, ByteOrder::big_endian) > 1)
        throw std::runtime_error(is_animated);
    const cv::Mat pixels = decode_unchanged(bytes);
    return upright(pixels.channels() == 1 ? with_transparent_level(pixels, bytes) : pixels,
                   orientation_in_exif(png_chunk(bytes, "eXIf")));
}

cv::Mat decode_webp(std::string_view bytes) {
    if (!webp_chunk(bytes, "ANIM").empty()) throw std::runtime_error(is_animated);
    return upright(decode_unchanged(bytes), orientation_in_exif(webp_chunk(bytes, "EXIF")));
}

// ImageMagick pads each row of a run-length BMP to a multiple of four pixels, and OpenCV would start the next
// row with that padding. So the image is decoded at the padded width, which also suits rows without padding.
cv::Mat decode_bmp(std::string bytes) {
    constexpr std::size_t header_size_at = 14;
    constexpr std::size_t width_at = 18;
    constexpr std::size_t compression_at = 30;
    constexpr std::uint32_t windows_header_size = 40;
    constexpr std::uint32_t run_length_8 = 1;
    const auto field = [&](std::size_t at) { return number_at(bytes, at, 4, ByteOrder::little_endian); };
    if (field(header_size_at) < windows_header_size || field(compression_at) != run_length_8)
        return decode_unchanged(bytes);

    const std::uint32_t width = field(width_at);
    const std::uint32_t padded_width = (width + 3) / 4 * 4;
    for (std::size_t i = 0; i < 4; ++i) bytes[width_at + i] = static_cast<char>(padded_width >> 8 * i);
    return decode_unchanged(bytes).colRange(0, static_cast<int>(width));
}

// OpenCV leaves a PAM's channels in the file's order. It scales the samples to their type's range only if
// they are bits, or bytes written as text.
cv::Mat decode_netpbm(std::string_view bytes) {
    cv::Mat pixels = decode_unchanged(bytes);
    const char kind = bytes[1];
    const bool is_bitmap = kind == '1' || kind == '4';
    const bool is_text = kind == '2' || kind == '3';
    if (is_bitmap || (is_text && pixels.depth() == CV_8U)) return pixels;

    const int maximum = netpbm_maximum(bytes);
    if (kind == '7' && maximum == 1) throw std::runtime_error("a PAM of bits cannot be read; save it as PBM");
    pixels.convertTo(pixels, pixels.type(), white_at(pixels.depth()) / maximum);
    return kind == '7' ? in_opencv_order(pixels) : pixels;
}

}  // namespace examples
