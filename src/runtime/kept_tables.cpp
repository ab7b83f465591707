#include "src/runtime/kept_tables.hpp"

#include <algorithm>
#include <map>
#include <mutex>

#include "kernels/core/base.hpp"
#include "src/runtime/gpu/runtime.hpp"

namespace cuimg {
namespace {

struct KeptTable {
    void* memory;
    detail::Resource
        made;  // A marker after the kernel that fills it. Empty once that is known to have ended.
};

struct ContextTables {
    detail::Resource memory;
    std::size_t used = 0;
    std::map<TableKey, KeptTable> tables;
    // Only a table that is asked for twice in a short while is kept, so that sizes which never return do not
    // use up the room.
    std::array<TableKey, 16> recent{};
    std::size_t next_recent = 0;

    bool is_recent(const TableKey& key) {
        if (std::find(recent.begin(), recent.end(), key) != recent.end()) return true;
        recent.at(next_recent++ % recent.size()) = key;
        return false;
    }
};

}  // namespace

void* kept_table(const char* operation, const TableKey& key, std::size_t bytes, StreamRef stream,
                 const std::function<void(void*)>& make) {
    // Never destroyed, so that calls still work in the destructors of a user's globals.
    static auto& mutex = *new std::mutex;
    static auto& by_context = *new std::map<unsigned long long, ContextTables>;
    const gpu::Context context = gpu::current_context(operation);
    const std::scoped_lock lock(mutex);
    ContextTables& own = by_context[context.id];
    if (const auto known = own.tables.find(key); known != own.tables.end()) {
        KeptTable& table = known->second;
        if (table.made.get() != nullptr && !gpu::has_happened(operation, table.made)) return nullptr;
        table.made = {};
        return table.memory;
    }
    if (!own.is_recent(key) || own.used + bytes > kept_table_bytes || gpu::is_capturing(operation, stream))
        return nullptr;

    if (own.memory.get() == nullptr) own.memory = gpu::allocate(operation, kept_table_bytes, Memory::device);
    KeptTable table{static_cast<char*>(own.memory.get()) + own.used, gpu::create_marker(operation)};
    constexpr std::size_t alignment = 256;
    own.used += kernels::round_up(bytes, alignment);
    make(table.memory);
    gpu::place_marker(operation, table.made, stream);
    return own.tables.emplace(key, std::move(table)).first->second.memory;
}

}  // namespace cuimg
