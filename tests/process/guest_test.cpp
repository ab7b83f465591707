// cuimg in a program that also uses CUDA for itself. Each scenario is one run of this program.
#include <sys/wait.h>
#include <unistd.h>
#include <cuimg/cuimg.hpp>

#include <chrono>
#include <cstdint>
#include <future>
#include <iostream>
#include <map>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

#include "src/runtime/gpu/cuda_driver.hpp"
#include "tests/support/gpu_policy.hpp"

#define REQUIRE(condition) require(condition, #condition, __LINE__)

namespace {

using namespace cuimg;

constexpr Format gray{Type::u8, 1};
constexpr Size small{300, 200};
constexpr Size large{16000, 16000};
constexpr long long large_bytes = 256'000'000;

void require(bool holds, const char* condition, int line) {
    if (!holds) throw std::runtime_error("line " + std::to_string(line) + ": " + condition);
}

// Three kernels with two temporaries. It adds 3.
Pipeline with_temporaries() {
    return Pipeline(gray, Fusion::off).add(1).erode(3).add(2);
}

Image filled(Size size, Memory memory, int value, StreamRef stream = {}) {
    Image image(size, gray, memory);
    fill(image, value, stream);
    return image;
}

int corner_of(ConstImageView image, StreamRef stream = {}) {
    return *download(image.roi({image.width() - 1, image.height() - 1, 1, 1}), stream).row<std::uint8_t>(0);
}

void run_once(const Pipeline& pipeline, Size size, Memory memory, StreamRef stream = {}) {
    const Image src = filled(size, memory, 10, stream);
    Image dst(size, gray, memory);
    pipeline.run_on_gpu(src, dst, stream);
    REQUIRE(corner_of(dst, stream) == 13);
}

long long free_bytes() {
    std::size_t free = 0;
    std::size_t total = 0;
    REQUIRE(cudaDeviceSynchronize() == cudaSuccess && cudaMemGetInfo(&free, &total) == cudaSuccess);
    return static_cast<long long>(free);
}

template <class Work>
cudaGraph_t captured(cudaStream_t stream, Work work) {
    cudaGraph_t graph = nullptr;
    REQUIRE(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal) == cudaSuccess);
    work();
    REQUIRE(cudaStreamEndCapture(stream, &graph) == cudaSuccess);
    return graph;
}

cudaGraphExec_t instantiated(cudaGraph_t graph) {
    cudaGraphExec_t replay = nullptr;
    REQUIRE(cudaGraphInstantiate(&replay, graph, 0) == cudaSuccess);
    return replay;
}

// Images for a graph to work on.
struct Frames {
    Stream stream;
    Image src{small, gray, Memory::device};
    Image dst{small, gray, Memory::device};

    int replay_on(int value, cudaGraphExec_t replay) {
        fill(src, value, stream);
        REQUIRE(cudaGraphLaunch(replay, stream.handle()) == cudaSuccess);
        return corner_of(dst, stream);
    }
};

void a_graph_outlives_its_pipeline() {
    Frames frames;
    Image between(small, gray, Memory::device);
    cudaGraphExec_t replay = instantiated(captured(frames.stream.handle(), [&] {
        const Pipeline destroyed_while_capturing = with_temporaries();
        destroyed_while_capturing.run(frames.src, between, frames.stream);
        destroyed_while_capturing.run(between, frames.dst, frames.stream);
    }));
    for (int value = 0; value < 20; ++value) {
        REQUIRE(frames.replay_on(value, replay) == value + 6);
        run_once(with_temporaries(), {500 + value, 400}, Memory::device);
    }
}

