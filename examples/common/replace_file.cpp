// It writes a hidden file beside the target, and renames that.
#include "examples/common/replace_file.hpp"

#include <array>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <fstream>
#include <random>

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
    static constexpr std::array signals{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXFSZ};
    static inline std::atomic<int> received = 0;
    std::array<void (*)(int), signals.size()> old_handlers_{};
};

}  // namespace

std::error_code replace_file(const std::filesystem::path& path, const std::vector<unsigned char>& bytes) {
    namespace fs = std::filesystem;
    const fs::path target = fs::weakly_canonical(fs::absolute(path));
    const fs::path hidden = target.parent_path() / (".cuimg-" + std::to_string(std::random_device()()));

    const DeferredSignals deferred;
    std::ofstream file(hidden, std::ios::binary);
    file.write(reinterpret_cast<const char*>(bytes.data()), static_cast<std::streamsize>(bytes.size()));
    file.close();

    std::error_code error(file ? 0 : errno, std::generic_category());
    if (!error && fs::exists(target)) fs::permissions(hidden, fs::status(target).permissions(), error);
    if (!error) fs::rename(hidden, target, error);
    std::error_code ignored;
    if (error) fs::remove(hidden, ignored);
    return error;
}

}  // namespace examples
