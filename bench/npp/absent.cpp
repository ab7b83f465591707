#include "bench/npp/peer.hpp"

namespace cuimg::bench {

std::vector<Route> npp_routes(const std::string& /*name*/, const std::vector<Frame>& /*frames*/,
                              const Stream& /*stream*/) {
    return {};
}

}  // namespace cuimg::bench
