// JPEG through libjpeg-turbo.
#include "examples/common/codecs/jpeg.hpp"

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>  // jpeglib.h needs it first.
#include <cstdlib>
#include <memory>
#include <stdexcept>
#include <system_error>

#include <jpeglib.h>

#include <jerror.h>

#include "examples/common/codecs/error_trap.hpp"
#include "examples/common/codecs/exif.hpp"
#include "examples/common/codecs/file_bytes.hpp"

namespace examples {
namespace {

constexpr int exif_marker = JPEG_APP0 + 1;
constexpr int icc_marker = JPEG_APP0 + 2;
// By the value of JFIF's field.
constexpr std::array jfif_units{LengthUnit::none, LengthUnit::inch, LengthUnit::centimetre};

// Takes libjpeg's errors and warnings. libjpeg makes up what is missing from a damaged file, and only warns.
struct JpegReports : jpeg_error_mgr {
    using Text = std::array<char, JMSG_LENGTH_MAX>;

    ErrorTrap trap;
    bool ended_early = false;
    // The first warning of each kind, or empty.
    Text made_up_pixels{};
    Text bytes_left_over{};

    JpegReports() : jpeg_error_mgr() {
        jpeg_std_error(this);
        error_exit = [](j_common_ptr codec) {
            Text text{};
            codec->err->format_message(codec, text.data());
            static_cast<JpegReports*>(codec->err)->trap.escape(text.data());
        };
        emit_message = [](j_common_ptr codec, int level) {
            if (level < 0) static_cast<JpegReports*>(codec->err)->note_warning(codec);
        };
    }

    // Bytes that are left over need not be damage. Cameras leave some between the headers, and a little
    // padding or a run of zeros after the pixels.
    static constexpr int most_padding_bytes = 16;

    void note_warning(j_common_ptr codec) {
        Text text{};
        format_message(codec, text.data());
        const auto keep_in = [&](Text& first) {
            if (first.front() == 0) first = text;
        };
        ended_early |= msg_code == JWRN_JPEG_EOF;
        if (msg_code == JWRN_EXTRANEOUS_DATA) {
            const bool follows_pixels = msg_parm.i[1] >= JPEG_RST0 && msg_parm.i[1] <= JPEG_EOI;
            if (follows_pixels && msg_parm.i[0] > most_padding_bytes) keep_in(bytes_left_over);
        } else if (msg_code != JWRN_BOGUS_ICC && starts_with(text.data(), "Corrupt JPEG data")) {
            keep_in(made_up_pixels);
        }
    }

    // Empty if the pixels are sound.
    std::string damage(std::string_view bytes) const {
        if (made_up_pixels.front() != 0) return made_up_pixels.data();
        const bool ends_in_zeros =
            bytes.find(std::string(most_padding_bytes, '\0') + "\xFF\xD9") != std::string_view::npos;
        return ends_in_zeros ? "" : bytes_left_over.data();
    }
};

// `Codec` is libjpeg's compressor or decompressor.
template <class Codec>
struct JpegSession {
    JpegReports reports;
    Codec codec{};
    unsigned char* allocated = nullptr;  // What libjpeg has handed over: a profile, or the encoded file.

    JpegSession() { codec.err = &reports; }
    ~JpegSession() {
        jpeg_destroy(reinterpret_cast<j_common_ptr>(&codec));
        std::free(allocated);
    }
    JpegSession(const JpegSession&) = delete;
    JpegSession& operator=(const JpegSession&) = delete;
};

std::string exif_of(const jpeg_decompress_struct& codec) {
    for (jpeg_saved_marker_ptr marker = codec.marker_list; marker != nullptr; marker = marker->next) {
        const std::string_view contents = bytes_at(marker->data, marker->data_length);
        if (marker->marker == exif_marker && starts_with(contents, "Exif"))
            return std::string(contents.substr(std::min(exif_prefix.size(), contents.size())));
    }
    return {};
}

std::optional<Resolution> jfif_resolution(const jpeg_decompress_struct& codec) {
    const LengthUnit unit =
        codec.density_unit < jfif_units.size() ? jfif_units[codec.density_unit] : LengthUnit::none;
    if (unit == LengthUnit::none && codec.X_density == codec.Y_density) return std::nullopt;
    return stated_resolution(codec.X_density, codec.Y_density, unit);
}

// False if JFIF's 16-bit whole numbers cannot hold it.
bool set_jfif_resolution(jpeg_compress_struct& codec, const Resolution& resolution) {
    // The resolution's own unit comes first, as it needs no rounding.
    for (const LengthUnit unit : {resolution.unit, LengthUnit::inch, LengthUnit::centimetre}) {
        const auto code = std::find(jfif_units.begin(), jfif_units.end(), unit) - jfif_units.begin();
        const std::optional<Resolution> whole = in_whole_numbers(resolution, unit, UINT16_MAX);
        if (!whole || unit == LengthUnit::metre) continue;
        codec.density_unit = static_cast<UINT8>(code);
        codec.X_density = static_cast<UINT16>(whole->x);
        codec.Y_density = static_cast<UINT16>(whole->y);
        return true;
    }
    return false;
}

// A JPEG stores its inks inverted, so 255 is none. The rounding is that of OpenCV's imread().
cv::Mat bgr_of_inks(const cv::Mat& cmyk) {
    cv::Mat bgr(cmyk.size(), CV_8UC3);
    std::transform(
        cmyk.begin<cv::Vec4b>(), cmyk.end<cv::Vec4b>(), bgr.begin<cv::Vec3b>(), [](const cv::Vec4b& inks) {
            const auto light = [&](int ink) { return inks[3] - (255 - inks[ink]) * inks[3] / 256; };
            return cv::Vec3b(light(2), light(1), light(0));
        });
    return bgr;
}

J_COLOR_SPACE color_space_in_memory(int components) {
    if (components == 1) return JCS_GRAYSCALE;
    return components == 4 ? JCS_CMYK : JCS_EXT_BGR;
}

}  // namespace

FileContents decode_jpeg(const std::filesystem::path& path, std::string_view bytes) {
    // With the whole file in memory, libjpeg-turbo takes a faster path that passes over bad Huffman codes.
    const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::fopen(path.string().c_str(), "rb"),
                                                               std::fclose);
    if (!file) throw std::runtime_error(std::generic_category().message(errno));

