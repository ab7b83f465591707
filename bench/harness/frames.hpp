// The sets of images that a case rotates over.
#pragma once

#include "bench/harness/case.hpp"

namespace cuimg::bench {

Shapes shapes_of(const Case& test, Size size);

// Each input read once, and each output written once.
std::size_t bytes_moved(const Case& test, Size size);

// Device images are cut from random memory that all cases share, so only the newest Frames is valid.
class Frames {
public:
    Frames(const Case& test, Size size, int sets, const Stream& stream);

    const std::vector<Frame>& all() const { return frames_; }
    const Frame& first() const { return frames_.front(); }

private:
    std::vector<Image> host_images_;
    std::vector<Frame> frames_;
};

}  // namespace cuimg::bench
