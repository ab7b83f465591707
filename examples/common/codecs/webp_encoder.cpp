#include "examples/common/codecs/webp_encoder.hpp"

#include <memory>
#include <stdexcept>

#if CUIMG_WITH_WEBP
#include <webp/encode.h>
#endif

namespace examples {

#if CUIMG_WITH_WEBP

std::vector<unsigned char> encode_exact_webp(const cv::Mat& bgra) {
    WebPConfig settings;
    WebPPicture picture;
    if (WebPConfigInit(&settings) == 0 || WebPPictureInit(&picture) == 0)
        throw std::runtime_error("libwebp is not the version that this program was built with");
    settings.lossless = 1;
    settings.exact = 1;

    WebPMemoryWriter bytes;
    WebPMemoryWriterInit(&bytes);
    const std::unique_ptr<WebPMemoryWriter, void (*)(WebPMemoryWriter*)> bytes_owner(&bytes,
                                                                                     WebPMemoryWriterClear);
    const std::unique_ptr<WebPPicture, void (*)(WebPPicture*)> picture_owner(&picture, WebPPictureFree);
    picture.use_argb = 1;
    picture.width = bgra.cols;
    picture.height = bgra.rows;
    picture.writer = WebPMemoryWrite;
    picture.custom_ptr = &bytes;
    if (WebPPictureImportBGRA(&picture, bgra.data, static_cast<int>(bgra.step)) == 0 ||
        WebPEncode(&settings, &picture) == 0)
        throw std::runtime_error("encoding failed");
    return {bytes.mem, bytes.mem + bytes.size};
}

#else

std::vector<unsigned char> encode_exact_webp(const cv::Mat& /*bgra*/) {
    throw std::runtime_error(
        "this build has no libwebp, so a WebP would lose the colours of fully transparent pixels; use .png "
        "or .tiff");
}

#endif

}  // namespace examples
