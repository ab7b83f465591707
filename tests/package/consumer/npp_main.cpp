#include <npp.h>

int main() {
    cudaFree(nullptr);  // The target brings the runtime, for programs to call.
    const Npp8u constants[3] = {0, 20, 0};
    const NppStatus status = nppiAddC_8u_C3RSfs(nullptr, 3, constants, nullptr, 3, NppiSize{1, 1}, 0);
    return status == NPP_NULL_POINTER_ERROR && nppGetStream() == nullptr ? 0 : 1;
}
