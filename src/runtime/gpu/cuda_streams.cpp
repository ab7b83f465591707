// Copies, events, and waiting for a stream.
#include <climits>

#include "src/base/extent.hpp"
#include "src/base/fail.hpp"
#include "src/runtime/gpu/cuda_capture.hpp"
#include "src/runtime/gpu/cuda_error.hpp"
#include "src/runtime/gpu/runtime.hpp"

namespace cuimg {

void gpu::start_copy(const char* operation, ConstImageView src, ImageView dst, StreamRef stream) {
    const auto copy_bytes = [&](int y, std::size_t bytes) {
        check(operation,
              cudaMemcpyAsync(dst.row<char>(y), src.row<char>(y), bytes, cudaMemcpyDefault, stream.handle()));
    };
    constexpr std::size_t max_2d_pitch = INT_MAX;  // cudaDevAttrMaxPitch
    if (src.contiguous() && dst.contiguous()) {
        copy_bytes(0, span_bytes(src));
    } else if (src.pitch() > max_2d_pitch || dst.pitch() > max_2d_pitch) {
        for (int y = 0; y < src.height(); ++y) copy_bytes(y, src.row_bytes());
    } else {
        check(operation,
              cudaMemcpy2DAsync(dst.data(), dst.pitch(), src.data(), src.pitch(), src.row_bytes(),
                                static_cast<std::size_t>(src.height()), cudaMemcpyDefault, stream.handle()));
    }
}

void gpu::wait_for(const char* operation, StreamRef stream) {
    const OutsideCapture outside;
    const cudaError_t status = cudaStreamSynchronize(stream.handle());
    if (!means_no_gpu(status)) check(operation, status);
}

bool gpu::is_capturing(const char* operation, StreamRef stream) {
    cudaStreamCaptureStatus status = cudaStreamCaptureStatusNone;
    check(operation, cudaStreamIsCapturing(stream.handle(), &status));
    return status != cudaStreamCaptureStatusNone;
}

void gpu::place_marker(const char* operation, const detail::Resource& marker, StreamRef stream) {
    // In a capture, a plain record would only order the graph's nodes.
    check(operation, cudaEventRecordWithFlags(
                         static_cast<cudaEvent_t>(marker.get()), stream.handle(),
                         is_capturing(operation, stream) ? cudaEventRecordExternal : cudaEventRecordDefault));
}

void gpu::wait_for_marker(const char* operation, const detail::Resource& marker, StreamRef stream) {
    check(operation, cudaStreamWaitEvent(stream.handle(), static_cast<cudaEvent_t>(marker.get())));
}

void StreamRef::synchronize() const {
    gpu::wait_for("Stream::synchronize", *this);
}

void StreamRef::wait(const Event& event) const {
    gpu::check("Stream::wait", cudaStreamWaitEvent(handle_, event.handle()));
}

void Event::record(StreamRef stream) {
    gpu::check("Event::record", cudaEventRecord(static_cast<cudaEvent_t>(event_.get()), stream.handle()));
}

void Event::synchronize() const {
    const gpu::OutsideCapture outside;
    gpu::check("Event::synchronize", cudaEventSynchronize(handle()));
}

double elapsed_milliseconds(const Event& start, const Event& stop) {
    start.synchronize();
    stop.synchronize();
    const gpu::OutsideCapture outside;
    float milliseconds = 0;
    const cudaError_t status = cudaEventElapsedTime(&milliseconds, start.handle(), stop.handle());
    if (status != cudaSuccess) {
        gpu::fail_with("elapsed_milliseconds", status, "both events must have been recorded, on one GPU");
    }
    return milliseconds;
}

}  // namespace cuimg
