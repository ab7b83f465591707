#include "examples/cli/converter.hpp"

#include <chrono>
#include <iomanip>
#include <iostream>
#include <stdexcept>

#include "examples/common/image_file.hpp"
#include "examples/common/image_folder.hpp"

namespace examples {

namespace fs = std::filesystem;

Converter::Converter(std::vector<Step> steps, Processor processor, Explaining explaining,
                     std::optional<BlobTable> blobs)
    : steps_(std::move(steps)), processor_(processor), explaining_(explaining), blobs_(std::move(blobs)) {
    if (processor != Processor::gpu) return;
    cuimg::select_gpu(0);  // Starts CUDA, which takes far longer than the work.
    processor_name_ = "GPU (" + cuimg::list_gpus().front().name + "), with transfers and set-up";
}

Job& Converter::job_for(const cuimg::Image& source) {
    if (job_ && job_->takes(source)) return *job_;
    Job& job = job_.emplace(source, steps_, processor_);
    if (explaining_ == Explaining::on) std::cout << job.explain();
    return job;
}

void Converter::convert(const fs::path& input, const fs::path& output, const std::string& progress) {
    check_output_path(output);
    cuimg::Image source = read_image(input);
    Job& job = job_for(source);

    const auto start = std::chrono::steady_clock::now();
    const cuimg::ConstImageView result = job.run(source);
    const std::chrono::duration<double, std::milli> time = std::chrono::steady_clock::now() - start;
    source = {};  // Encoding needs memory too.

    const std::string blob_lines = blobs_ ? blobs_->lines_for(input, result, processor_) : "";
    write_image(output, result);
    if (blobs_) blobs_->add(blob_lines);
    std::cout << progress << output.string() << ": " << result.width() << 'x' << result.height() << ' '
              << to_string(result.format()) << ", " << std::fixed << std::setprecision(2) << time.count()
              << " ms on the " << processor_name_ << '\n'
              << std::flush;
}

void Converter::convert_file(const fs::path& input, const fs::path& output) {
    convert(input, output, "");
    if (blobs_) blobs_->write();
}

void Converter::convert_folder(const fs::path& input, const fs::path& output) {
    const std::vector<fs::path> names = images_in(input);
    make_output_folder(output, input);
    const std::string total = std::to_string(names.size());
    int number = 0;
    int failures = 0;
    for (const fs::path& name : names) {
        const std::string progress = "[" + std::to_string(++number) + "/" + total + "] ";
        try {
            convert(input / name, output / name, progress);
        } catch (const std::exception& error) {
            std::cerr << progress << name.string() << ": " << error.what() << '\n';
            ++failures;
        }
    }
    if (blobs_ && failures < number) blobs_->write();
    if (failures > 0) throw std::runtime_error(std::to_string(failures) + " of " + total + " files failed");
}

}  // namespace examples
