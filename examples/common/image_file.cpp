#include "examples/common/image_file.hpp"

#include <cuimg/cuimg.hpp>
#include <cuimg/opencv.hpp>

#include <algorithm>
#include <cctype>
#include <fstream>
#include <map>
#include <set>

#include "examples/common/adapt.hpp"
#include "examples/common/codecs/bmp.hpp"
#include "examples/common/codecs/decode.hpp"
#include "examples/common/codecs/jpeg.hpp"
#include "examples/common/codecs/png.hpp"
#include "examples/common/codecs/tiff_encoder.hpp"
#include "examples/common/codecs/webp.hpp"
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
    std::string (*encode)(const FileContents&);
};

std::string lower_case_extension(const fs::path& path) {
    std::string extension = path.extension().string();
    for (char& letter : extension) {
        letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
    }
    return extension;
}

// By the extension, or null.
const FileFormat* find_format(const fs::path& path) {
    static const FileFormat jpeg{"JPEG", {Type::u8}, Transparency::lost, 65500, encode_jpeg};
    static const FileFormat tiff{"TIFF",
                                 {Type::u8, Type::u16, Type::s16, Type::s32, Type::f32},
                                 Transparency::kept,
                                 1 << 20,
                                 encode_tiff};
    static const std::map<std::string, FileFormat> formats{
        {".jpg", jpeg},
        {".jpeg", jpeg},
        {".jpe", jpeg},
        {".jfif", jpeg},
        {".tif", tiff},
        {".tiff", tiff},
        {".png", {"PNG", {Type::u8, Type::u16}, Transparency::kept, 1000000, encode_png}},
        {".bmp", {"BMP", {Type::u8}, Transparency::lost, 1 << 20, encode_bmp}},
        {".webp", {"WebP", {Type::u8}, Transparency::kept, 16383, encode_webp}},
    };
    const auto found = formats.find(lower_case_extension(path));
    return found == formats.end() ? nullptr : &found->second;
}

const FileFormat& format_for(const fs::path& path) {
    const FileFormat* format = find_format(path);
    if (format == nullptr)
        cannot("write", path,
               "its extension must be .png, .jpg, .jpeg, .jpe, .jfif, .bmp, .tif, .tiff or .webp");
    return *format;
}

cv::Mat mat_of(cuimg::ConstImageView image) {
    const std::map<Type, int> depths{{Type::u8, CV_8U},
                                     {Type::u16, CV_16U},
                                     {Type::s16, CV_16S},
                                     {Type::s32, CV_32S},
                                     {Type::f32, CV_32F}};
    cv::Mat mat(image.height(), image.width(),
                CV_MAKETYPE(depths.at(image.format().type), image.format().channels));
    cuimg::copy(image, cuimg::view_of(mat));
    return mat;
}

// Renaming another file onto it would ignore its permissions. So would the superuser's own writes.
bool is_read_only(const fs::path& path) {
    const fs::perms writing = fs::perms::owner_write | fs::perms::group_write | fs::perms::others_write;
    return (fs::status(path).permissions() & writing) == fs::perms::none ||
           !std::ofstream(path, std::ios::app);
}

void check_holds(const FileFormat& format, cuimg::ConstImageView image) {
    const auto cannot_hold = [&](const std::string& what, const std::string& remedy) {
        throw std::runtime_error(format.name + (" cannot hold " + what + "; ") + remedy);
    };
    const auto holds = [&](Type type) {
        return std::count(format.types.begin(), format.types.end(), type) > 0;
    };
    if (const Type type = image.format().type; !holds(type)) {
        cannot_hold(type == Type::u16 ? "16-bit samples" : to_string(type) + " samples",
                    std::string("end with the step ") +
                        (holds(Type::u16) ? "depth:16 or depth:8" : "depth:8") + ", or use " +
                        (type == Type::u16 ? ".png or .tiff" : ".tiff"));
    }
    if (std::max(image.width(), image.height()) > format.longest_side) {
        cannot_hold("more than " + std::to_string(format.longest_side) + " pixels a side", "use .tiff");
    }
    if (format.transparency == Transparency::lost && has_transparency(image)) {
        cannot_hold("transparency", "use .png, .tiff or .webp");
    }
}

}  // namespace

ImageFile read_image(const fs::path& path) try {
    const FileContents contents = decode(path);
    return {cuimg::download(cuimg::view_of(contents.pixels)), contents.metadata};
} catch (const std::runtime_error& error) {
    cannot("read", path, error.what());
}

ImageFile read_photo(const fs::path& path) {
    const ImageFile file = read_image(path);
    return {adapted(file.image, {Type::u8, 3}), file.metadata};
}

bool has_writable_extension(const fs::path& path) {
    return find_format(path) != nullptr;
}

bool has_image_extension(const fs::path& path) {
    static const std::set<std::string> netpbm{".pbm", ".pgm", ".ppm", ".pnm", ".pam"};
    return has_writable_extension(path) || netpbm.count(lower_case_extension(path)) > 0;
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

void write_image(const fs::path& path, cuimg::ConstImageView image, Metadata metadata) {
    check_output_path(path);
    std::string& profile = metadata.color_space.icc_profile;
    profile = profile_for(image.format().channels, profile);
    try {
        const FileFormat& format = format_for(path);
        check_holds(format, image);
        const std::error_code error = replace_file(path, format.encode({mat_of(image), metadata}));
        if (error) throw std::runtime_error(error.message());
    } catch (const cv::Exception& error) {
        cannot("write", path, error.err);
    } catch (const std::runtime_error& error) {
        cannot("write", path, error.what());
    }
}

}  // namespace examples
