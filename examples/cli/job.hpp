// What the program does to an image of one size and format. That is one pipeline, unless a step needs an
// earlier result again, as those in a region or a mask do, or needs all of the image.
#pragma once

#include <cuimg/cuimg.hpp>

#include <functional>
#include <string>
#include <vector>

namespace examples {

enum class Processor { gpu, cpu };

class Job {
public:
    // Names one of the job's images.
    enum class Slot : std::size_t { source };

    Job(cuimg::Size size, cuimg::Format format, Processor processor);

    bool takes(const cuimg::Image& source) const {
        return source.size() == images_.front().size && source.format() == format_of(Slot::source);
    }
    // The size and format of the current image.
    cuimg::Size size() const { return size_; }
    cuimg::Format format() const { return current_.pipeline.output_format(); }

    // To add a step to.
    cuimg::Pipeline& steps();
    cuimg::Pipeline::Input input(Slot slot);
    // An image of the current size. Each run calls `draw` just before it first needs the image.
    using Drawing = std::function<void(cuimg::ImageView)>;
    Slot add_image(cuimg::Format format, Drawing draw);
    // Ends the pipeline, so that the current image is in memory, and starts another from there.
    Slot store();
    // Right after store().
    void go_on_from(Slot slot);

    // Something that is no pipeline's step. It keeps the format.
    using Call = std::function<void(cuimg::ConstImageView src, cuimg::ImageView dst)>;
    void add_call(const std::string& name, cuimg::Size size, Call call);

    // These two come after the last store().
    std::string explain() const;
    // The result lasts until the next run.
    cuimg::ConstImageView run(cuimg::Image source);

private:
    struct Stage {
        cuimg::Pipeline pipeline;
        std::vector<Slot> inputs;
        Slot output{};
        bool has_steps = false;
        Call call{};  // In place of the pipeline.
        std::string call_name{};
    };

    // It has pixels only from the first stage that uses it to the last.
    struct SlotImage {
        cuimg::Size size;
        cuimg::Format format;
        Drawing draw{};               // Empty for the source, and for a stage's output.
        std::size_t last_reader = 0;  // An index into stages_.
        cuimg::Image pixels{};
    };

    void run(const Stage& stage);
    Stage stage_from(Slot slot) const;
    cuimg::Format format_of(Slot slot) const { return images_[static_cast<std::size_t>(slot)].format; }
    SlotImage& at(Slot slot) { return images_[static_cast<std::size_t>(slot)]; }
    cuimg::Image& image(Slot slot);

    cuimg::Size size_;
    Processor processor_;
    std::vector<SlotImage> images_;
    std::vector<cuimg::Image> spare_pixels_;
    std::vector<Stage> stages_;
    Stage current_;
};

}  // namespace examples
