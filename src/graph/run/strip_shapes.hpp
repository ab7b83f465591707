// Strips for a section whose steps move pixels.
//
// After a turn, a strip of whole rows is a few columns of the source. After a warp by 45 degrees, it needs
// nearly all of the source, and so does every other strip.
#pragma once

#include "src/graph/run/strip_execution.hpp"

namespace cuimg {

// `rows` has strips of whole rows. If those would repeat much work, this gives squares of their area, or
// larger ones, up to the whole image.
StripGrid without_much_overlap(const StripGrid& rows, const Program& program, const Section& section,
                               const Arguments& images, Memory where);

}  // namespace cuimg
