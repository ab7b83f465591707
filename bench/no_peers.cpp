#include "bench/case.hpp"

namespace cuimg::bench {

Call npp_peer(const std::string& /*name*/, const std::vector<Frame>& /*frames*/, const Stream& /*stream*/) {
    return {};
}

}  // namespace cuimg::bench
