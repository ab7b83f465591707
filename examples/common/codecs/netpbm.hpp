#pragma once

#include <string_view>

#include "examples/common/codecs/layout.hpp"

namespace examples {

// PBM, PGM, PPM and PAM.
FileContents decode_netpbm(std::string_view bytes);

}  // namespace examples
