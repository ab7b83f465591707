// The weights that a YuvEncoding stands for.
#pragma once

#include <cuimg/nv12.hpp>

#include "kernels/functors/parts/yuv.hpp"
#include "src/base/call.hpp"

namespace cuimg {

void check_encoding(const char* operation, YuvEncoding encoding);
void check_chroma_size(const char* operation, const In& luma, const In& chroma);

// The bits of the samples on either side.
struct YuvDepths {
    int yuv = 8;
    int color = 8;
};

kernels::FromYuv decoding_weights(YuvEncoding encoding, ChannelOrder order, YuvDepths depths = {});
kernels::ToYuv encoding_weights(YuvEncoding encoding, ChannelOrder order);

}  // namespace cuimg
