// cuimg [--device auto|gpu|cpu] [--explain] [--blobs FILE.csv] INPUT OUTPUT STEP...
#include <iomanip>
#include <iostream>
#include <stdexcept>

#include "examples/cli/command_line.hpp"
#include "examples/cli/converter.hpp"

namespace examples {
namespace {

// A step that is too long for its column has its description on the next line.
void print_steps() {
    constexpr int column = 22;
    std::cout << "Steps:\n";
    for (const StepKind& kind : step_kinds()) {
        std::cout << "  " << std::left << std::setw(column) << kind.usage;
        if (kind.usage.size() + 2 > column) std::cout << "\n  " << std::setw(column) << "";
        std::cout << kind.help << '\n';
    }
}

void print_gpus() {
    const std::vector<cuimg::GpuInfo> gpus = cuimg::list_gpus();
    if (gpus.empty()) std::cout << "no GPU\n";
    for (const cuimg::GpuInfo& gpu : gpus) {
        std::cout << "GPU " << gpu.index << ": " << gpu.name << "\n  compute capability "
                  << gpu.compute_capability.major << '.' << gpu.compute_capability.minor << ", "
                  << (gpu.memory >> 20) << " MiB, " << gpu.multiprocessors << " multiprocessors\n"
                  << "  a block:          " << gpu.threads_per_block << " threads, "
                  << gpu.registers_per_block << " registers, " << (gpu.shared_memory_per_block >> 10)
                  << " KiB of shared memory\n"
                  << "  a multiprocessor: " << gpu.threads_per_multiprocessor << " threads, "
                  << gpu.registers_per_multiprocessor << " registers, "
                  << (gpu.shared_memory_per_multiprocessor >> 10) << " KiB of shared memory\n";
    }
}

void convert(const CommandLine& line) {
    const bool on_gpu =
        line.device == Device::gpu || (line.device == Device::automatic && cuimg::gpu_count() > 0);
    std::error_code unreadable;  // Reading it will say so.
    const bool is_folder = std::filesystem::is_directory(line.input, unreadable);
    std::optional<BlobTable> blobs;
    if (line.blobs) blobs.emplace(*line.blobs, is_folder ? FileColumn::with : FileColumn::without);
    Converter converter(parse_steps(line.steps), on_gpu ? Processor::gpu : Processor::cpu,
                        line.explains ? Explaining::on : Explaining::off, std::move(blobs));
    is_folder ? converter.convert_folder(line.input, line.output)
              : converter.convert_file(line.input, line.output);
}

}  // namespace
}  // namespace examples

int main(int argc, char** argv) try {
    using namespace examples;
    const CommandLine line = parse_command_line(argc, argv);
    switch (line.action) {
        case Action::convert: convert(line); break;
        case Action::help:
            std::cout << line.help;
            print_steps();
            break;
        case Action::version: std::cout << "cuimg " << cuimg::version() << '\n'; break;
        case Action::info: print_gpus(); break;
    }
    return 0;
} catch (const std::exception& error) {
    std::cerr << "cuimg: " << error.what() << '\n';
    return 1;
}
