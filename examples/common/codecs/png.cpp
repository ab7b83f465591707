// PNG through libpng.
#include "examples/common/codecs/png.hpp"

#include <png.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <map>
#include <stdexcept>
#include <vector>

#include "examples/common/codecs/error_trap.hpp"
#include "examples/common/codecs/exif.hpp"
#include "examples/common/codecs/file_bytes.hpp"

namespace examples {
namespace {

// Contents by name, of the chunks that libpng is told to pass on as they are.
using PngChunks = std::map<std::string, std::string>;
constexpr std::array color_chunks{"cHRM", "cICP", "gAMA", "sRGB"};
constexpr const char* animation_chunk = "acTL";
constexpr const char* exif_chunk = "eXIf";

class PngSession {
public:
    enum class Purpose { reading, writing };

    explicit PngSession(Purpose purpose) : purpose_(purpose) {
        const auto on_error = [](png_structp failed, png_const_charp message) {
            static_cast<ErrorTrap*>(png_get_error_ptr(failed))->escape(message);
        };
        const auto on_warning = [](png_structp /*png*/, png_const_charp /*message*/) {};
        const auto create = purpose == Purpose::reading ? png_create_read_struct : png_create_write_struct;
        png = create(PNG_LIBPNG_VER_STRING, &trap_, on_error, on_warning);
        info = png_create_info_struct(png);
        if (info == nullptr) throw std::runtime_error("libpng could not start");
        call([&] {
            // libpng would object to a widespread sRGB profile, and stop at a faulty one.
            png_set_option(png, PNG_SKIP_sRGB_CHECK_PROFILE, PNG_OPTION_ON);
            png_set_benign_errors(png, 1);
            for (const char* name : color_chunks) pass_on(name);
            pass_on(animation_chunk);
            pass_on(exif_chunk);
        });
    }
    ~PngSession() {
        purpose_ == Purpose::reading ? png_destroy_read_struct(&png, &info, nullptr)
                                     : png_destroy_write_struct(&png, &info);
    }
    PngSession(const PngSession&) = delete;
    PngSession& operator=(const PngSession&) = delete;

    // Throws if libpng reports an error. `calls` must hold nothing with a destructor.
    template <class Calls>
    void call(const Calls& calls) {
        if (trap_.completes(calls)) return;
        const std::string cause = trap_.message();
        throw std::runtime_error(
            purpose_ == Purpose::reading && cause != is_cut_short ? "it is damaged: " + cause : cause);
    }

    png_structp png = nullptr;
    png_infop info = nullptr;

private:
    void pass_on(const char* chunk) const {
        png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_ALWAYS, unsigned_data(chunk), 1);
    }

    Purpose purpose_;
    ErrorTrap trap_;
};

// A PNG has red first, and the high byte of a 16-bit sample.
void use_opencv_order(png_structp png) {
    png_set_bgr(png);
    const std::uint16_t one = 1;
    const bool is_little_endian = bytes_at(&one, 1).front() == 1;
    if (is_little_endian) png_set_swap(png);
}

std::vector<png_bytep> rows_of(cv::Mat pixels) {
    std::vector<png_bytep> rows(pixels.rows);
    for (int y = 0; y < pixels.rows; ++y) rows[y] = pixels.ptr(y);
    return rows;
}

void take_bytes(png_structp png, png_bytep destination, std::size_t count) {
    std::string_view& unread = *static_cast<std::string_view*>(png_get_io_ptr(png));
    if (count > unread.size()) png_error(png, is_cut_short);
    std::memcpy(destination, unread.data(), count);
    unread.remove_prefix(count);
}

void append_bytes(png_structp png, png_bytep source, std::size_t count) {
    bool is_appended = true;
    try {
        static_cast<std::string*>(png_get_io_ptr(png))->append(bytes_at(source, count));
    } catch (const std::bad_alloc&) {
        is_appended = false;
    }
    if (!is_appended) png_error(png, "out of memory");
}

PngChunks passed_chunks(const PngSession& session) {
    png_unknown_chunkp list = nullptr;
    const int count = png_get_unknown_chunks(session.png, session.info, &list);
    PngChunks chunks;
    for (int i = 0; i < count; ++i)
        chunks.emplace(bytes_at(list[i].name, 4), bytes_at(list[i].data, list[i].size));
    return chunks;
}

Metadata metadata_of(const PngSession& session, const PngChunks& chunks) {
    Metadata metadata;
    for (const char* name : color_chunks) {
        if (const auto chunk = chunks.find(name); chunk != chunks.end())
            metadata.color_space.png_chunks.insert(*chunk);
    }

    png_charp name = nullptr;
    int compression = 0;
    png_bytep profile = nullptr;
    png_uint_32 size = 0;
    png_get_iCCP(session.png, session.info, &name, &compression, &profile, &size);
    metadata.color_space.icc_profile = bytes_at(profile, size);

    png_uint_32 x = 0;
    png_uint_32 y = 0;
    int unit = PNG_RESOLUTION_UNKNOWN;
    png_get_pHYs(session.png, session.info, &x, &y, &unit);
    metadata.resolution =
        stated_resolution(x, y, unit == PNG_RESOLUTION_METER ? LengthUnit::metre : LengthUnit::none);
    return metadata;
}

void set_metadata(PngSession& session, const Metadata& metadata) {
    PngChunks chunks = metadata.color_space.png_chunks;
    if (const std::string& profile = metadata.color_space.icc_profile; !profile.empty()) {
        chunks.erase("sRGB");  // A PNG may have only one of the two.
        session.call([&] {
            png_set_iCCP(session.png, session.info, "ICC profile", PNG_COMPRESSION_TYPE_BASE,
                         unsigned_data(profile), static_cast<png_uint_32>(profile.size()));
        });
    }
    if (const auto& resolution = metadata.resolution) {
        const bool has_unit = resolution->unit != LengthUnit::none;
        if (const auto whole = in_whole_numbers(*resolution, has_unit ? LengthUnit::metre : LengthUnit::none,
                                                PNG_UINT_31_MAX)) {
            png_set_pHYs(session.png, session.info, static_cast<png_uint_32>(whole->x),
                         static_cast<png_uint_32>(whole->y),
                         has_unit ? PNG_RESOLUTION_METER : PNG_RESOLUTION_UNKNOWN);
        } else {
            chunks[exif_chunk] = exif_stating(*resolution);
        }
    }
    for (auto& [name, contents] : chunks) {
        png_unknown_chunk chunk{
            {}, reinterpret_cast<png_bytep>(contents.data()), contents.size(), PNG_HAVE_IHDR};
        std::copy_n(name.begin(), 4, chunk.name);
        session.call([&] { png_set_unknown_chunks(session.png, session.info, &chunk, 1); });
    }
}

int color_type_for(int channels) {
    if (channels == 1) return PNG_COLOR_TYPE_GRAY;
    return channels == 3 ? PNG_COLOR_TYPE_RGB : PNG_COLOR_TYPE_RGB_ALPHA;
}

}  // namespace

