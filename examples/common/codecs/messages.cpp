// The messages go into a pipe, which needs no disk. Once it is full, further ones are dropped.
#include "examples/common/codecs/messages.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <iostream>
#include <system_error>

namespace examples {

CodecMessages::CodecMessages() {
    std::array<int, 2> ends{};
    if (pipe(ends.data()) != 0) throw std::system_error(errno, std::generic_category(), "cannot make a pipe");
    for (const int end : ends) fcntl(end, F_SETFL, O_NONBLOCK);
    pipe_ = ends[0];
    real_stderr_ = dup(STDERR_FILENO);
    dup2(ends[1], STDERR_FILENO);
    close(ends[1]);
}

CodecMessages::~CodecMessages() {
    dup2(real_stderr_, STDERR_FILENO);
    close(real_stderr_);
    close(pipe_);
    std::cerr.clear();  // A dropped message leaves it in a failed state.
}

std::string CodecMessages::take() const {
    std::string text(4096, '\0');
    text.resize(std::max<ssize_t>(read(pipe_, text.data(), text.size()), 0));
    return text;
}

}  // namespace examples
