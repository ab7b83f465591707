#include "src/graph/fusion/steps.hpp"

namespace cuimg {

LoadedImages::LoadedImages(Steps steps) : first_step_(steps.first), images_{current_image} {
    for (const Step& step : steps) {
        for (const Pipeline::Input& input : step.further_inputs()) {
            if (index_of(input) == size()) images_.emplace_back(input);
        }
    }
}

int LoadedImages::index_of(const Pipeline::Input& input) const {
    if (first_step_->is_first && input.index() == 0) return 0;
    const auto is_it = [&](const Source& image) { return image && image->index() == input.index(); };
    return static_cast<int>(std::find_if(images_.begin(), images_.end(), is_it) - images_.begin());
}

}  // namespace cuimg
