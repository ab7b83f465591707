#include "src/runtime/gpu/description.hpp"

#include <array>
#include <cstdlib>
#include <string>
#include <string_view>
#include <utility>

#include "src/base/fail.hpp"

namespace cuimg::gpu {
namespace {

std::optional<Description> gpu_named(const char* name) {
    constexpr std::array<std::pair<std::string_view, Description>, 5> gpus{{
        {"p4", {{6, 1}, 20, 2048, 32, 96 << 10, true}},
        {"t4", {{7, 5}, 40, 1024, 16, 64 << 10, true}},
        {"t4_without_pools", {{7, 5}, 40, 1024, 16, 64 << 10, false}},
        {"a10", {{8, 6}, 72, 1536, 16, 100 << 10, true}},
        {"orin", {{8, 7}, 8, 1536, 16, 164 << 10, true}},
    }};
    if (name == nullptr || *name == 0) return std::nullopt;
    std::string names;
    for (const auto& [known, description] : gpus) {
        if (known == name) return description;
        names.append(names.empty() ? "" : ", ").append(known);
    }
    fail(ErrorCode::invalid_argument, "CUIMG_TEST_GPU", "it is ", name, "; accepted: ", names);
}

}  // namespace

const std::optional<Description>& pretended_gpu() {
    static const std::optional<Description> chosen = gpu_named(std::getenv("CUIMG_TEST_GPU"));
    return chosen;
}

}  // namespace cuimg::gpu
