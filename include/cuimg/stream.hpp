/// @file
/// Streams, which order work on the GPU, and events, which mark a point in one.
#pragma once

#include <cuimg/detail/export.hpp>
#include <cuimg/detail/resource.hpp>

struct CUstream_st;  // What cudaStream_t points to.
struct CUevent_st;   // What cudaEvent_t points to.

namespace cuimg {

class Event;

/// The last parameter of every operation: a Stream, a `cudaStream_t`, or nothing.
///
/// Without a stream, work on the GPU goes to CUDA's default stream. Work on the CPU first waits for the
/// stream that it is given. Without one it waits for the default stream if an image is pinned, and otherwise
/// for nothing.
class CUIMG_API StreamRef {
public:
    constexpr StreamRef() noexcept = default;
    constexpr StreamRef(CUstream_st* handle) noexcept : handle_(handle), given_(true) {}

    /// The `cudaStream_t`.
    constexpr CUstream_st* handle() const noexcept { return handle_; }
    /// Whether the caller named a stream, be it the default one.
    constexpr bool given() const noexcept { return given_; }

    /// Returns when all work on the stream is done.
    void synchronize() const;
    /// Holds later work on the stream back until the event has happened. Returns at once.
    void wait(const Event& event) const;

private:
    CUstream_st* handle_ = nullptr;
    bool given_ = false;
};

/// How a stream is ordered with CUDA's default stream.
enum class StreamKind {
    blocking,      ///< Each waits for the other's earlier work, as with `cudaStreamCreate`.
    non_blocking,  ///< Neither waits. Give the stream to every call that uses its images.
};

/// A move-only owner of a stream.
class CUIMG_API Stream {
public:
    /// Creates a stream on the current GPU.
    Stream() : Stream(StreamKind::blocking) {}
    explicit Stream(StreamKind kind);

    /// The `cudaStream_t`.
    CUstream_st* handle() const noexcept { return static_cast<CUstream_st*>(stream_.get()); }
    operator StreamRef() const noexcept { return handle(); }

    /// @copydoc StreamRef::synchronize
    void synchronize() const { StreamRef(handle()).synchronize(); }
    /// @copydoc StreamRef::wait
    void wait(const Event& event) const { StreamRef(handle()).wait(event); }

private:
    detail::Resource stream_;
};

/// A move-only owner of an event.
class CUIMG_API Event {
public:
    /// Creates an event on the current GPU.
    Event();

    /// The `cudaEvent_t`.
    CUevent_st* handle() const noexcept { return static_cast<CUevent_st*>(event_.get()); }

    /// Makes the event happen when the work now on the stream is done.
    void record(StreamRef stream = {});
    /// Returns when the event has happened.
    void synchronize() const;

private:
    detail::Resource event_;
};

/// Waits for two recorded events, and returns the time between them.
CUIMG_API double elapsed_milliseconds(const Event& start, const Event& stop);

}  // namespace cuimg
