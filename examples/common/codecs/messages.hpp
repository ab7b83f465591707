#pragma once

#include <cstdio>
#include <memory>
#include <string>

namespace examples {

// The codecs under OpenCV print to the standard error stream, even about good files, and some report damage
// in no other way. While one of these exists, it collects what they print.
class CodecMessages {
public:
    CodecMessages();
    ~CodecMessages();
    CodecMessages(const CodecMessages&) = delete;
    CodecMessages& operator=(const CodecMessages&) = delete;

    std::string text() const;

private:
    std::unique_ptr<std::FILE, int (*)(std::FILE*)> log_;
    int real_stderr_;
};

}  // namespace examples
