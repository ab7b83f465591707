// cuimg [--device auto|gpu|cpu] [--explain] [--blobs FILE.csv] INPUT OUTPUT STEP...
#include <getopt.h>

#include <array>
#include <iomanip>
#include <iostream>
#include <stdexcept>

#include "examples/cli/converter.hpp"

namespace examples {
namespace {

enum class Device { automatic, gpu, cpu };
enum class Action { convert, help, version, info };

struct CommandLine {
    Action action = Action::convert;
    Device device = Device::automatic;
    Explaining explaining = Explaining::off;
    std::optional<std::string> blobs;
    std::vector<std::string> words;
};

Device parse_device(const std::string& name) {
    if (name == "auto") return Device::automatic;
    if (name == "gpu") return Device::gpu;
    if (name == "cpu") return Device::cpu;
    throw std::runtime_error("--device is '" + name + "'; accepted: auto, gpu, cpu");
}

CommandLine parse_command_line(int argc, char** argv) {
    constexpr std::array<option, 7> options{{{"blobs", required_argument, nullptr, 'b'},
                                             {"device", required_argument, nullptr, 'd'},
                                             {"explain", no_argument, nullptr, 'e'},
                                             {"help", no_argument, nullptr, 'h'},
                                             {"version", no_argument, nullptr, 'v'},
                                             {"info", no_argument, nullptr, 'i'},
                                             {}}};
    CommandLine line;
    for (int code = 0; (code = getopt_long(argc, argv, ":h", options.data(), nullptr)) != -1;) {
        switch (code) {
            case 'b': line.blobs = optarg; break;
            case 'd': line.device = parse_device(optarg); break;
            case 'e': line.explaining = Explaining::on; break;
            case 'h': line.action = Action::help; break;
            case 'v': line.action = Action::version; break;
            case 'i': line.action = Action::info; break;
            case ':': throw std::runtime_error(std::string(argv[optind - 1]) + " needs a value");
            default:
                const std::string typed =
                    optopt != 0 ? std::string{'-', static_cast<char>(optopt)} : argv[optind - 1];
                throw std::runtime_error("unknown option '" + typed + "'; --help lists the options");
        }
    }
    line.words.assign(argv + optind, argv + argc);
    return line;
}

void print_help() {
    std::cout
        << "usage: cuimg [--device auto|gpu|cpu] [--explain] [--blobs FILE.csv] INPUT OUTPUT STEP...\n"
           "       cuimg --help | --version | --info\n\n"
           "Runs the steps on a JPEG, PNG, BMP, TIFF or WebP image. OUTPUT's extension sets its format.\n"
           "If INPUT is a folder, each image in it goes to the folder OUTPUT, under the same name.\n"
           "For example: cuimg photo.jpg edges.png gray sobel threshold:100\n\n"
           "  --device           where to run; auto, the default, takes the GPU if there is one\n"
           "  --explain          say which kernels run\n"
           "  --blobs            list the result's patches that are not black, with their sizes and places\n"
           "  --info             list the GPUs\n\n"
           "Steps. All keep alpha, except those that give one channel.\n";
    for (const StepKind& kind : step_kinds()) {
        std::cout << "  " << std::left << std::setw(19) << kind.usage << kind.help << '\n';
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
    if (line.words.size() < 3) throw std::runtime_error("expected INPUT OUTPUT STEP...; see --help");
    const std::string& input = line.words[0];
    const std::string& output = line.words[1];
    const bool on_gpu =
        line.device == Device::gpu || (line.device == Device::automatic && cuimg::gpu_count() > 0);
    std::error_code unreadable;  // Reading it will say so.
    const bool is_folder = std::filesystem::is_directory(input, unreadable);
    std::optional<BlobTable> blobs;
    if (line.blobs) blobs.emplace(*line.blobs, is_folder ? FileColumn::with : FileColumn::without);
    Converter converter(parse_steps({line.words.begin() + 2, line.words.end()}),
                        on_gpu ? Processor::gpu : Processor::cpu, line.explaining, std::move(blobs));
    is_folder ? converter.convert_folder(input, output) : converter.convert_file(input, output);
}

}  // namespace
}  // namespace examples

int main(int argc, char** argv) try {
    using namespace examples;
    const CommandLine line = parse_command_line(argc, argv);
    switch (line.action) {
        case Action::convert: convert(line); break;
        case Action::help: print_help(); break;
        case Action::version: std::cout << "cuimg " << cuimg::version() << '\n'; break;
        case Action::info: print_gpus(); break;
    }
    return 0;
} catch (const std::exception& error) {
    std::cerr << "cuimg: " << error.what() << '\n';
    return 1;
}
