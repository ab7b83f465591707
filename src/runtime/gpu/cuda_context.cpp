#include "src/runtime/gpu/cuda_context.hpp"

#include <array>
#include <map>
#include <mutex>

#include "src/runtime/gpu/cuda_capture.hpp"
#include "src/runtime/gpu/cuda_driver.hpp"

namespace cuimg::gpu {
namespace {

unsigned long long id_of(CUcontext context) {
    unsigned long long id = 0;
    CUIMG_DRIVER(cuCtxGetId)(context, &id);
    return id;
}

// It does not start the context. The handle is null while the GPU has none.
Context primary_context(int gpu) {
    CUdevice device = 0;
    unsigned flags = 0;
    int active = 0;
    CUcontext context = nullptr;
    if (CUIMG_DRIVER(cuDeviceGet)(&device, gpu) != CUDA_SUCCESS ||
        CUIMG_DRIVER(cuDevicePrimaryCtxGetState)(device, &flags, &active) != CUDA_SUCCESS || active == 0 ||
        CUIMG_DRIVER(cuDevicePrimaryCtxRetain)(&context, device) != CUDA_SUCCESS)
        return {};
    const unsigned long long id = id_of(context);
    CUIMG_DRIVER(cuDevicePrimaryCtxRelease)(device);
    return {context, id, gpu};
}

struct Allocation {
    unsigned long long id = 0;  // Never reused. It is 0 if nothing is allocated at the address.
    CUcontext context = nullptr;
};

Allocation allocation_at(void* address) {
    Allocation found;
    std::array attributes{CU_POINTER_ATTRIBUTE_BUFFER_ID, CU_POINTER_ATTRIBUTE_CONTEXT};
    std::array<void*, 2> values{&found.id, static_cast<void*>(&found.context)};
    CUIMG_DRIVER(cuPointerGetAttributes)
    (attributes.size(), attributes.data(), values.data(), reinterpret_cast<CUdeviceptr>(address));
    return found;
}

// A context that the user made, as video decoders do. Once it is destroyed, its handle must not even be
// passed to the driver, but any address may be. So a byte that is allocated in it tells whether it still
// exists.
struct UserContext {
    void* witness;
    unsigned long long witness_id;
    int resources;

    CUcontext handle() const {
        const Allocation found = allocation_at(witness);
        return found.id == witness_id ? found.context : nullptr;
    }
};

struct UserContexts {
    std::mutex mutex;
    std::map<unsigned long long, UserContext> by_id;
};

// Never destroyed, so that it serves the destructors of a user's globals.
UserContexts& user_contexts() {
    static auto& contexts = *new UserContexts;
    return contexts;
}

}  // namespace

Context current_context(const char* operation) {
    // Any call into the runtime starts the primary context if the thread has none, as after a reset.
    const OutsideCapture outside;
    check(operation, cudaFree(nullptr));
    CUcontext context = nullptr;
    check(operation, CUIMG_DRIVER(cuCtxGetCurrent)(&context));
    return {context, id_of(context), current_index(operation)};
}

ContextScope::ContextScope(const Context& context) noexcept
    : is_entered_(CUIMG_DRIVER(cuCtxPushCurrent)(static_cast<CUcontext>(context.handle)) == CUDA_SUCCESS) {}

ContextScope::~ContextScope() {
    CUcontext left = nullptr;
    if (is_entered_) CUIMG_DRIVER(cuCtxPopCurrent)(&left);
}

detail::Origin join_current_context(const char* operation, detail::Origin::Kind kind) {
    const Context context = current_context(operation);
    const detail::Origin origin{kind, context.gpu, context.id};
    if (context.id == primary_context(context.gpu).id) return origin;

    UserContexts& contexts = user_contexts();
    const std::scoped_lock lock(contexts.mutex);
    if (contexts.by_id.count(context.id) == 0) {
        const OutsideCapture outside;
        void* witness = nullptr;
        check(operation, cudaMalloc(&witness, 1));
        contexts.by_id[context.id] = {witness, allocation_at(witness).id, 0};
    }
    ++contexts.by_id[context.id].resources;
    return origin;
}

void leave_context(detail::Origin origin) noexcept {
    UserContexts& contexts = user_contexts();
    const std::scoped_lock lock(contexts.mutex);
    const auto entry = contexts.by_id.find(origin.context);
    if (entry == contexts.by_id.end() || --entry->second.resources > 0) return;
    if (CUcontext handle = entry->second.handle()) {
        const ContextScope inside({handle, origin.context, origin.gpu});
        const OutsideCapture outside;
        forget(cudaFree(entry->second.witness));
    }
    contexts.by_id.erase(entry);
}

Context context_of(detail::Origin origin) noexcept {
    const Context primary = primary_context(origin.gpu);
    if (primary.id == origin.context) return primary;
    UserContexts& contexts = user_contexts();
    const std::scoped_lock lock(contexts.mutex);
    const auto entry = contexts.by_id.find(origin.context);
    return {entry == contexts.by_id.end() ? nullptr : entry->second.handle(), origin.context, origin.gpu};
}

bool is_alive(detail::Origin origin) noexcept {
    return context_of(origin).handle != nullptr;
}

}  // namespace cuimg::gpu
