// The new contents go to a hidden file beside the target, which is then renamed.
#include "examples/common/replace_file.hpp"

#include <array>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <fstream>
#include <random>
#include <string>

namespace examples {
namespace {

// While one exists, a signal that would end the program waits. Blocking the signals would not do, as the
// threads of OpenMP and CUDA would still receive them.
class DeferredSignals {
public:
    DeferredSignals() {
        for (std::size_t i = 0; i < signals.size(); ++i)
            old_handlers_[i] = std::signal(signals[i], [](int signal) { received = signal; });
    }
    ~DeferredSignals() {
        for (std::size_t i = 0; i < signals.size(); ++i) std::signal(signals[i], old_handlers_[i]);
        if (const int signal = received.exchange(0)) std::raise(signal);
    }
    DeferredSignals(const DeferredSignals&) = delete;
    DeferredSignals& operator=(const DeferredSignals&) = delete;

private:
#ifdef _WIN32
    static constexpr std::array signals{SIGBREAK, SIGINT, SIGTERM};
#else
    static constexpr std::array signals{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXFSZ};
#endif
    static inline std::atomic<int> received = 0;
    std::array<void (*)(int), signals.size()> old_handlers_{};
};

}  // namespace

std::filesystem::path resolved_path(const std::filesystem::path& name) {
    namespace fs = std::filesystem;
    constexpr int most_links = 40;
    std::error_code error;  // Using the path will report it.
    fs::path path = fs::absolute(name, error);
    // weakly_canonical() stops at the first part that is missing, which may be a link's target, or come
    // before "..".
    for (int round = 0; round < most_links; ++round) {
        fs::path next = fs::weakly_canonical(path, error);
        if (error) break;
        if (fs::is_symlink(next, error)) next = next.parent_path() / fs::read_symlink(next, error);
        if (next == path) break;
        path = next;
    }
    return path;
}

std::error_code replace_file(const std::filesystem::path& path, std::string_view bytes) {
    namespace fs = std::filesystem;
    const fs::path target = resolved_path(path);
    const fs::path hidden = target.parent_path() / (".cuimg-" + std::to_string(std::random_device()()));

    const DeferredSignals deferred;
    std::ofstream file(hidden, std::ios::binary);
    file.write(bytes.data(), static_cast<std::streamsize>(bytes.size()));
    file.close();

    std::error_code error(file ? 0 : errno, std::generic_category());
    if (!error && fs::exists(target)) fs::permissions(hidden, fs::status(target).permissions(), error);
    if (!error) fs::rename(hidden, target, error);
    std::error_code ignored;
    if (error) fs::remove(hidden, ignored);
    return error;
}

}  // namespace examples
