// Small tables that a kernel makes once, and later calls read, such as the weights of a resize.
//
// A captured graph may refer to a table for as long as it likes. So none is ever changed or freed, and each
// context has a fixed room for them.
#pragma once

#include <cuimg/stream.hpp>

#include <array>
#include <cstddef>
#include <functional>

namespace cuimg {

inline constexpr std::size_t kept_table_bytes = 4 << 20;

// All that a table's contents depend on.
using TableKey = std::array<int, 7>;

// The table in the current context, which the stream's next kernel may read, or null if the caller must make
// its own. It never waits. `make(memory)` queues the work that fills the table on the stream.
void* kept_table(const char* operation, const TableKey& key, std::size_t bytes, StreamRef stream,
                 const std::function<void(void*)>& make);

}  // namespace cuimg
