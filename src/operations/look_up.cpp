#include <cuimg/look_up.hpp>

#include <cstring>

#include "kernels/functors/look_up.hpp"
#include "src/base/fail.hpp"
#include "src/graph/pointwise_node.hpp"
#include "src/graph/step.hpp"

namespace cuimg {
namespace {

PointwiseNode look_up_node(const std::vector<std::uint8_t>& table) {
    constexpr const char* name = "look_up";
    kernels::LookUp filled{};
    if (table.size() != sizeof filled.table) {
        fail(ErrorCode::invalid_argument, name, "table has ", table.size(), " entries; it needs ",
             kernels::LookUp::entries);
    }
    std::memcpy(filled.table, table.data(), sizeof filled.table);
    return pointwise<kernels::LookUpFunctors>(
        name, [filled](auto& functor, const Binding& /*binding*/) { functor = filled; });
}

}  // namespace

void look_up(ConstImageView src, ImageView dst, const std::vector<std::uint8_t>& table, StreamRef stream) {
    look_up(src, dst, table, WriteOptions(), stream);
}

void look_up(ConstImageView src, ImageView dst, const std::vector<std::uint8_t>& table,
             const WriteOptions& options, StreamRef stream) {
    run(look_up_node(table), In{"src", src}, Out{"dst", dst}, options, stream);
}

Pipeline& Pipeline::look_up(const std::vector<std::uint8_t>& table, const WriteOptions& options) {
    return append(step(look_up_node(table), options));
}

}  // namespace cuimg
