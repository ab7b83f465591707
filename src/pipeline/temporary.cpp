#include "src/pipeline/temporary.hpp"

#include "kernels/layout/run.hpp"

namespace cuimg {

Temporary Temporaries::make(Size size, Format format) const {
    Temporary made;
    if (pool == nullptr) {
        made.on_host_ = Image(size, format, Memory::host);
        made.view_ = made.on_host_;
        return made;
    }
    // The tuned filters are fastest on rows that start on a vector.
    constexpr std::size_t vector = kernels::vector_bytes;
    const std::size_t pitch = kernels::divide_rounding_up(size.width * pixel_bytes(format), vector) * vector;
    made.on_gpu_ = {gpu::take(caller, *pool, pitch * size.height, stream), Temporary::GiveBack{pool, stream}};
    made.view_ = ImageView(made.on_gpu_.get(), size, pitch, format, Memory::device);
    return made;
}

}  // namespace cuimg
