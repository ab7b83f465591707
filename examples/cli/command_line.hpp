// The options and the words that the cuimg program is started with.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace examples {

enum class Device { automatic, gpu, cpu };
enum class Action { convert, help, version, info };

struct CommandLine {
    Action action = Action::convert;
    Device device = Device::automatic;
    bool explains = false;
    std::optional<std::string> blobs;
    std::string input;
    std::string output;
    std::vector<std::string> steps;
    std::string help;  // All of it but the list of steps.
};

// Throws std::runtime_error with one line.
CommandLine parse_command_line(int argc, char** argv);

}  // namespace examples