void a_graph_with_a_scratch_has_only_kernels() {
    Frames frames;
    Scratch scratch(Memory::device);
    const Pipeline pipeline = with_temporaries();
    cudaGraph_t original = captured(frames.stream.handle(),
                                    [&] { pipeline.run(frames.src, frames.dst, scratch, frames.stream); });

    std::vector<cudaGraphNode_t> nodes(10);
    std::size_t count = nodes.size();
    REQUIRE(cudaGraphGetNodes(original, nodes.data(), &count) == cudaSuccess && count == 3);
    for (std::size_t i = 0; i < count; ++i) {
        cudaGraphNodeType type{};
        REQUIRE(cudaGraphNodeGetType(nodes[i], &type) == cudaSuccess && type == cudaGraphNodeTypeKernel);
    }
    cudaGraph_t clone = nullptr;
    cudaGraph_t outer = nullptr;
    REQUIRE(cudaGraphClone(&clone, original) == cudaSuccess && cudaGraphCreate(&outer, 0) == cudaSuccess);
    REQUIRE(cudaGraphAddChildGraphNode(nodes.data(), outer, nullptr, 0, original) == cudaSuccess);

    // Had growing freed the graph's memory, one of these images would be likely to get it.
    const Image larger = filled({2000, 2000}, Memory::device, 0, frames.stream);
    Image result(larger.size(), gray, Memory::device);
    pipeline.run(larger, result, scratch, frames.stream);
    const Image bystander = filled({small.width, 2 * small.height}, Memory::device, 200, frames.stream);

    int value = 0;
    for (cudaGraph_t each : {original, original, clone, outer}) {
        value += 10;
        REQUIRE(frames.replay_on(value, instantiated(each)) == value + 3);
    }
    REQUIRE(min_max(bystander, frames.stream).min[0] == 200);
}

// It runs as a GPU without memory pools.
void a_capture_without_a_pool_needs_a_scratch() {
    Frames frames;
    Scratch scratch(Memory::device);
    const auto asks_for_a_scratch = [&](const auto& work) {
        std::string message;
        captured(frames.stream.handle(), [&] {
            try {
                work();
            } catch (const Error& error) {
                message = error.what();
            }
        });
        return message.find("give the call a Scratch") != std::string::npos;
    };
    REQUIRE(asks_for_a_scratch([&] { canny(frames.src, frames.dst, {1, 2}, frames.stream); }));
    REQUIRE(asks_for_a_scratch([&] { with_temporaries().run(frames.src, frames.dst, frames.stream); }));
    cudaGraph_t graph = captured(frames.stream.handle(), [&] {
        with_temporaries().run(frames.src, frames.dst, scratch, frames.stream);
    });
    REQUIRE(frames.replay_on(10, instantiated(graph)) == 13);
    run_once(with_temporaries(), small, Memory::device);
}

// Outside a capture, this resize takes memory from the pool.
void a_captured_resize_needs_no_memory() {
    const Stream stream;
    Image src = filled({2000, 1500}, Memory::device, 10, stream);
    fill(src.roi({0, 0, 1000, 1500}), 50, stream);
    Image dst({1, 1}, gray, Memory::device);
    cudaGraph_t graph = captured(stream.handle(), [&] { resize(src, dst, Interpolation::area, stream); });
    cudaGraph_t clone = nullptr;
    REQUIRE(cudaGraphClone(&clone, graph) == cudaSuccess);
    REQUIRE(cudaGraphLaunch(instantiated(clone), stream.handle()) == cudaSuccess);
    REQUIRE(corner_of(dst, stream) == 30);
}

void use_everything() {
    const Stream stream;
    const Pipeline fused = Pipeline(gray).add(1).add(2);
    fused.prepare();
    for (const Memory memory : {Memory::device, Memory::pinned, Memory::host}) {
        run_once(fused, small, memory, stream);
        run_once(with_temporaries(), {2000, 2000}, memory, stream);
        REQUIRE(count_nonzero(filled({5, 2}, memory, 1, stream), stream) == 10);
    }
    Event event;
    event.record(stream);
    REQUIRE(elapsed_milliseconds(event, event) == 0);

    const Image src = filled(small, Memory::host, 1);
    Image dst(small, gray, Memory::host);
    FrameQueue queue(with_temporaries());
    queue.push(src, dst);
    REQUIRE(corner_of(queue.pop()) == 4);
}

