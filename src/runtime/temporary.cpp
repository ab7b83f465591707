#include "src/runtime/temporary.hpp"

#include "kernels/engines/shared/run.hpp"

namespace cuimg {

Temporary::Temporary(const Temporaries& source, Size size, Format format) {
    // The tile engine is fastest on rows that are aligned to 16 bytes.
    const auto pitch =
        kernels::round_up<std::size_t>(size.width * pixel_bytes(format), kernels::vector_bytes);
    pixels_ = {gpu::take(source.caller, *source.pool, pitch * size.height, source.stream),
               GiveBack{source.pool, source.stream}};
    view_ = ImageView(pixels_.get(), size, pitch, format, Memory::device);
}

}  // namespace cuimg
