#include "examples/common/codecs/decode.hpp"

#include <algorithm>
#include <cerrno>
#include <climits>
#include <fstream>
#include <string>
#include <system_error>

#include "examples/common/codecs/bmp.hpp"
#include "examples/common/codecs/file_bytes.hpp"
#include "examples/common/codecs/jpeg.hpp"
#include "examples/common/codecs/netpbm.hpp"
#include "examples/common/codecs/opencv_codecs.hpp"
#include "examples/common/codecs/png.hpp"
#include "examples/common/codecs/tiff.hpp"
#include "examples/common/codecs/webp.hpp"

namespace examples {
namespace {

// Opening anything but an ordinary file, such as a FIFO, could wait for ever.
std::size_t checked_size(const std::filesystem::path& path) {
    std::error_code error;
    const std::filesystem::file_status status = std::filesystem::status(path, error);
    if (error) throw std::runtime_error(error.message());
    if (is_directory(status)) throw std::runtime_error("it is a folder");
    if (!is_regular_file(status)) throw std::runtime_error("it is not an ordinary file");
    const std::uintmax_t size = std::filesystem::file_size(path);
    if (size == 0) throw std::runtime_error("it is empty");
    if (size > INT_MAX) throw std::runtime_error("it is over the limit of 2 GiB");
    return size;
}

std::string first_bytes(const std::filesystem::path& path, std::size_t count) {
    std::ifstream file(path, std::ios::binary);
    std::string bytes(count, '\0');
    if (!file.read(bytes.data(), static_cast<std::streamsize>(count)))
        throw std::runtime_error(std::generic_category().message(errno));
    return bytes;
}

}  // namespace

FileContents decode(const std::filesystem::path& path) try {
    const std::size_t size = checked_size(path);
    const std::string signature = first_bytes(path, std::min<std::size_t>(size, 2));
    if (signature == "II" || signature == "MM") return decode_tiff(path);

    std::string bytes = first_bytes(path, size);
    if (starts_with(bytes, "\xFF\xD8\xFF")) return decode_jpeg(path, bytes);
    if (starts_with(bytes, "\x89PNG")) return decode_png(bytes);
    if (starts_with(bytes, "RIFF")) return decode_webp(bytes);
    if (signature == "BM") return decode_bmp(std::move(bytes));
    if (signature >= "P1" && signature <= "P7") return decode_netpbm(bytes);
    return {decode_with_opencv(bytes)};
} catch (const cv::Exception& error) {
    const bool too_large = error.err.find("CV_IO_MAX_IMAGE") != std::string::npos;
    throw std::runtime_error(too_large ? too_many_pixels : error.err);
} catch (const std::out_of_range&) {
    throw std::runtime_error(is_cut_short);
}

}  // namespace examples
