// Long, large and greedy use of the GPU. Each test needs the GPU to itself.
#include <cuda_runtime_api.h>
#include <sys/resource.h>

#include <atomic>
#include <chrono>
#include <cstring>
#include <future>
#include <thread>

#include "tests/support/backend.hpp"
#include "tests/support/picture.hpp"

namespace cuimg::test {
namespace {

using Endurance = GpuTest;
using namespace std::chrono_literals;

constexpr long long megabyte = 1 << 20;

long long free_device_bytes() {
    std::size_t free = 0;
    std::size_t total = 0;
    EXPECT_EQ(cudaMemGetInfo(&free, &total), cudaSuccess);
    return static_cast<long long>(free);
}

long long peak_host_bytes() {
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    return usage.ru_maxrss * 1024LL;
}

// So large a blur is not fused, and there are temporaries before and after it.
constexpr int blur_side = 9;

Pipeline edges_pipeline() {
    return Pipeline(u8c3).to_gray(rgb).gaussian_blur(blur_side).sobel_magnitude(Norm::l1).add(3);
}

// One thread's stream and images. Its size and its constant are its own.
class Worker {
public:
    explicit Worker(int number) : constant_(number), size_{640 + number, 360 + number} {
        std::mt19937 random(number);
        Picture::random(size_, u8c3, random).write(photo_);
        edges_pipeline().run(photo_, edges_);
        add(edges_, constant_, shifted_);
    }

    // By direct calls, fused, and streamed from the host.
    bool gets_the_right_bytes(const Pipeline& shared) {
        copy(photo_, color_, stream_);
        to_gray(color_, first_, rgb, stream_);
        gaussian_blur(first_, second_, blur_side, stream_);
        sobel_magnitude(second_, first_, Norm::l1, stream_);
        add(first_, 3 + constant_, second_, stream_);
        sum(second_, total_, stream_);
        shared.run(color_, first_, stream_);
        fill(result_, 0);
        shared.run_on_gpu(photo_, result_, Strips{2, 100}, stream_);
        return holds(result_, edges_) && holds(first_, edges_) && holds(second_, shifted_) &&
               total_.get().integers[0] == sum(shifted_).integers[0];
    }

private:
    bool holds(ConstImageView image, const Image& expected) {
        copy(image, result_, stream_);
        return std::memcmp(result_.data(), expected.data(), expected.pitch() * expected.height()) == 0;
    }

