#include "src/runtime/temporary.hpp"

#include "kernels/engines/shared/run.hpp"

namespace cuimg {
namespace {

// The tile engine is fastest on rows that are aligned to 16 bytes.
std::size_t pitch_for(Size size, Format format) {
    return kernels::round_up<std::size_t>(size.width * pixel_bytes(format), kernels::vector_bytes);
}

}  // namespace

Temporary::Temporary(const Temporaries& source, Size size, Format format)
    : pixels_(gpu::take(source.caller, *source.pool, pitch_for(size, format) * size.height, source.stream),
              GiveBack{source.pool, source.stream}),
      view_(pixels_.get(), size, pitch_for(size, format), format, Memory::device) {}

ImageView Temporary::view_as(Format format) const {
    return {pixels_.get(), view_.size(), pitch_for(view_.size(), format), format, Memory::device};
}

}  // namespace cuimg
