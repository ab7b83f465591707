// Times work, and the copies that are its limit.
#pragma once

#include <cuimg/image_view.hpp>
#include <cuimg/stream.hpp>

#include <cstddef>
#include <functional>

namespace cuimg::bench {

// How many sets of buffers a case rotates over, so that together they far exceed the L2 cache.
int buffer_sets(std::size_t bytes_per_set);

// Captures `call(set)` at least 24 times in a graph, rotating over the sets, and replays it 7 times. Returns
// the median time of one call.
double microseconds_per_call(const Stream& stream, int sets, const std::function<void(int set)>& call);

// The same on a plain stream, between events. The calls queue up behind a long copy, which hides the host's
// time.
double stream_microseconds_per_call(const Stream& stream, int sets, const std::function<void(int set)>& call);

// The same by the wall clock and without a graph, waiting for the stream after each call.
double wall_microseconds_per_call(const Stream& stream, int sets, const std::function<void(int set)>& call);

// The least of a few single calls' times, between events. It is enough to tell a slow way from a fast one.
double rough_microseconds(const Stream& stream, const std::function<void()>& call);

// What a call costs in a long row of them, without a graph.
double microseconds_per_launch(const Stream& stream, const std::function<void()>& launch);

// A bare cudaMemcpyAsync of a contiguous image.
void start_transfer(ConstImageView src, ImageView dst, const Stream& stream);

// The time of uploading one pinned image and downloading another at once.
double transfer_microseconds(const Stream& stream, Size size, Format uploaded, Format downloaded);

// The time of the faster of two plain copies that read and write so many bytes in all.
double copy_microseconds(const Stream& stream, std::size_t bytes_moved);

// The time of such a copy by an ordinary kernel, on a plain stream.
double stream_copy_microseconds(const Stream& stream, std::size_t bytes_moved);

}  // namespace cuimg::bench
