// Erosion and dilation, for the operations that are built on them.
#pragma once

#include <cuimg/structuring_element.hpp>

#include "src/graph/nodes/node.hpp"

namespace cuimg {

enum class ExtremeKind { least, greatest };

// A mirrored element is turned by 180 degrees about the output pixel.
enum class ElementSide { as_given, mirrored };

// An erosion or a dilation.
struct ExtremePass {
    ExtremeKind kind;
    StructuringElement element;
    ElementSide side = ElementSide::as_given;
};

// Checks the element's size. If the options have no border, the pass ignores what is past the image's edge.
NodeMaker extreme_maker(const char* name, const ExtremePass& pass, Type samples,
                        const PartOf<BorderOptions>& options);

}  // namespace cuimg
