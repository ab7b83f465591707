// Holds this library's results to the hashes that were recorded from a release.
//
//     cuimg_results check cpu|gpu FILE
//     cuimg_results record cpu|gpu > FILE
//
// A line of the file is a call's name, the input's and the output's type, the pairs of channel counts that
// the release accepted with those types, and one hash over all the pairs:
//
//     to_gray_rgb u8 u8 31,41 5b0c8e1f2a9d7734
//
// Only recorded pairs are checked, so a later release may accept more formats.
#include <array>
#include <fstream>
#include <iostream>
#include <map>
#include <sstream>

#include "tests/compatibility/recorded_calls.hpp"
#include "tests/support/gpu_policy.hpp"

namespace cuimg::compatibility {
namespace {

constexpr std::array types{Type::u8, Type::u16, Type::s16, Type::s32, Type::f16, Type::f32};
constexpr const char* all_channel_pairs = "11,12,13,14,21,22,23,24,31,32,33,34,41,42,43,44";

// The line for those of the pairs that the call accepts. Empty if it accepts none.
std::string line_for(const RecordedCall& call, Memory memory, Type input, Type output,
                     const std::string& pairs) {
    std::string accepted;
    Hash hash;
    for (std::size_t i = 0; i < pairs.size(); i += 3) {
        Trial trial(memory, {input, pairs[i] - '0'}, {output, pairs[i + 1] - '0'});
        try {
            call.run(trial);
        } catch (const Error& error) {
            if (error.code() == ErrorCode::unsupported_format) continue;
            throw;
        }
        const std::uint64_t part = trial.hash().value();
        hash.add_bytes(&part, sizeof part);
        accepted += (accepted.empty() ? "" : ",") + pairs.substr(i, 2);
    }
    std::ostringstream line;
    line << call.name << ' ' << to_string(input) << ' ' << to_string(output) << ' ' << accepted << ' '
         << std::hex << hash.value();
    return accepted.empty() ? "" : line.str();
}

int record(Memory memory) {
    for (const RecordedCall& call : recorded_calls()) {
        for (const Type input : types) {
            for (const Type output : types) {
                const std::string line = line_for(call, memory, input, output, all_channel_pairs);
                if (!line.empty()) std::cout << line << '\n';
            }
        }
    }
    return EXIT_SUCCESS;
}

int check(Memory memory, const std::string& path) {
    std::map<std::string, RecordedCall> calls;
    for (const RecordedCall& call : recorded_calls()) calls.emplace(call.name, call);
    std::map<std::string, Type> named_types;
    for (const Type type : types) named_types.emplace(to_string(type), type);

    std::ifstream file(path);
    int lines = 0;
    int changed = 0;
    for (std::string recorded; std::getline(file, recorded); ++lines) {
        std::array<std::string, 4> fields;
        std::istringstream(recorded) >> fields[0] >> fields[1] >> fields[2] >> fields[3];
        const std::string now = line_for(calls.at(fields[0]), memory, named_types.at(fields[1]),
                                         named_types.at(fields[2]), fields[3]);
        if (now == recorded) continue;
        ++changed;
        std::cout << "recorded: " << recorded << "\n     now: " << now << '\n';
    }
    std::cout << changed << " of the " << lines << " results in " << path << " have changed\n";
    return lines > 0 && changed == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}

}  // namespace
}  // namespace cuimg::compatibility

int main(int argc, char** argv) {
    using namespace cuimg;
    const std::vector<std::string> arguments(argv + 1, argv + argc);
    const bool records = arguments.size() == 2 && arguments[0] == "record";
    const bool checks = arguments.size() == 3 && arguments[0] == "check";
    if (!(records || checks) || (arguments[1] != "cpu" && arguments[1] != "gpu")) {
        std::cerr << "usage: cuimg_results check cpu|gpu FILE\n       cuimg_results record cpu|gpu\n";
        return 2;
    }
    const Memory memory = arguments[1] == "gpu" ? Memory::device : Memory::host;
    if (memory == Memory::device && gpu_count() == 0) return test::status_without_gpu();
    return records ? compatibility::record(memory) : compatibility::check(memory, arguments[2]);
}
