#include "examples/cli/second_image.hpp"

#include <filesystem>
#include <stdexcept>

#include "examples/common/image_file.hpp"

namespace examples {
namespace {

bool may_be_a_name(const std::string& text) {
    return text.rfind('@', 0) == 0;
}

std::string text_of(cuimg::Size size) {
    return std::to_string(size.width) + "x" + std::to_string(size.height);
}

void check_size(const Picture& picture, const std::string& what, cuimg::Size size) {
    if (size == picture.size) return;
    throw std::invalid_argument(what + " is " + text_of(size) + ", but the image is " +
                                text_of(picture.size));
}

}  // namespace

SecondImage::SecondImage(std::string text) : text_(std::move(text)) {
    std::error_code unreadable;
    if (!may_be_a_name(text_) || std::filesystem::is_regular_file(text_, unreadable))
        file_ = std::make_shared<cuimg::Image>(read_image(text_).image);
}

Input SecondImage::beside(Picture& picture) const {
    if (may_be_a_name(text_) && (!file_ || picture.by_name.count(text_.substr(1)) != 0)) {
        const KeptPicture& kept = picture.named(text_.substr(1));
        check_size(picture, text_, kept.size);
        return kept.image;
    }
    check_size(picture, "the file", file_->size());
    return picture.add_input(file_);
}

Input SecondImage::as_partner_of(Picture& picture) const {
    const Input other = beside(picture);
    change_format(picture, common_format(picture.format(), other.format()));
    return picture.branch(other,
                          [format = picture.format()](cuimg::Pipeline& steps) { adapt(steps, format); });
}

}  // namespace examples
