// A plain NPP program. It names nothing of cuimg's: linking cuimg::npp is all that it takes.
#include <cuda_runtime.h>
#include <npp.h>

#include <array>
#include <cstdio>
#include <cstdlib>

namespace {

constexpr NppiSize size{6, 2};
constexpr NppiSize region{3, 1};
constexpr int region_x = 2;

template <class T>
using Pixels = std::array<T, std::size_t{size.width} * size.height>;

void check(int status, const char* what) {
    if (status == 0) return;
    std::fprintf(stderr, "%s failed with status %d\n", what, status);
    std::exit(EXIT_FAILURE);
}

template <class T>
struct DeviceImage {
    int step = 0;
    T* data;

    DeviceImage(T* (*allocate)(int, int, int*), const Pixels<T>& pixels)
        : data(allocate(size.width, size.height, &step)) {
        check(data == nullptr ? NPP_MEMORY_ALLOCATION_ERR : NPP_SUCCESS, "Allocating on the GPU");
        check(cudaMemcpy2D(data, step, pixels.data(), size.width * sizeof(T), size.width * sizeof(T),
                           size.height, cudaMemcpyHostToDevice),
              "upload");
    }
    DeviceImage(const DeviceImage&) = delete;
    DeviceImage& operator=(const DeviceImage&) = delete;
    ~DeviceImage() { nppiFree(data); }

    void print(const char* title) const {
        Pixels<T> pixels{};
        check(cudaMemcpy2D(pixels.data(), size.width * sizeof(T), data, step, size.width * sizeof(T),
                           size.height, cudaMemcpyDeviceToHost),
              "download");
        std::printf("%-24s", title);
        for (const T pixel : pixels) std::printf("%6g", static_cast<double>(pixel));
        std::printf("\n");
    }
};

}  // namespace

int main() {
    const DeviceImage<Npp8u> a(nppiMalloc_8u_C1, {0, 10, 50, 100, 200, 255, 1, 2, 3, 4, 5, 6});
    const DeviceImage<Npp8u> b(nppiMalloc_8u_C1, {100, 100, 100, 100, 100, 100, 0, 0, 0, 1, 1, 1});
    a.print("a");
    b.print("b");

    for (const int scale : {0, 1}) {
        std::printf("\nAt scale %d, results are divided by %d:\n", scale, 1 << scale);
        const DeviceImage<Npp8u> whole(nppiMalloc_8u_C1, {});
        check(nppiAddC_8u_C1RSfs(a.data, a.step, 20, whole.data, whole.step, size, scale), "AddC");
        whole.print("a + 20");
        check(nppiAdd_8u_C1RSfs(a.data, a.step, b.data, b.step, whole.data, whole.step, size, scale), "Add");
        whole.print("a + b");

        // A region is a pointer to its first pixel, with the whole image's step.
        const DeviceImage<Npp8u> part(nppiMalloc_8u_C1, {});
        check(
            nppiAddC_8u_C1RSfs(a.data + region_x, a.step, 20, part.data + region_x, part.step, region, scale),
            "AddC");
        part.print("a + 20 in a region");
        check(nppiAdd_8u_C1RSfs(a.data + region_x, a.step, b.data + region_x, b.step, part.data + region_x,
                                part.step, region, scale),
              "Add");
        part.print("a + b in a region");
    }

    std::printf("\nA running average that starts at 0, with b as the mask:\n");
    const DeviceImage<Npp32f> average(nppiMalloc_32f_C1, {});
    check(
        nppiAddWeighted_8u32f_C1IMR(a.data, a.step, b.data, b.step, average.data, average.step, size, 0.25F),
        "AddWeighted");
    average.print("0.75 average + 0.25 a");
}
