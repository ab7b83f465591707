// Runs a section's passes on whole images, or on the parts of them that one strip needs.
//
// It works backwards from the rectangles that are wanted of the section's stores, through each pass's
// footprint, to those that are needed of its loads. Halide calls this bounds inference. All rectangles are in
// the coordinates of their whole image.
#pragma once

#include <vector>

#include "src/graph/plan/program.hpp"
#include "src/graph/run/argument_rules.hpp"

namespace cuimg {

// For each run or strip, call plan(), then place(), then temporary_bytes(), and then run().
class Execution {
public:
    // `where` is Memory::host or Memory::device. The records must have been placed before run().
    Execution(const Program& program, const Section& section, const RunRecords& records, Memory where);

    // `sizes` are by id, and must last until run(). `wanted` has a rectangle for each of the section's
    // stores. Some may be empty.
    void plan(const std::vector<Size>& sizes, const std::vector<Rect>& wanted);
    void plan_whole(const std::vector<Size>& sizes);
    // The same, and it places the loads and the stores.
    void plan_in(const Arguments& images);

    // Which pixels of a load the passes read.
    Rect needed(const GraphImage& image) const { return images_[image.id].needed; }
    // Which pixels of a store they write. That may be more than was wanted, and then only the wanted pixels
    // are right.
    Rect written(const GraphImage& image) const { return images_[image.id].rect; }

    // Says that `view` holds that rectangle of the image. Every load that is needed must be placed. A store
    // that is not is made among the temporaries.
    void place(const GraphImage& image, ImageView view, Rect rect);

    // Undoes that for a store.
    void unplace(const GraphImage& image) { images_[image.id].is_placed = false; }

    // After plan(): about how many pixels the passes read, where starting a row counts as some.
    double work() const;

    // The memory that run() needs, which may be none.
    std::size_t temporary_bytes();
    // `temporaries` is aligned as an allocation is.
    void run(const char* caller, void* temporaries, StreamRef stream);

    // After run(), for a store.
    ImageView part_of(const GraphImage& image, Rect rect) const;

private:
    struct ImageState {
        Rect needed{};
        Rect rect{};  // What `view` holds.
        ImageView view{};
        bool is_placed = false;
        Rect gathered{};  // What a pass that gathers needs of one of its own results.
    };

    struct PassState {
        Rect loaded{};  // At the full resolution.
        Rect stored{};
        Size loaded_size{};
        Size stored_size{};
        bool has_work = false;
        bool needs_spare = false;
        // Only for a pass that gathers.
        std::vector<StepRects> steps{};
        std::vector<Rect> loads{};
    };

    void plan_pass(const Pass& pass, PassState& state);
    void plan_gathering(const Pass& pass, PassState& state);
    const AnySource* values_of(const Step& step);
    Rect loaded_rect(const Pass& pass, const GraphImage& load, const PassState& state) const;
    bool is_a_view(const Pass& pass, const PassState& state) const;
    bool needs_spare(const Pass& pass, const PassState& state) const;
    // The working memory of a pass's nodes, and the room for the settings that it makes from stored records.
    std::size_t scratch_bytes(const Pass& pass, const PassState& state) const;
    std::size_t settings_bytes(const Pass& pass) const;
    void set_operands(const Pass& pass, const PassState& state, char* temporaries);
    std::size_t pitch_of(Rect rect, Format format) const;

    const Program& program_;
    const Section& section_;
    const RunRecords& records_;
    Memory where_;
    const std::vector<Size>* sizes_ = nullptr;
    std::vector<ImageState> images_;  // By id.
    std::vector<PassState> passes_;
    // Where each of the program's buffers starts, then the spare image, the nodes' scratch and their
    // settings, and their end.
    std::vector<std::size_t> offsets_;
    PassOperands operands_;  // Only so that a strip allocates nothing.
};

}  // namespace cuimg
