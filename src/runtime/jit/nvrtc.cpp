// The few functions are declared here, so that building needs neither NVRTC nor its header.
#include "src/runtime/jit/nvrtc.hpp"

#include <algorithm>
#include <cstdlib>
#include <memory>
#include <sstream>
#include <vector>

#include "src/base/fail.hpp"
#include "src/runtime/gpu/description.hpp"
#include "src/runtime/jit/headers.hpp"
#include "src/runtime/jit/unavailable.hpp"
#include "src/runtime/system.hpp"

namespace cuimg::jit {
namespace {

constexpr int success = 0;

// NVRTC loads its builtins by their bare name, which fails unless the loader searches NVRTC's folder. But a
// library that is loaded already is found by that name.
void load_builtins_beside(const std::filesystem::path& path, void* library) {
    auto* const get_version = reinterpret_cast<int (*)(int*, int*)>(os::find_symbol(library, "nvrtcVersion"));
    int major = 0;
    int minor = 0;
    if (!path.has_parent_path() || get_version == nullptr || get_version(&major, &minor) != success) return;
#ifdef _WIN32
    const std::string name = "nvrtc-builtins64_" + describe(major) + describe(minor) + ".dll";
#else
    const std::string name = "libnvrtc-builtins.so." + describe(major) + "." + describe(minor);
#endif
    os::open_library((path.parent_path() / name).string());
}

void* open_library() {
    if (!CUIMG_WITH_CUDA) throw Unavailable("cuimg was built without CUDA");
    const char* chosen = std::getenv("CUIMG_NVRTC");
    const std::vector<std::string> paths =
        chosen != nullptr && *chosen != 0
            ? std::vector<std::string>{chosen}
            : std::vector<std::string>{CUIMG_NVRTC_NAME, CUIMG_NVRTC_FOLDER "/" CUIMG_NVRTC_NAME};
    for (const std::string& path : paths) {
        void* const library = os::open_library(path);
        if (library == nullptr) continue;
        load_builtins_beside(path, library);
        return library;
    }
    throw Unavailable("NVRTC (" + paths.front() +
                      ") cannot be loaded; install it, or set CUIMG_NVRTC to its path");
}

struct Nvrtc {
    using Texts = const char* const*;
    struct Output {
        int (*size)(void* program, std::size_t* bytes);
        int (*get)(void* program, char* bytes);
    };

    template <class Signature>
    Signature* find(const char* name) const {
        if (void* address = os::find_symbol(library, name)) return reinterpret_cast<Signature*>(address);
        throw Unavailable(std::string("the NVRTC library has no ") + name);
    }

    Output output(const std::string& name) const {
        return {find<int(void*, std::size_t*)>((name + "Size").c_str()),
                find<int(void*, char*)>(name.c_str())};
    }

    void* library = open_library();
    int (*version)(int*, int*) = find<int(int*, int*)>("nvrtcVersion");
    int (*count_architectures)(int*) = find<int(int*)>("nvrtcGetNumSupportedArchs");
    int (*list_architectures)(int*) = find<int(int*)>("nvrtcGetSupportedArchs");
    int (*create)(void**, const char*, const char*, int, Texts, Texts) =
        find<int(void**, const char*, const char*, int, Texts, Texts)>("nvrtcCreateProgram");
    int (*compile)(void*, int, Texts) = find<int(void*, int, Texts)>("nvrtcCompileProgram");
    int (*destroy)(void**) = find<int(void**)>("nvrtcDestroyProgram");
    Output log = output("nvrtcGetProgramLog");
    Output cubin = output("nvrtcGetCUBIN");
    Output ptx = output("nvrtcGetPTX");
};

// It is never unloaded. A failure is tried again next time.
const Nvrtc& nvrtc() {
    static const Nvrtc loaded;
    return loaded;
}

std::pair<int, int> version() {
    std::pair<int, int> version;
    nvrtc().version(&version.first, &version.second);
    return version;
}

std::string architecture_for(ComputeCapability gpu) {
    int count = 0;
    nvrtc().count_architectures(&count);
    std::vector<int> known(count);
    nvrtc().list_architectures(known.data());
    const int wanted = gpu.major * 10 + gpu.minor;
    const auto newer = std::upper_bound(known.begin(), known.end(), wanted);
    if (newer == known.begin())
        throw Unavailable("NVRTC " + describe(version().first) + "." + describe(version().second) +
                          " does not compile for sm_" + describe(wanted));
    // A pretended GPU's machine code would not run on the real one.
    return (newer[-1] == wanted && !gpu::pretended_gpu() ? "sm_" : "compute_") + describe(newer[-1]);
}

std::string read(void* program, Nvrtc::Output output) {
    std::size_t size = 0;
    output.size(program, &size);
    std::string bytes(size, '\0');
    if (size > 0) output.get(program, bytes.data());
    return bytes;
}

std::vector<std::string> options_for(ComputeCapability gpu) {
    std::vector<std::string> options{"--gpu-architecture=" + architecture_for(gpu)};
    std::istringstream settings(nvrtc_settings);
    for (std::string option; settings >> option;) options.push_back(option);
    if (version() >= std::pair(12, 4))
        options.emplace_back("--minimal");  // It need not declare textures or the device runtime.
    if (version() >= std::pair(12, 9))
        options.emplace_back("--no-cache");  // NVRTC's own cache would duplicate ours.
    return options;
}

}  // namespace

std::string nvrtc_compile(const std::string& source, ComputeCapability gpu) {
    const std::vector<std::string> options = options_for(gpu);
    std::vector<const char*> paths;
    std::vector<const char*> texts;
    for (const Header& header : headers()) {
        paths.push_back(header.path);
        texts.push_back(header.text);
    }
    void* program = nullptr;
    if (nvrtc().create(&program, source.c_str(), "fused.cu", static_cast<int>(paths.size()), texts.data(),
                       paths.data()) != success) {
        throw Unavailable("NVRTC cannot start a compilation");
    }
    const std::unique_ptr<void*, int (*)(void**)> owner(&program, nvrtc().destroy);

    std::vector<const char*> arguments(options.size());
    std::transform(options.begin(), options.end(), arguments.begin(),
                   [](const std::string& option) { return option.c_str(); });
    if (nvrtc().compile(program, static_cast<int>(arguments.size()), arguments.data()) != success) {
        std::string log = read(program, nvrtc().log);
        log.erase(log.find_last_not_of(std::string_view("\n\0", 2)) + 1);
        throw Unavailable("NVRTC failed: " + log);
    }
    const std::string cubin = read(program, nvrtc().cubin);
    return cubin.empty() ? read(program, nvrtc().ptx) : cubin;
}

}  // namespace cuimg::jit
