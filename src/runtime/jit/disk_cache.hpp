// Compiled kernels on disk, a file each. Whatever goes wrong here only costs a compilation, so nothing
// throws. A *remark* says what it was, for explain().
#pragma once

#include <string>

namespace cuimg::jit {

struct CachedCode {
    std::string code;    // Empty if there is none.
    std::string remark;  // Empty if the cache works, whether or not it has the kernel.
};

CachedCode read_cached(const std::string& key);

// Returns a remark, which is empty if the file was written.
std::string write_cached(const std::string& key, const std::string& code);

}  // namespace cuimg::jit