FileContents decode_png(std::string_view bytes) {
    PngSession session(PngSession::Purpose::reading);
    png_structp png = session.png;
    png_infop info = session.info;
    session.call([&] {
        png_set_read_fn(png, &bytes, take_bytes);
        png_read_info(png, info);
        png_set_expand(png);  // Palettes, fewer than 8 bits, and a colour that is named as transparent.
        if ((png_get_color_type(png, info) & PNG_COLOR_MASK_ALPHA) != 0 ||
            png_get_valid(png, info, PNG_INFO_tRNS) != 0)
            png_set_gray_to_rgb(png);
        use_opencv_order(png);
        png_set_interlace_handling(png);
        png_read_update_info(png, info);
    });
    const cv::Mat pixels(
        size_within_limits(png_get_image_width(png, info), png_get_image_height(png, info)),
        CV_MAKETYPE(png_get_bit_depth(png, info) == 16 ? CV_16U : CV_8U, png_get_channels(png, info)));
    std::vector<png_bytep> rows = rows_of(pixels);
    session.call([&] {
        png_read_image(png, rows.data());
        png_read_end(png, info);
    });

    PngChunks chunks = passed_chunks(session);
    const std::string& animation = chunks[animation_chunk];  // The number of frames comes first.
    if (!animation.empty() && number_at(animation, 0, ByteOrder::big_endian) > 1)
        throw std::runtime_error(is_animated);
    const Metadata metadata = metadata_of(session, chunks);
    return with_exif_applied({pixels, metadata}, chunks[exif_chunk]);
}

std::string encode_png(const FileContents& contents) {
    constexpr int fastest_level = 1;
    constexpr int run_lengths_only = 3;  // zlib's Z_RLE.
    const cv::Mat& pixels = contents.pixels;
    std::vector<png_bytep> rows = rows_of(pixels);
    std::string bytes;
    PngSession session(PngSession::Purpose::writing);
    png_structp png = session.png;
    session.call([&] {
        png_set_write_fn(png, &bytes, append_bytes, [](png_structp /*nothing to flush*/) {});
        png_set_filter(png, PNG_FILTER_TYPE_BASE, PNG_FILTER_SUB);
        png_set_compression_level(png, fastest_level);
        png_set_compression_strategy(png, run_lengths_only);
        png_set_IHDR(png, session.info, pixels.cols, pixels.rows, 8 * static_cast<int>(pixels.elemSize1()),
                     color_type_for(pixels.channels()), PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_BASE,
                     PNG_FILTER_TYPE_BASE);
    });
    set_metadata(session, contents.metadata);
    session.call([&] {
        png_write_info(png, session.info);
        use_opencv_order(png);
        png_write_image(png, rows.data());
        png_write_end(png, nullptr);
    });
    return bytes;
}

}  // namespace examples
