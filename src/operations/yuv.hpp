// What the operations on NV12 share.
#pragma once

#include <cuimg/nv12.hpp>

#include "kernels/functors/parts/yuv.hpp"
#include "src/base/call.hpp"

namespace cuimg {

void check_encoding(const char* operation, YuvEncoding encoding);
void check_chroma_size(const char* operation, const In& luma, const In& chroma);

kernels::FromYuv from_yuv(YuvEncoding encoding, ChannelOrder order);
kernels::ToYuv to_yuv(YuvEncoding encoding, ChannelOrder order);

}  // namespace cuimg
