#include "examples/cli/command_line.hpp"

#include <CLI/CLI.hpp>

#include <map>
#include <stdexcept>

namespace examples {

CommandLine parse_command_line(int argc, char** argv) {
    CommandLine line;
    CLI::App app(
        "Runs steps on a JPEG, PNG, BMP, TIFF, WebP or Netpbm image, or on a folder.\n"
        "For example: cuimg photo.jpg edges.png gray sobel threshold:100\n",
        "cuimg");
    app.allow_windows_style_options(false);
    app.option_defaults()->take_last();
    app.add_option("INPUT", line.input, "an image, or a folder of them")->type_name("");
    app.add_option("OUTPUT", line.output, "a file, whose extension sets its format, or a folder")
        ->type_name("");
    app.add_option("STEP", line.steps, "one or more of the steps below")->type_name("")->take_all();

    const std::map<std::string, Device> devices{
        {"auto", Device::automatic}, {"gpu", Device::gpu}, {"cpu", Device::cpu}};
    std::string device = "auto";
    app.add_option("--device", device, "where to run; auto, the default, takes the GPU if there is one")
        ->check(CLI::IsMember(devices).description(""))
        ->type_name("auto|gpu|cpu");
    app.add_flag("--explain", line.explains, "say which kernels run");
    app.add_option("--blobs", line.blobs, "list the result's patches, with their sizes and places")
        ->type_name("FILE.csv");
    app.add_flag_callback(
        "--info", [&] { line.action = Action::info; }, "list the GPUs");
    app.add_flag_callback(
        "--version", [&] { line.action = Action::version; }, "print the version");
    app.set_help_flag("-h,--help", "print this text");

    try {
        app.parse(argc, argv);
    } catch (const CLI::CallForHelp&) {
        line.action = Action::help;
        line.help = app.help();
    } catch (const CLI::ParseError& error) {
        throw std::runtime_error(error.what() + std::string("; see --help"));
    }
    if (line.action == Action::convert && line.steps.empty())
        throw std::runtime_error("expected INPUT OUTPUT STEP...; see --help");
    line.device = devices.at(device);
    return line;
}

}  // namespace examples