    JpegSession<jpeg_decompress_struct> session;
    jpeg_decompress_struct& codec = session.codec;
    JpegReports& reports = session.reports;
    const auto check = [&](bool succeeded) {
        if (reports.ended_early) throw std::runtime_error(is_cut_short);
        if (!succeeded)
            throw std::runtime_error(std::string("it is damaged, or a rare kind of JPEG: ") +
                                     reports.trap.message());
    };

    unsigned int profile_size = 0;
    check(reports.trap.completes([&] {
        jpeg_create_decompress(&codec);
        jpeg_stdio_src(&codec, file.get());
        for (const int marker : {exif_marker, icc_marker}) jpeg_save_markers(&codec, marker, UINT16_MAX);
        jpeg_read_header(&codec, TRUE);
        jpeg_read_icc_profile(&codec, &session.allocated, &profile_size);
        codec.out_color_space = color_space_in_memory(codec.num_components);
        jpeg_calc_output_dimensions(&codec);
    }));
    const std::string exif = exif_of(codec);
    FileContents stored{
        cv::Mat(size_within_limits(codec.image_width, codec.image_height), CV_8UC(codec.output_components)),
        {{std::string(bytes_at(session.allocated, profile_size)), {}}, jfif_resolution(codec)}};

    check(reports.trap.completes([&] {
        jpeg_start_decompress(&codec);
        for (int y = 0; y < stored.pixels.rows; ++y) {
            JSAMPROW row = stored.pixels.ptr(y);
            jpeg_read_scanlines(&codec, &row, 1);
        }
    }));
    // An error after the last row has spoilt no pixel.
    reports.trap.completes([&] { jpeg_finish_decompress(&codec); });
    if (reports.ended_early) throw std::runtime_error(is_cut_short);
    if (const std::string damage = reports.damage(bytes); !damage.empty())
        throw std::runtime_error("it is damaged: " + damage);

    if (stored.pixels.channels() == 4) stored.pixels = bgr_of_inks(stored.pixels);
    return with_exif_applied(std::move(stored), exif);
}

std::string encode_jpeg(const FileContents& contents) {
    constexpr int quality = 95;
    cv::Mat pixels = contents.pixels.channels() == 4 ? as_bgr(contents.pixels) : contents.pixels;
    const std::string& profile = contents.metadata.color_space.icc_profile;
    if (profile.size() > std::size_t{255} * 65519)
        throw std::runtime_error("JPEG cannot hold a colour profile of over 16 MB; use .tiff");

    JpegSession<jpeg_compress_struct> session;
    jpeg_compress_struct& codec = session.codec;
    const auto call = [&](const auto& calls) {
        if (!session.reports.trap.completes(calls)) throw std::runtime_error(session.reports.trap.message());
    };
    unsigned char* encoded = nullptr;
    unsigned long size = 0;
    call([&] {
        jpeg_create_compress(&codec);
        jpeg_mem_dest(&codec, &encoded, &size);
        codec.image_width = pixels.cols;
        codec.image_height = pixels.rows;
        codec.input_components = pixels.channels();
        codec.in_color_space = color_space_in_memory(pixels.channels());
        jpeg_set_defaults(&codec);
        jpeg_set_quality(&codec, quality, TRUE);
    });

    std::string exif;
    if (const auto& resolution = contents.metadata.resolution;
        resolution && !set_jfif_resolution(codec, *resolution))
        exif = std::string(exif_prefix) + exif_stating(*resolution);
    call([&] {
        jpeg_start_compress(&codec, TRUE);
        if (!exif.empty())
            jpeg_write_marker(&codec, exif_marker, unsigned_data(exif),
                              static_cast<unsigned int>(exif.size()));
        if (!profile.empty())
            jpeg_write_icc_profile(&codec, unsigned_data(profile), static_cast<unsigned int>(profile.size()));
        for (int y = 0; y < pixels.rows; ++y) {
            JSAMPROW row = pixels.ptr(y);
            jpeg_write_scanlines(&codec, &row, 1);
        }
        jpeg_finish_compress(&codec);
    });
    session.allocated = encoded;  // Until now, libjpeg may have moved the buffer without saying so.
    return std::string(bytes_at(encoded, size));
}

}  // namespace examples
