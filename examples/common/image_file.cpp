#include "examples/common/image_file.hpp"

#include <unistd.h>
#include <cuimg/cuimg.hpp>
#include <cuimg/opencv.hpp>
#include <opencv2/imgcodecs.hpp>

#include <algorithm>
#include <array>
#include <cctype>
#include <map>

#include "examples/common/codecs/decode.hpp"
#include "examples/common/codecs/messages.hpp"
#include "examples/common/codecs/webp_encoder.hpp"
#include "examples/common/replace_file.hpp"

namespace examples {
namespace {

namespace fs = std::filesystem;
using cuimg::Type;

[[noreturn]] void cannot(const char* verb, const fs::path& path, const std::string& cause) {
    throw std::runtime_error(std::string("cannot ") + verb + " '" + path.string() + "': " + cause);
}

enum class Transparency { lost, kept };

struct FileFormat {
    const char* name;
    std::vector<Type> types;
    Transparency transparency;
    int longest_side;
};

// By the extension, or null.
const FileFormat* find_format(const fs::path& path) {
    static const FileFormat jpeg{"JPEG", {Type::u8}, Transparency::lost, 65500};
    static const FileFormat tiff{
        "TIFF", {Type::u8, Type::u16, Type::s16, Type::f32}, Transparency::kept, 1 << 20};
    static const std::map<std::string, FileFormat> formats{
        {".jpg", jpeg},
        {".jpeg", jpeg},
        {".tif", tiff},
        {".tiff", tiff},
        {".png", {"PNG", {Type::u8, Type::u16}, Transparency::kept, 1000000}},
        {".bmp", {"BMP", {Type::u8}, Transparency::lost, 1 << 20}},
        {".webp", {"WebP", {Type::u8}, Transparency::kept, 16383}},
    };
    std::string extension = path.extension().string();
    for (char& letter : extension) {
        letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
    }
    const auto found = formats.find(extension);
    return found == formats.end() ? nullptr : &found->second;
}

const FileFormat& format_for(const fs::path& path) {
    const FileFormat* format = find_format(path);
    if (format == nullptr)
        cannot("write", path, "its extension must be .png, .jpg, .jpeg, .bmp, .tif, .tiff or .webp");
    return *format;
}

cv::Mat mat_of(cuimg::ConstImageView image) {
    const std::map<Type, int> depths{
        {Type::u8, CV_8U}, {Type::u16, CV_16U}, {Type::s16, CV_16S}, {Type::f32, CV_32F}};
    cv::Mat mat(image.height(), image.width(),
                CV_MAKETYPE(depths.at(image.format().type), image.format().channels));
    cuimg::copy(image, cuimg::view_of(mat));
    return mat;
}

// Of an 8-bit image.
double least_alpha(const cv::Mat& pixels) {
    if (pixels.channels() != 4) return 255;
    cv::Mat alpha;
    cv::extractChannel(pixels, alpha, 3);
    double least = 0;
    cv::minMaxLoc(alpha, &least);
    return least;
}

// Renaming another file onto it would ignore its permissions. So would the superuser's own writes.
bool is_read_only(const fs::path& path) {
    const fs::perms writing = fs::perms::owner_write | fs::perms::group_write | fs::perms::others_write;
    return access(path.c_str(), W_OK) != 0 || (fs::status(path).permissions() & writing) == fs::perms::none;
}

std::vector<unsigned char> encode(const fs::path& path, cuimg::ConstImageView image) {
    const FileFormat& format = format_for(path);
    const auto cannot_hold = [&](const std::string& what, const char* better) {
        throw std::runtime_error(format.name + (" cannot hold " + what + "; use ") + better);
    };
    const Type type = image.format().type;
    if (std::count(format.types.begin(), format.types.end(), type) == 0) {
        cannot_hold(type == Type::u16 ? "16-bit samples" : to_string(type) + " samples",
                    type == Type::u16 ? ".png or .tiff" : ".tiff");
    }
    if (std::max(image.width(), image.height()) > format.longest_side) {
        cannot_hold("more than " + std::to_string(format.longest_side) + " pixels a side", ".tiff");
    }
    const cv::Mat pixels = mat_of(image);
    if (format.transparency == Transparency::lost && least_alpha(pixels) < 255) {
        cannot_hold("transparency", ".png, .tiff or .webp");
    }
    if (format.name == std::string_view("WebP") && least_alpha(pixels) == 0) return encode_exact_webp(pixels);

    // By default, OpenCV would store float colour in a lossy logarithmic form.
    constexpr int uncompressed = 1;
    const std::vector<int> settings =
        type == Type::f32 ? std::vector<int>{cv::IMWRITE_TIFF_COMPRESSION, uncompressed} : std::vector<int>{};
    std::vector<unsigned char> bytes;
    const CodecMessages silenced;
    if (!cv::imencode(path.extension().string(), pixels, bytes, settings)) {
        throw std::runtime_error("encoding failed");
    }
    return bytes;
}

}  // namespace

cuimg::Image read_image(const fs::path& path) try {
    return cuimg::download(cuimg::view_of(decode(path)));
} catch (const std::runtime_error& error) {
    cannot("read", path, error.what());
}

bool has_image_extension(const fs::path& path) {
    return find_format(path) != nullptr;
}

void check_writable(const fs::path& path) {
    if (!fs::is_directory(fs::absolute(path).parent_path())) {
        cannot("write", path, "its folder does not exist");
    }
    if (!fs::exists(path)) return;
    if (!fs::is_regular_file(path)) cannot("write", path, "it is not an ordinary file");
    if (is_read_only(path)) cannot("write", path, "it is read-only");
}

void check_output_path(const fs::path& path) {
    format_for(path);
    check_writable(path);
}

void write_image(const fs::path& path, cuimg::ConstImageView image) {
    check_output_path(path);
    try {
        const std::error_code error = replace_file(path, encode(path, image));
        if (error) throw std::runtime_error(error.message());
    } catch (const cv::Exception& error) {
        cannot("write", path, error.err);
    } catch (const std::runtime_error& error) {
        cannot("write", path, error.what());
    }
}

}  // namespace examples