void another_threads_capture_survives() {
    for (const unsigned flags : {cudaStreamNonBlocking, cudaStreamDefault}) {
        Frames frames;
        cudaStream_t stream = nullptr;
        REQUIRE(cudaStreamCreateWithFlags(&stream, flags) == cudaSuccess);
        Image doomed(large, gray, Memory::device);
        const long long before = free_bytes();
        cudaGraph_t graph = captured(stream, [&] {
            std::async(std::launch::async, [&] {
                doomed = {};
                use_everything();
            }).get();
            add(frames.src, 5, frames.dst, stream);
        });
        REQUIRE(frames.replay_on(1, instantiated(graph)) == 6);
        REQUIRE(free_bytes() - before > large_bytes / 2);
    }
}

void many_pipelines_share_a_pool_of_which_some_is_kept() {
    run_once(with_temporaries(), small, Memory::device);
    const long long before = free_bytes();
    std::vector<Pipeline> pipelines;
    for (int i = 0; i < 2000; ++i)
        run_once(pipelines.emplace_back(with_temporaries()), {8, 8}, Memory::device);
    run_once(pipelines.front(), large, Memory::device);
    REQUIRE(before - free_bytes() > large_bytes);
    pipelines.clear();
    REQUIRE(before - free_bytes() <= static_cast<long long>(kept_pool_bytes));
}

void kept_memory_serves_the_next_pipeline_until_it_is_released() {
    constexpr Size size{6000, 6000};
    constexpr long long temporary_bytes = 36'000'000;
    run_once(with_temporaries(), small, Memory::device);
    run_once(with_temporaries(), small, Memory::host);
    release_cached_memory();
    const long long empty = free_bytes();
    for (const Memory memory : {Memory::device, Memory::host}) {
        run_once(with_temporaries(), size, memory);
        const long long kept = empty - free_bytes();
        REQUIRE(kept > (memory == Memory::device ? temporary_bytes : 0));
        run_once(with_temporaries(), size, memory);
        REQUIRE(empty - free_bytes() <= static_cast<long long>(kept_pool_bytes + kept_staging_bytes));
        release_cached_memory();
        REQUIRE(empty - free_bytes() < kept / 2);
    }
}

// Its test turns the kernel cache off, so each new chain is compiled.
void pipelines_run_and_end_while_they_are_compiled() {
    const auto of_filters = [](int filters) {
        Pipeline p = Pipeline(gray).add(1);
        for (int i = 0; i < filters; ++i) p.erode(3);
        return p.add(2);
    };
    run_once(of_filters(1), small, Memory::device);
    run_once(of_filters(2), small, Memory::host);

    const Pipeline kept = of_filters(3);
    auto prepared = std::async(std::launch::async, [&] { kept.prepare(); });
    while (prepared.wait_for(std::chrono::seconds(0)) != std::future_status::ready)
        run_once(kept, small, Memory::device);
    prepared.get();
    run_once(kept, small, Memory::device);
    REQUIRE(kept.explain().find("fused") != std::string::npos);

    // The process exits while this one is being compiled.
    run_once(of_filters(4), small, Memory::device);
}

void resets_lose_no_memory() {
    const Pipeline kept = with_temporaries();
    Scratch scratch(Memory::device);
    long long after_first = 0;
    for (int round = 0; round < 4; ++round) {
        run_once(kept, large, Memory::device);
        run_once(with_temporaries(), large, Memory::device);
        Frames frames;
        fill(frames.src, round, frames.stream);
        kept.run(frames.src, frames.dst, scratch, frames.stream);
        REQUIRE(corner_of(frames.dst, frames.stream) == round + 3);
        REQUIRE(cudaDeviceReset() == cudaSuccess);
        if (round == 0) after_first = free_bytes();
    }
    REQUIRE(after_first - free_bytes() < large_bytes);
}

