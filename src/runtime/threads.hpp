// Shares work among OpenMP's threads.
#pragma once

#include <cstddef>
#include <functional>

namespace cuimg::cpu {

// Calls `work(thread)` for each of so many threads. Once all have ended, it throws the first exception.
void on_threads(int count, const std::function<void(int thread)>& work);

// How many threads should share work that moves about so many bytes. Inside on_threads() it is 1.
int threads_for(std::size_t bytes);

// One thread's range of items, such as an image's rows.
struct Share {
    std::size_t first;
    std::size_t end;
};

// A thread's even part of the items. It may be empty if there are more threads than items.
Share share_of(std::size_t items, int thread, int threads);

// Calls `work` for shares that cover the items. `bytes` is about how much memory all of the work moves.
void in_shares(std::size_t items, std::size_t bytes, const std::function<void(Share)>& work);

}  // namespace cuimg::cpu
