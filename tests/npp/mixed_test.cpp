// One program with our functions and NVIDIA's others, and all of both sets of declarations.
#include <npp.h>

#include "tests/support/gpu_policy.hpp"

int main() {
    NppStreamContext context{};
    if (nppGetStreamContext(&context) != NPP_SUCCESS) return cuimg::test::status_without_gpu();

    constexpr NppiSize size{1, 1};
    int step = 0;
    Npp8u* image = nppiMalloc_8u_C1(size.width, size.height, &step);
    Npp8u pixel = 0;
    nppiSet_8u_C1R_Ctx(200, image, step, size, context);    // NVIDIA's.
    nppiSqr_8u_C1IRSfs_Ctx(image, step, size, 0, context);  // Ours: NVIDIA's gives 0, not 255.
    nppiSubC_8u_C1IRSfs(5, image, step, size, 0);           // Ours: NPP 13 does not export it.
    nppiNot_8u_C1IR_Ctx(image, step, size, context);        // NVIDIA's.
    cudaMemcpy(&pixel, image, 1, cudaMemcpyDeviceToHost);
    nppiFree(image);
    return pixel == 5 ? EXIT_SUCCESS : EXIT_FAILURE;
}
