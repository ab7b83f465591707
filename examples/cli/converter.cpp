#include "examples/cli/converter.hpp"

#include <chrono>
#include <iomanip>
#include <iostream>
#include <stdexcept>

#include "examples/common/distinct_files.hpp"
#include "examples/common/image_file.hpp"
#include "examples/common/image_folder.hpp"

namespace examples {

namespace fs = std::filesystem;

Converter::Converter(StepList steps, Processor processor, Explaining explaining,
                     std::optional<BlobTable> blobs)
    : steps_(std::move(steps)), processor_(processor), explaining_(explaining), blobs_(std::move(blobs)) {
    if (processor != Processor::gpu) return;
    cuimg::select_gpu(0);  // Starts CUDA, which takes far longer than the work.
    processor_name_ = "GPU (" + cuimg::list_gpus().front().name + "), with transfers and set-up";
}

Job& Converter::job_for(const SourceKind& source) {
    if (job_ && job_->takes(source)) return *job_;
    Job& job = job_.emplace(source, steps_.steps, processor_);
    if (explaining_ == Explaining::on) std::cout << job.explain();
    return job;
}

void Converter::check_files(std::vector<fs::path> inputs, std::vector<fs::path> outputs) const {
    inputs.insert(inputs.end(), steps_.files_read.begin(), steps_.files_read.end());
    if (blobs_) outputs.push_back(blobs_->path());
    check_outputs_are_distinct(inputs, outputs);
}

void Converter::convert(const fs::path& input, const fs::path& output, const std::string& progress) {
    check_output_path(output);
    ImageFile source = read_image(input);
    Job& job = job_for(SourceKind(source));

    const auto start = std::chrono::steady_clock::now();
    const cuimg::ConstImageView result = job.run(source.image);
    const std::chrono::duration<double, std::milli> time = std::chrono::steady_clock::now() - start;
    source.image = {};  // Encoding needs memory too.

    const std::string blob_lines = blobs_ ? blobs_->lines_for(input, result, processor_) : "";
    write_image(output, result, job.metadata_from(source.metadata));
    if (blobs_) blobs_->add(blob_lines);
    std::cout << progress << output.string() << ": " << result.width() << 'x' << result.height() << ' '
              << to_string(result.format()) << ", " << std::fixed << std::setprecision(2) << time.count()
              << " ms on the " << processor_name_ << '\n'
              << std::flush;
}

void Converter::convert_file(const fs::path& input, const fs::path& output) {
    check_files({input}, {output});
    convert(input, output, "");
    if (blobs_) blobs_->write();
}

void Converter::convert_folder(const fs::path& input, const fs::path& output) {
    const std::vector<fs::path> images = images_in(input);
    const std::vector<fs::path> results = outputs_for(images, output);
    std::vector<fs::path> written = results;
    written.push_back(output);
    check_files(images, written);
    make_output_folder(output);

    const std::string total = std::to_string(images.size());
    std::size_t failures = 0;
    for (std::size_t i = 0; i < images.size(); ++i) {
        const std::string progress = "[" + std::to_string(i + 1) + "/" + total + "] ";
        try {
            convert(images[i], results[i], progress);
        } catch (const std::exception& error) {
            std::cerr << progress << images[i].filename().string() << ": " << error.what() << '\n';
            ++failures;
        }
    }
    if (blobs_ && failures < images.size()) blobs_->write();
    if (failures > 0) throw std::runtime_error(std::to_string(failures) + " of " + total + " files failed");
}

}  // namespace examples
