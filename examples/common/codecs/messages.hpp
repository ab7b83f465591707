#pragma once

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

    // The start of what has been printed since the last call.
    std::string take() const;

private:
    int pipe_;
    int real_stderr_;
};

}  // namespace examples