void a_sticky_error_does_not_turn_fusion_off() {
    constexpr const char* trapping_kernel =
        ".version 7.0\n.target sm_50\n.address_size 64\n.entry fault() { trap; }";
    CUmodule module = nullptr;
    CUfunction fault = nullptr;
    select_gpu(0);
    REQUIRE(CUIMG_DRIVER(cuModuleLoadData)(&module, trapping_kernel) == CUDA_SUCCESS);
    REQUIRE(CUIMG_DRIVER(cuModuleGetFunction)(&fault, module, "fault") == CUDA_SUCCESS);
    CUIMG_DRIVER(cuLaunchKernel)(fault, 1, 1, 1, 1, 1, 1, 0, nullptr, nullptr, nullptr);
    const cudaError_t sticky = cudaDeviceSynchronize();
    REQUIRE(sticky != cudaSuccess);

    const Pipeline pipeline = Pipeline(gray).add(1).add(2);
    std::string complaint;
    try {
        pipeline.prepare();
    } catch (const Error& error) {
        complaint = error.what();
    }
    REQUIRE(complaint.find(cudaGetErrorName(sticky)) != std::string::npos);
    REQUIRE(cudaDeviceReset() == cudaSuccess);
    // Some drivers give a process no new context after a fault. Then there is no more to test.
    if (const cudaError_t restart = cudaFree(nullptr); restart != cudaSuccess) {
        std::cerr << "CUDA does not start again: " << cudaGetErrorName(restart) << '\n';
        std::exit(test::skipped);
    }
    REQUIRE(pipeline.explain().find("(fused") != std::string::npos);
    run_once(pipeline, small, Memory::device);
}

bool primary_context_is_active() {
    unsigned flags = 0;
    int active = 0;
    REQUIRE(CUIMG_DRIVER(cuDevicePrimaryCtxGetState)(0, &flags, &active) == CUDA_SUCCESS);
    return active != 0;
}

void a_users_context_is_the_only_one() {
    // This is its signature in CUDA 12.0. The header's differs from version to version.
    const auto create =
        gpu::driver_function<CUresult(CUcontext*, void*, int, unsigned, CUdevice)>("cuCtxCreate");
    auto pipeline = std::make_unique<Pipeline>(with_temporaries());
    for (int round = 0; round < 2; ++round) {
        CUcontext context = nullptr;
        REQUIRE(create(&context, nullptr, 0, 0, 0) == CUDA_SUCCESS);
        use_everything();
        run_once(*pipeline, {4000, 4000}, Memory::host);
        run_once(*pipeline, small, Memory::device);

        // A thread without a context frees an image.
        Image image(large, gray, Memory::device);
        const long long before = free_bytes();
        std::async(std::launch::async, [&] { image = {}; }).get();
        REQUIRE(free_bytes() - before > large_bytes / 2);

        const Frames outlive_the_context;
        REQUIRE(CUIMG_DRIVER(cuCtxDestroy)(context) == CUDA_SUCCESS);
    }
    pipeline.reset();
    REQUIRE(!primary_context_is_active());
}

// The parent has OpenMP's threads, which the child lacks. CUDA starts only in the child.
int a_forked_child_streams() {
    set_cpu_threads(4);
    filled({4000, 4000}, Memory::host, 1);
    if (fork() == 0) {
        alarm(60);
        if (gpu_count() == 0) return test::status_without_gpu();
        run_once(with_temporaries(), {4000, 4000}, Memory::host);
        return EXIT_SUCCESS;
    }
    int status = 0;
    wait(&status);
    return WIFEXITED(status) ? WEXITSTATUS(status) : EXIT_FAILURE;
}

}  // namespace

int main(int argc, char** argv) try {
    const std::string name = argc == 2 ? argv[1] : "";
    if (name == "fork") return a_forked_child_streams();
    const std::map<std::string, void (*)()> scenarios{
        {"graph", a_graph_outlives_its_pipeline},
        {"scratch", a_graph_with_a_scratch_has_only_kernels},
        {"without_pools", a_capture_without_a_pool_needs_a_scratch},
        {"captured_resize", a_captured_resize_needs_no_memory},
        {"other_capture", another_threads_capture_survives},
        {"many_pipelines", many_pipelines_share_a_pool_of_which_some_is_kept},
        {"kept_memory", kept_memory_serves_the_next_pipeline_until_it_is_released},
        {"while_compiling", pipelines_run_and_end_while_they_are_compiled},
        {"resets", resets_lose_no_memory},
        {"sticky_error", a_sticky_error_does_not_turn_fusion_off},
        {"own_context", a_users_context_is_the_only_one}};
    if (gpu_count() == 0) return test::status_without_gpu();
    scenarios.at(name)();
    return EXIT_SUCCESS;
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return EXIT_FAILURE;
}
