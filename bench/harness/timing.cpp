#include "bench/harness/timing.hpp"

#include <cuda_runtime_api.h>
#include <cuimg/cuimg.hpp>

#include <algorithm>
#include <array>
#include <map>
#include <stdexcept>
#include <vector>

#include "bench/harness/copy_kernel.hpp"
#include "bench/harness/random_image.hpp"
#include "bench/harness/wall_clock.hpp"

namespace cuimg::bench {
namespace {

constexpr std::size_t l2_multiple = 10;

void check_cuda(cudaError_t status) {
    if (status != cudaSuccess) throw std::runtime_error(cudaGetErrorString(status));
}

int calls_for(int sets) {
    return (least_calls + sets - 1) / sets * sets;
}

// Buffers for copies that read and write so many bytes in all. A row is a set.
struct CopyBuffers {
    std::size_t bytes;
    int sets;
    Image sources;
    Image targets;

    explicit CopyBuffers(std::size_t bytes_moved)
        : bytes(bytes_moved / 2 / 16 * 16),
          sets(buffer_sets(bytes_moved)),
          sources(random_image({static_cast<int>(bytes + 511) / 512 * 512, sets}, {Type::u8, 1}, 0)),
          targets(sources.size(), sources.format(), Memory::device) {}

    std::function<void(int)> by_kernel(const Stream& stream) {
        return
            [&](int set) { copy_with_kernel(targets.row<char>(set), sources.row<char>(set), bytes, stream); };
    }
};

}  // namespace

int buffer_sets(std::size_t bytes_per_set) {
    static const std::size_t l2_cache = list_gpus().at(current_gpu()).l2_cache;
    return std::max(3, static_cast<int>(l2_multiple * l2_cache / bytes_per_set) + 1);
}

double microseconds_per_call(const Stream& stream, int sets, const std::function<void(int)>& call) {
    call(0);  // Loads the kernels.
    const int calls = calls_for(sets);
    cudaGraph_t graph = nullptr;
    cudaGraphExec_t executable = nullptr;
    check_cuda(cudaStreamBeginCapture(stream.handle(), cudaStreamCaptureModeGlobal));
    for (int i = 0; i < calls; ++i) call(i % sets);
    check_cuda(cudaStreamEndCapture(stream.handle(), &graph));
    check_cuda(cudaGraphInstantiate(&executable, graph, 0));

    // One replay goes ahead untimed, and the rest queue up behind it, so the GPU never waits for a launch.
    std::array<Event, replays + 1> ends;
    for (Event& end : ends) {
        check_cuda(cudaGraphLaunch(executable, stream.handle()));
        end.record(stream);
    }
    std::array<double, replays> times{};
    for (int i = 0; i < replays; ++i) {
        times.at(i) = 1000 * elapsed_milliseconds(ends.at(i), ends.at(i + 1)) / calls;
    }
    check_cuda(cudaGraphExecDestroy(executable));
    check_cuda(cudaGraphDestroy(graph));
    return median(times);
}

double stream_microseconds_per_call(const Stream& stream, int sets, const std::function<void(int)>& call) {
    // About 3 ms on an H100, in which the host enqueues several hundred launches.
    constexpr int long_copies = 16;
    constexpr Size long_copy{1 << 14, 1 << 14};
    const Image source(long_copy, {Type::u8, 1}, Memory::device);
    Image target(long_copy, source.format(), Memory::device);

    call(0);  // Loads the kernels.
    const int calls = calls_for(sets);
    std::array<double, replays> times{};
    for (double& time : times) {
        for (int i = 0; i < long_copies; ++i) start_transfer(source, target, stream);
        Event start;
        Event end;
        start.record(stream);
        for (int i = 0; i < calls; ++i) call(i % sets);
        end.record(stream);
        time = 1000 * elapsed_milliseconds(start, end) / calls;
    }
    return median(times);
}

double wall_microseconds_per_call(const Stream& stream, int sets, const std::function<void(int)>& call) {
    return wall_microseconds(sets, [&](int set) {
        call(set);
        stream.synchronize();
    });
}

double rough_microseconds(const Stream& stream, const std::function<void()>& call) {
    std::array<Event, 4> marks;
    for (Event& mark : marks) {
        call();
        mark.record(stream);
    }
    const auto time = [&](int index) { return elapsed_milliseconds(marks.at(index), marks.at(index + 1)); };
    return 1000 * std::min({time(0), time(1), time(2)});
}

double microseconds_per_launch(const Stream& stream, const std::function<void()>& launch) {
    constexpr int launches = 500;
    return wall_microseconds(1,
                             [&](int /*set*/) {
                                 for (int i = 0; i < launches; ++i) launch();
                                 stream.synchronize();
                             }) /
           launches;
}

void start_transfer(ConstImageView src, ImageView dst, const Stream& stream) {
    check_cuda(cudaMemcpyAsync(dst.data(), src.data(), src.pitch() * src.height(), cudaMemcpyDefault,
                               stream.handle()));
}

double transfer_microseconds(const Stream& stream, Size size, Format uploaded, Format downloaded) {
    const Stream other;
    const int sets =
        buffer_sets((pixel_bytes(uploaded) + pixel_bytes(downloaded)) * size.width * size.height);
    std::vector<Image> sources;
    std::vector<Image> targets;
    for (int set = 0; set < sets; ++set) {
        sources.emplace_back(size, uploaded, Memory::pinned);
        targets.emplace_back(size, downloaded, Memory::pinned);
    }
    Image input(size, uploaded, Memory::device);
    const Image output(size, downloaded, Memory::device);
    return wall_microseconds_per_call(stream, sets, [&](int set) {
        start_transfer(sources[set], input, stream);
        start_transfer(output, targets[set], other);
        other.synchronize();
    });
}

double copy_microseconds(const Stream& stream, std::size_t bytes_moved) {
    static std::map<std::size_t, double> known;
    if (known.count(bytes_moved) > 0) return known[bytes_moved];

    CopyBuffers buffers(bytes_moved);
    const double by_runtime = microseconds_per_call(stream, buffers.sets, [&](int set) {
        check_cuda(cudaMemcpyAsync(buffers.targets.row<char>(set), buffers.sources.row<char>(set),
                                   buffers.bytes, cudaMemcpyDeviceToDevice, stream.handle()));
    });
    return known[bytes_moved] =
               std::min(by_runtime, microseconds_per_call(stream, buffers.sets, buffers.by_kernel(stream)));
}

double stream_copy_microseconds(const Stream& stream, std::size_t bytes_moved) {
    CopyBuffers buffers(bytes_moved);
    return stream_microseconds_per_call(stream, buffers.sets, buffers.by_kernel(stream));
}

}  // namespace cuimg::bench
