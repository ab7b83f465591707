#include "examples/cli/converter.hpp"

#include <algorithm>
#include <chrono>
#include <iomanip>
#include <iostream>
#include <stdexcept>

#include "examples/common/image_file.hpp"

namespace examples {
namespace {

namespace fs = std::filesystem;

// Hidden files are left out: a Mac puts a "._photo.jpg" beside each photo that it copies.
std::vector<fs::path> images_in(const fs::path& folder) {
    std::vector<fs::path> names;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
        const fs::path name = entry.path().filename();
        std::error_code unreadable;  // Reading it will say so.
        if (has_image_extension(name) && name.string().front() != '.' && !entry.is_directory(unreadable))
            names.push_back(name);
    }
    if (names.empty())
        throw std::runtime_error("there is no JPEG, PNG, BMP, TIFF or WebP file in '" + folder.string() +
                                 "'");
    std::sort(names.begin(), names.end());
    return names;
}

void make_output_folder(const fs::path& input, const fs::path& output) {
    const auto cannot = [&](const std::string& cause) {
        return std::runtime_error("cannot write to '" + output.string() + "': " + cause);
    };
    if (!fs::is_directory(output) && (fs::exists(output) || has_image_extension(output))) {
        throw cannot("INPUT is a folder, so OUTPUT must be one too");
    }
    std::error_code error;
    fs::create_directories(output, error);
    if (error) throw cannot(error.message());
    if (fs::equivalent(input, output))
        throw cannot("it is the input folder, and the originals would be lost");
}

}  // namespace

Converter::Converter(std::vector<Step> steps, Processor processor, Explaining explaining)
    : steps_(std::move(steps)), processor_(processor), explaining_(explaining) {
    if (processor != Processor::gpu) return;
    cuimg::select_gpu(0);  // Starts CUDA, which takes far longer than the work.
    processor_name_ = "GPU (" + cuimg::list_gpus().front().name + "), with transfers and set-up";
}

Job& Converter::job_for(const cuimg::Image& source) {
    if (job_ && job_->takes(source)) return *job_;
    job_.reset();
    Picture picture{Job(source.size(), source.format(), processor_)};
    for (const Step& step : steps_) step(picture);
    picture.job.store();
    if (explaining_ == Explaining::on) std::cout << picture.job.explain();
    return job_.emplace(std::move(picture.job));
}

void Converter::convert_file(const fs::path& input, const fs::path& output, const std::string& progress) {
    check_output_path(output);
    cuimg::Image source = read_image(input);
    Job& job = job_for(source);

    const auto start = std::chrono::steady_clock::now();
    const cuimg::ConstImageView result = job.run(std::move(source));
    const std::chrono::duration<double, std::milli> time = std::chrono::steady_clock::now() - start;

    write_image(output, result);
    std::cout << progress << output.string() << ": " << result.width() << 'x' << result.height() << ' '
              << to_string(result.format()) << ", " << std::fixed << std::setprecision(2) << time.count()
              << " ms on the " << processor_name_ << std::endl;
}

void Converter::convert_folder(const fs::path& input, const fs::path& output) {
    const std::vector<fs::path> names = images_in(input);
    make_output_folder(input, output);
    const std::string total = std::to_string(names.size());
    int number = 0;
    int failures = 0;
    for (const fs::path& name : names) {
        const std::string progress = "[" + std::to_string(++number) + "/" + total + "] ";
        try {
            convert_file(input / name, output / name, progress);
        } catch (const std::exception& error) {
            std::cerr << progress << name.string() << ": " << error.what() << '\n';
            ++failures;
        }
    }
    if (failures > 0) throw std::runtime_error(std::to_string(failures) + " of " + total + " files failed");
}

}  // namespace examples
