#include <cuimg/version.hpp>

namespace cuimg {

const char* version() noexcept {
    return CUIMG_VERSION_TEXT;
}

}  // namespace cuimg
