// A TIFF that is open in libtiff, whose failures are exceptions.
#pragma once

#include <tiffio.h>
#include <opencv2/core.hpp>

#include <cstdint>
#include <filesystem>
#include <memory>

namespace examples {

class TiffFile {
public:
    // Selects the file's picture, and throws unless there is exactly one. Previews do not count.
    explicit TiffFile(const std::filesystem::path& path);

    TIFF* handle() const { return tiff_.get(); }
    cv::Size size() const { return size_; }

    // `T` must be the tag's type. The result is 0 if the tag has neither a value nor a default.
    template <class T = std::uint16_t>
    T field(std::uint32_t tag) const {
        T value{};
        TIFFGetFieldDefaulted(handle(), tag, &value);
        return value;
    }

    // Whether a pixel has more samples than colours, but the file has no ExtraSamples tag to say what they
    // are.
    bool lacks_extra_samples_tag() const { return lacks_extra_samples_tag_; }

    // All the samples, interleaved, however they are stored. `depth` is OpenCV's, and has room for `bits`.
    cv::Mat read_samples(int depth, int bits) const;

    // Has libtiff convert a colour space such as CMYK to 8-bit RGB. The rows stay as they are stored.
    cv::Mat read_as_rgb() const;

private:
    void select_picture();

    std::unique_ptr<TIFF, void (*)(TIFF*)> tiff_{nullptr, TIFFClose};
    cv::Size size_;
    bool lacks_extra_samples_tag_ = false;
};

}  // namespace examples
