#include "examples/common/codec_messages.hpp"

#include <unistd.h>

#include <cerrno>
#include <system_error>

namespace examples {

CodecMessages::CodecMessages() : log_(std::tmpfile(), std::fclose) {
    if (!log_) throw std::system_error(errno, std::generic_category(), "cannot create a temporary file");
    real_stderr_ = dup(STDERR_FILENO);
    dup2(fileno(log_.get()), STDERR_FILENO);
}

CodecMessages::~CodecMessages() {
    dup2(real_stderr_, STDERR_FILENO);
    close(real_stderr_);
}

std::string CodecMessages::text() const {
    std::string text(4096, '\0');
    if (std::fseek(log_.get(), 0, SEEK_SET) != 0) return {};
    text.resize(std::fread(text.data(), 1, text.size(), log_.get()));
    return text;
}

}  // namespace examples
