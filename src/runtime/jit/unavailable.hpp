#pragma once

#include <stdexcept>

namespace cuimg::jit {

// Why a kernel cannot be compiled or loaded. It never reaches the caller: the steps run one by one, and
// explain() gives the reason.
class Unavailable : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

}  // namespace cuimg::jit
