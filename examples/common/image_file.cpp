#include "examples/common/image_file.hpp"

#include <cuimg/cuimg.hpp>
#include <cuimg/opencv.hpp>
#include <opencv2/imgcodecs.hpp>

#include <algorithm>
#include <array>
#include <cctype>
#include <cerrno>
#include <fstream>
#include <map>
#include <random>

#include "examples/common/codec_messages.hpp"
#include "examples/common/decode.hpp"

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

bool has_transparency(const cv::Mat& bytes) {
    return bytes.channels() == 4 && std::any_of(bytes.begin<cv::Vec4b>(), bytes.end<cv::Vec4b>(),
                                                [](const cv::Vec4b& pixel) { return pixel[3] != 255; });
}

std::vector<unsigned char> encode(const fs::path& path, cuimg::ConstImageView image) {
    const FileFormat& format = format_for(path);
    const auto cannot_hold = [&](const std::string& what, const char* better) {
        cannot("write", path, format.name + (" cannot hold " + what + "; use ") + better);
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
    if (format.transparency == Transparency::lost && has_transparency(pixels)) {
        cannot_hold("transparency", ".png, .tiff or .webp");
    }

    // By default, OpenCV would store float colour in a lossy logarithmic form.
    constexpr int uncompressed = 1;
    const std::vector<int> settings =
        type == Type::f32 ? std::vector<int>{cv::IMWRITE_TIFF_COMPRESSION, uncompressed} : std::vector<int>{};
    std::vector<unsigned char> bytes;
    const CodecMessages silenced;
    if (!cv::imencode(path.extension().string(), pixels, bytes, settings)) {
        cannot("write", path, "encoding failed");
    }
    return bytes;
}

// Writes beside the file and renames, so that a full disk cannot leave half a file.
void replace_file(const fs::path& path, const std::vector<unsigned char>& bytes) {
    const fs::path target = fs::weakly_canonical(fs::absolute(path));  // A link stays a link.
    const fs::path temporary = target.parent_path() / (".cuimg-" + std::to_string(std::random_device()()));
    std::ofstream file(temporary, std::ios::binary);
    file.write(reinterpret_cast<const char*>(bytes.data()), static_cast<std::streamsize>(bytes.size()));
    file.close();

    std::error_code error(file ? 0 : errno, std::generic_category());
    if (!error && fs::exists(target)) fs::permissions(temporary, fs::status(target).permissions(), error);
    if (!error) fs::rename(temporary, target, error);
    if (!error) return;
    std::error_code ignored;
    fs::remove(temporary, ignored);
    cannot("write", path, error.message());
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

void check_output_path(const fs::path& path) {
    format_for(path);
    if (!fs::is_directory(fs::absolute(path).parent_path())) {
        cannot("write", path, "its folder does not exist");
    }
    if (fs::exists(path) && !fs::is_regular_file(path)) cannot("write", path, "it is not an ordinary file");
}

void write_image(const fs::path& path, cuimg::ConstImageView image) try {
    check_output_path(path);
    replace_file(path, encode(path, image));
} catch (const cv::Exception& error) {
    cannot("write", path, error.err);
}

}  // namespace examples
