// A library that the simulated tests load in place of NVRTC. It has the host compiler make a shared library
// of a generated kernel, and gives that file's path as the machine code. The source stays beside it, for
// reading ASan's reports.
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstring>
#include <filesystem>
#include <fstream>
#include <string>

#include "tests/simulator/failure.hpp"
#include "tests/simulator/gpu.hpp"

namespace cuimg::simulator {
namespace {

constexpr int success = 0;

void run_host_compiler(const std::string& source_path, const std::string& library_path) {
    const char* const options = "@" CUIMG_KERNEL_OPTIONS_FILE;
    const char* command[]{CUIMG_HOST_COMPILER,  options, source_path.c_str(), "-o",
                          library_path.c_str(), nullptr};
    pid_t process = 0;
    const int error =
        posix_spawn(&process, command[0], nullptr, nullptr, const_cast<char**>(command), environ);
    int status = 0;
    if (error != 0 || waitpid(process, &status, 0) != process || status != 0)
        abort_with("cannot compile " + source_path);
}

// Other tests may be compiling the same source, so each file gets its final name only when it is whole.
std::string compiled(const std::string& source) {
    const std::string name = CUIMG_KERNEL_FOLDER "/" + std::to_string(std::hash<std::string>()(source));
    const std::string unfinished = name + "." + std::to_string(getpid());
    std::ofstream(unfinished) << "#include \"tests/simulator/cuda_builtins.hpp\"\n"
                              << source
                              << "extern \"C\" void cuimg_call_kernel(void** parameters) {\n"
                                 "    simulator::call_with(cuimg_fused, parameters);\n"
                                 "}\n";
    std::filesystem::rename(unfinished, name + ".cpp");
    run_host_compiler(name + ".cpp", unfinished);
    std::filesystem::rename(unfinished, name + ".so");
    return name + ".so";
}

struct Program {
    std::string source;
    std::string library_path{};
};

template <class T, class Value>
int answer(T* result, const Value& value) {
    *result = value;
    return success;
}

}  // namespace

// NOLINTBEGIN: the names are NVRTC's. Each function leaves out the last parameters if it has no use for them.
// clang-format off
extern "C" {

int nvrtcVersion(int* major, int* minor) { *major = 12; return answer(minor, 0); }
int nvrtcGetNumSupportedArchs(int* count) { return answer(count, 1); }
int nvrtcGetSupportedArchs(int* architectures) { return answer(architectures, architecture); }
int nvrtcCreateProgram(Program** program, const char* source) { return answer(program, new Program{source}); }
int nvrtcCompileProgram(Program* program) { return answer(&program->library_path, compiled(program->source)); }
int nvrtcDestroyProgram(Program** program) { delete *program; return success; }
int nvrtcGetCUBINSize(const Program* program, std::size_t* bytes) { return answer(bytes, program->library_path.size() + 1); }
int nvrtcGetCUBIN(const Program* program, char* code) { std::strcpy(code, program->library_path.c_str()); return success; }

// The library looks these up, but calls them only if it gets no machine code.
int nvrtcGetPTXSize() { abort_with("there is no PTX"); }
int nvrtcGetPTX() { abort_with("there is no PTX"); }
int nvrtcGetProgramLogSize() { abort_with("there is no log"); }
int nvrtcGetProgramLog() { abort_with("there is no log"); }

}  // extern "C"
// clang-format on
// NOLINTEND

}  // namespace cuimg::simulator