    int constant_;
    Size size_;
    Stream stream_;
    Image photo_{size_, u8c3, Memory::host};
    Image edges_{size_, u8c1, Memory::host};
    Image shifted_{size_, u8c1, Memory::host};
    Image result_{size_, u8c1, Memory::host};
    Image color_{size_, u8c3, Memory::device};
    Image first_{size_, u8c1, Memory::device};
    Image second_{size_, u8c1, Memory::device};
    Pending<Sum> total_{Memory::device};
};

TEST_F(Endurance, SixteenThreadsForAMinute) {
    set_cpu_threads(1);
    const Pipeline shared = edges_pipeline();
    std::atomic<bool> is_over = false;
    std::atomic<int> rounds = 0;
    std::atomic<int> wrong = 0;
    const auto work = [&](int number) {
        Worker worker(number);
        for (; !is_over; ++rounds) wrong += worker.gets_the_right_bytes(shared) ? 0 : 1;
    };
    std::array<std::future<void>, 16> threads;
    for (std::size_t i = 0; i < threads.size(); ++i)
        threads[i] = std::async(std::launch::async, work, static_cast<int>(i));

    // By then the pipeline has the buffers for as many runs as go on at once.
    std::this_thread::sleep_for(10s);
    const long long device_before = free_device_bytes();
    const long long host_before = peak_host_bytes();
    std::this_thread::sleep_for(50s);
    const long long device_growth = device_before - free_device_bytes();
    const long long host_growth = peak_host_bytes() - host_before;
    is_over = true;
    for (auto& thread : threads) thread.get();

    EXPECT_EQ(wrong, 0);
    EXPECT_GT(rounds, 0);
    EXPECT_LE(device_growth, 4 * megabyte);
    EXPECT_LE(host_growth, 8 * megabyte);
    RecordProperty("rounds", rounds);
    RecordProperty("device_growth", std::to_string(device_growth));
    RecordProperty("host_growth", std::to_string(host_growth));
}

std::vector<Image> all_device_memory() {
    std::vector<Image> hoard;
    for (int rows = 1 << 14; rows > 0;) {
        if (fails(ErrorCode::out_of_memory, "bytes of device memory", [&] {
                hoard.emplace_back(Size{1 << 20, rows}, u8c1, Memory::device);
            }))
            rows /= 2;
    }
    return hoard;
}

TEST_F(Endurance, CarriesOnAfterRunningOutOfMemory) {
    const Size size{8000, 8000};
    const Pipeline pipeline = edges_pipeline();
    pipeline.prepare();
    Image color(size, u8c3, Memory::device);
    Image edges(size, u8c1, Memory::device);
    Image on_host(size, u8c3, Memory::host);
    const auto extremes = [&] {
        const MinMax found = min_max(download(edges));
        return Values{found.min[0], found.max[0]};
    };
    fill(color, 9);
    fill(on_host, 9);
    fill(edges, 77);
    invert(edges, edges);

    std::vector<Image> hoard = all_device_memory();
    EXPECT_TRUE(fails(ErrorCode::out_of_memory, "Pipeline::run", [&] { pipeline.run(color, edges); }));
    EXPECT_TRUE(fails(ErrorCode::out_of_memory, "", [&] { pipeline.run_on_gpu(on_host, edges); }));
    EXPECT_TRUE(fails(ErrorCode::out_of_memory, "", [&] { upload(on_host); }));
    invert(edges, edges);
    EXPECT_EQ(extremes(), (Values{77, 77}));

    hoard.clear();
    pipeline.run(color, edges);
    EXPECT_EQ(extremes(), (Values{3, 3}));
    fill(edges, 77);
    pipeline.run_on_gpu(on_host, edges);
    EXPECT_EQ(extremes(), (Values{3, 3}));
}

// Every engine, with a few pixels that show where a 32-bit offset would go wrong.
TEST_F(Endurance, AnImageOfFiveGigabytes) {
    const Size size{50001, 33400};
    Image color(size, u8c3, Memory::device);
    Image result(size, u8c3, Memory::device);
    const Rect spot{size.width - 10, size.height - 10, 2, 2};
    const auto grown = [&](int by) {
        return Rect{spot.x - by, spot.y - by, spot.width + 2 * by, spot.height + 2 * by};
    };
    const auto shows = [&](Rect box, std::int64_t value) {
        const std::int64_t pixels = std::int64_t{box.width} * box.height;
        const bool is_right = bounding_box(result) == box && sum(result).integers[2] == value * pixels &&
                              histogram(result)[2][value] == pixels;
        fill(result, 1);
        return is_right;
    };
    fill(color, 0);
    fill(color.roi(spot), 100);

    add(color, color, result);
    EXPECT_TRUE(shows(spot, 200));
    dilate(color, result, 3);
    EXPECT_TRUE(shows(grown(1), 100));
    dilate(color, result, 9);
    EXPECT_TRUE(shows(grown(4), 100));
    resize(color, result, Interpolation::bilinear);
    EXPECT_TRUE(shows(spot, 100));
    Pipeline(u8c3).invert().erode(5).invert().run(color, result);
    EXPECT_TRUE(shows(grown(2), 100));
    copy(download(color), result);
    EXPECT_TRUE(shows(spot, 100));

    constexpr YuvEncoding jpeg{YuvMatrix::bt601, YuvRange::full};
    Image luma(size, u8c1, Memory::device);
    Image chroma(chroma_size(size), {Type::u8, 2}, Memory::device);
    to_nv12(color, {luma, chroma}, rgb, jpeg);
    from_nv12({luma, chroma}, result, rgb, jpeg);
    EXPECT_TRUE(shows(spot, 100));
}

}  // namespace
}  // namespace cuimg::test
