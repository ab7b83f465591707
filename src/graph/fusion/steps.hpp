// Consecutive steps of a pipeline, and the images that a kernel for them loads.
#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

#include "src/graph/step.hpp"

namespace cuimg {

// Whether the step is a filter that the tile engine can run.
inline bool is_tile_filter(const Step& step) {
    return step.code && step.code->filter;
}

// Only for such a step.
inline const FilterCode& filter_code_of(const Step& step) {
    return *step.code->filter;  // NOLINT(bugprone-unchecked-optional-access)
}

struct Steps {
    const Step* first;
    const Step* last;  // Past the end.

    const Step* begin() const { return first; }
    const Step* end() const { return last; }
    std::ptrdiff_t size() const { return last - first; }
    const Step& back() const { return last[-1]; }

    // The first filter, or end().
    const Step* first_filter() const { return std::find_if(first, last, is_tile_filter); }
    bool has_filter() const { return first_filter() != last; }
};

// The images that a kernel loads, each once: the current image, and then the pipeline's inputs in the order
// of their first use.
class LoadedImages {
public:
    explicit LoadedImages(Steps steps);

    int size() const { return static_cast<int>(images_.size()); }
    const Source& operator[](int index) const { return images_[index]; }
    Format format_of(int index) const { return first_step_->format_of(images_[index]); }

    // size() if it is not among them.
    int index_of(const Pipeline::Input& input) const;

private:
    const Step* first_step_;
    std::vector<Source> images_;
};

}  // namespace cuimg
