#include "bench/case.hpp"

namespace cuimg::bench {

Call npp_peer(const std::string& /*name*/, Size /*size*/, const Stream& /*stream*/) {
    return {};
}

}  // namespace cuimg::bench
