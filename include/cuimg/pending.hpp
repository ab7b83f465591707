/// @file
/// A measurement's result, which the GPU may still be working on.
#pragma once

#include <cuimg/detail/export.hpp>
#include <cuimg/image.hpp>
#include <cuimg/stream.hpp>

#include <optional>
#include <vector>

namespace cuimg {
namespace detail {

struct Measuring;

// What is needed to read a result off a histogram.
struct HistogramRequest {
    double low = 0;
    double high = 0;
    int bins = 0;
    std::vector<double> percents{};
};

// Lets a result be fetched from the GPU once it is there, whatever has become of the stream that made it.
class CUIMG_API ResultFetcher {
public:
    // For Memory::device it makes a stream and an event. For other memory there is nothing to wait for.
    explicit ResultFetcher(Memory memory);

    // Notes that the result is ready after the stream's work so far, or after each replay of that work.
    void expect_after(const char* operation, StreamRef stream) const;
    // A stream of its own, whose next work starts once the result is ready.
    StreamRef stream_when_ready() const;

    // Device memory that any stream can use at once.
    Image zeros(Size bytes) const;

private:
    std::optional<Stream> stream_;
    Resource ready_;
};

class CUIMG_API PendingBytes {
protected:
    explicit PendingBytes(Memory memory);

    // Waits, and gives the measurement's state on the host.
    const void* fetch();

private:
    friend struct Measuring;

    struct Buffers {
        Image scratch;  // On the GPU.
        Image state;    // On the host.
    };

    ResultFetcher fetcher_;
    Buffers usual_;
    Buffers wide_;         // For a histogram of u16 or f32. They are made when one first needs them.
    int state_bytes_ = 0;  // The size of the last measurement's state, or 0 if there has been none.
    bool is_on_gpu_ = false;
};

}  // namespace detail

/// Takes the result of one measurement after another, and owns the scratch memory that they need. Creating
/// one allocates, so keep that out of loops. It is move-only, and serves one stream at a time.
template <class Result>
class Pending : public detail::PendingBytes {
public:
    /// For images in this kind of memory; for Memory::device, on the current GPU.
    explicit Pending(Memory memory) : PendingBytes(memory) {}

    /// Waits for the last measurement, or for the last replay of a graph that has it, and returns its result.
    /// @throws Error if there has been none.
    Result get() {
        const void* state = fetch();
        return read_(state, request_);
    }

private:
    friend struct detail::Measuring;

    Result (*read_)(const void* state, const detail::HistogramRequest& request) = nullptr;
    detail::HistogramRequest request_;
};

}  // namespace cuimg
