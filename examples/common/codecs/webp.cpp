// WebP through libwebp. OpenCV's encoder would replace the colours of fully transparent pixels with whatever
// compresses best.
#include "examples/common/codecs/webp.hpp"

#include <webp/decode.h>
#include <webp/demux.h>
#include <webp/encode.h>
#include <webp/mux.h>

#include <memory>
#include <stdexcept>

#include "examples/common/codecs/exif.hpp"
#include "examples/common/codecs/file_bytes.hpp"
#include "examples/common/codecs/opencv_codecs.hpp"

namespace examples {
namespace {

template <class Object>
using WebpOwner = std::unique_ptr<Object, void (*)(Object*)>;

WebPData webp_data(std::string_view bytes) {
    return {unsigned_data(bytes), bytes.size()};
}

// Empty if the file has no such chunk.
std::string_view webp_chunk(std::string_view bytes, const char* name) {
    const WebPData data = webp_data(bytes);
    const WebpOwner<WebPDemuxer> file(WebPDemux(&data), WebPDemuxDelete);
    WebPChunkIterator found{};
    const WebpOwner<WebPChunkIterator> found_owner(&found, WebPDemuxReleaseChunkIterator);
    if (!file || WebPDemuxGetChunk(file.get(), name, 1, &found) == 0) return {};
    return bytes_at(found.chunk.bytes, found.chunk.size);
}

std::string lossless_webp(const cv::Mat& bgr_or_bgra) {
    WebPConfig settings;
    WebPPicture picture;
    if (WebPConfigInit(&settings) == 0 || WebPPictureInit(&picture) == 0)
        throw std::runtime_error("libwebp is not the version that this program was built with");
    settings.lossless = 1;
    settings.exact = 1;

    WebPMemoryWriter bytes;
    WebPMemoryWriterInit(&bytes);
    const WebpOwner<WebPMemoryWriter> bytes_owner(&bytes, WebPMemoryWriterClear);
    const WebpOwner<WebPPicture> picture_owner(&picture, WebPPictureFree);
    picture.use_argb = 1;
    picture.width = bgr_or_bgra.cols;
    picture.height = bgr_or_bgra.rows;
    picture.writer = WebPMemoryWrite;
    picture.custom_ptr = &bytes;
    const auto import_pixels = bgr_or_bgra.channels() == 4 ? WebPPictureImportBGRA : WebPPictureImportBGR;
    if (import_pixels(&picture, bgr_or_bgra.data, static_cast<int>(bgr_or_bgra.step)) == 0 ||
        WebPEncode(&settings, &picture) == 0)
        throw std::runtime_error("encoding failed");
    return std::string(bytes_at(bytes.mem, bytes.size));
}

std::string with_chunk(std::string bytes, const char* name, std::string_view contents) {
    if (contents.empty()) return bytes;
    const WebPData before = webp_data(bytes);
    const WebPData chunk = webp_data(contents);
    WebPData after{};
    const WebpOwner<WebPData> after_owner(&after, WebPDataClear);
    const WebpOwner<WebPMux> file(WebPMuxCreate(&before, 0), WebPMuxDelete);
    if (!file || WebPMuxSetChunk(file.get(), name, &chunk, 0) != WEBP_MUX_OK ||
        WebPMuxAssemble(file.get(), &after) != WEBP_MUX_OK)
        throw std::runtime_error(std::string("libwebp could not add the chunk ") + name);
    return std::string(bytes_at(after.bytes, after.size));
}

}  // namespace

FileContents decode_webp(std::string_view bytes) {
    WebPBitstreamFeatures features{};
    WebPGetFeatures(unsigned_data(bytes), bytes.size(), &features);
    if (features.has_animation != 0) throw std::runtime_error(is_animated);
    return with_exif_applied({decode_with_opencv(bytes), {{std::string(webp_chunk(bytes, "ICCP")), {}}, {}}},
                             webp_chunk(bytes, "EXIF"));
}

std::string encode_webp(const FileContents& contents) {
    const auto& [color_space, resolution] = contents.metadata;
    // A WebP is always in colour, so a gray profile would not describe it.
    std::string bytes =
        lossless_webp(contents.pixels.channels() == 1 ? as_bgr(contents.pixels) : contents.pixels);
    bytes = with_chunk(std::move(bytes), "ICCP", profile_for(3, color_space.icc_profile));
    return with_chunk(std::move(bytes), "EXIF", resolution ? exif_stating(*resolution) : "");
}

}  // namespace examples
