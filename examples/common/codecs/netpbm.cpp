#include "examples/common/codecs/netpbm.hpp"

#include <limits>
#include <sstream>

#include "examples/common/codecs/file_bytes.hpp"
#include "examples/common/codecs/opencv_codecs.hpp"

namespace examples {
namespace {

// The sample that means white. In a PAM it follows the word MAXVAL, and otherwise the width and the height.
int netpbm_maximum(std::string_view bytes) {
    constexpr std::size_t most_header_bytes = 1 << 20;
    std::istringstream header(std::string(bytes.substr(2, most_header_bytes)));
    const auto next_word = [&] {
        while ((header >> std::ws).peek() == '#')
            header.ignore(std::numeric_limits<std::streamsize>::max(), '\n');
        std::string word;
        if (!(header >> word)) throw std::runtime_error("its header is damaged");
        return word;
    };
    if (starts_with(bytes, "P7")) {
        for (std::string word; word != "MAXVAL";) word = next_word();
    } else {
        next_word();
        next_word();
    }
    return std::stoi(next_word());
}

}  // namespace

// OpenCV leaves a PAM's channels in the file's order. It scales the samples to their type's range only if
// they are bits, or bytes written as text.
FileContents decode_netpbm(std::string_view bytes) {
    cv::Mat pixels = decode_with_opencv(bytes);
    const char kind = bytes[1];
    const bool is_bitmap = kind == '1' || kind == '4';
    const bool is_text = kind == '2' || kind == '3';
    if (is_bitmap || (is_text && pixels.depth() == CV_8U)) return {pixels};

    const int maximum = netpbm_maximum(bytes);
    if (kind == '7' && maximum == 1) throw std::runtime_error("a PAM of bits cannot be read; save it as PBM");
    pixels.convertTo(pixels, pixels.type(), white_at(pixels.depth()) / maximum);
    return {kind == '7' ? in_opencv_order(pixels) : pixels};
}

}  // namespace examples
