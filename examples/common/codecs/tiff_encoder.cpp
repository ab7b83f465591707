#include "examples/common/codecs/tiff_encoder.hpp"

#include <tiffio.h>

#include <algorithm>
#include <cstdio>
#include <memory>
#include <new>
#include <stdexcept>

#include "examples/common/codecs/exif.hpp"
#include "examples/common/codecs/tiff_reports.hpp"

namespace examples {
namespace {

// A file for libtiff to write to.
struct TiffInMemory {
    std::string bytes;
    std::size_t position = 0;

    TIFF* open() {
        const auto read = [](thandle_t /*file*/, void* /*data*/, tmsize_t /*count*/) -> tmsize_t {
            return 0;
        };
        const auto close = [](thandle_t /*file*/) { return 0; };
        const auto size = [](thandle_t file) -> toff_t {
            return static_cast<TiffInMemory*>(file)->bytes.size();
        };
        return TIFFClientOpen("the output", "w", this, read, write, seek, close, size, nullptr, nullptr);
    }

    static tmsize_t write(thandle_t handle, void* data, tmsize_t count) try {
        TiffInMemory& file = *static_cast<TiffInMemory*>(handle);
        file.bytes.resize(std::max<std::size_t>(file.bytes.size(), file.position + count));
        std::copy_n(static_cast<const char*>(data), count, file.bytes.data() + file.position);
        file.position += count;
        return count;
    } catch (const std::bad_alloc&) {
        return 0;
    }

    static toff_t seek(thandle_t handle, toff_t offset, int origin) {
        TiffInMemory& file = *static_cast<TiffInMemory*>(handle);
        if (origin != SEEK_CUR) file.position = origin == SEEK_END ? file.bytes.size() : 0;
        return file.position += offset;
    }
};

void describe_pixels(TIFF* tiff, const cv::Mat& pixels) {
    TIFFSetField(tiff, TIFFTAG_IMAGEWIDTH, pixels.cols);
    TIFFSetField(tiff, TIFFTAG_IMAGELENGTH, pixels.rows);
    TIFFSetField(tiff, TIFFTAG_SAMPLESPERPIXEL, pixels.channels());
    TIFFSetField(tiff, TIFFTAG_BITSPERSAMPLE, 8 * static_cast<int>(pixels.elemSize1()));
    TIFFSetField(tiff, TIFFTAG_PHOTOMETRIC,
                 pixels.channels() == 1 ? PHOTOMETRIC_MINISBLACK : PHOTOMETRIC_RGB);
    TIFFSetField(tiff, TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG);
    TIFFSetField(tiff, TIFFTAG_ROWSPERSTRIP, TIFFDefaultStripSize(tiff, 0));
    const std::uint16_t straight_alpha = EXTRASAMPLE_UNASSALPHA;
    if (pixels.channels() == 4) TIFFSetField(tiff, TIFFTAG_EXTRASAMPLES, 1, &straight_alpha);
    if (pixels.depth() == CV_32F) {
        TIFFSetField(tiff, TIFFTAG_SAMPLEFORMAT, SAMPLEFORMAT_IEEEFP);
        return;
    }
    const bool is_signed = pixels.depth() == CV_16S || pixels.depth() == CV_32S;
    TIFFSetField(tiff, TIFFTAG_SAMPLEFORMAT, is_signed ? SAMPLEFORMAT_INT : SAMPLEFORMAT_UINT);
    TIFFSetField(tiff, TIFFTAG_COMPRESSION, COMPRESSION_LZW);
    TIFFSetField(tiff, TIFFTAG_PREDICTOR, PREDICTOR_HORIZONTAL);
}

void describe_meaning(TIFF* tiff, const Metadata& metadata) {
    if (const std::string& profile = metadata.color_space.icc_profile; !profile.empty())
        TIFFSetField(tiff, TIFFTAG_ICCPROFILE, static_cast<std::uint32_t>(profile.size()), profile.data());
    if (!metadata.resolution) return;
    const ResolutionTags tags = tags_of(*metadata.resolution);
    TIFFSetField(tiff, TIFFTAG_XRESOLUTION, tags.x);
    TIFFSetField(tiff, TIFFTAG_YRESOLUTION, tags.y);
    TIFFSetField(tiff, TIFFTAG_RESOLUTIONUNIT, tags.unit);
}

}  // namespace

std::string encode_tiff(const FileContents& contents) {
    const TiffReports reports;
    const auto check = [&](bool succeeded) {
        if (!succeeded) throw std::runtime_error(reports.first_error());
    };
    TiffInMemory file;
    std::unique_ptr<TIFF, void (*)(TIFF*)> tiff(file.open(), TIFFClose);
    check(tiff != nullptr);
    describe_pixels(tiff.get(), contents.pixels);
    describe_meaning(tiff.get(), contents.metadata);
    for (int y = 0; y < contents.pixels.rows; ++y) {
        // Swapping red and blue is its own inverse. libtiff changes the row that it is given.
        cv::Mat row = in_opencv_order(contents.pixels.row(y)).clone();
        check(TIFFWriteScanline(tiff.get(), row.data, y, 0) == 1);
    }
    check(TIFFWriteDirectory(tiff.get()) == 1);
    tiff.reset();
    return std::move(file.bytes);
}

}  // namespace examples
