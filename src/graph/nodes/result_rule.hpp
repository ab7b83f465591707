// What a step gives: the one place that tells its results' number, formats and size.
#pragma once

#include <cuimg/pipeline.hpp>

#include <functional>
#include <optional>
#include <type_traits>
#include <vector>

#include "src/graph/nodes/node.hpp"

namespace cuimg {

// An image as the caller has named it, or if it is empty, the *current image*.
using Source = std::optional<Pipeline::Input>;
inline constexpr std::nullopt_t current_image = std::nullopt;

// An image's size beside the others of its step.
enum class Resolution {
    full,
    half,  // chroma_size() of theirs.
    own,   // Whatever Node::check_operand_sizes() accepts. The step needs all of it, as it does of a table.
};

// A pipeline's values are images and records. Each is an input or a step's result, and has an id. The ids
// count from 0, in the order in which the values were added.
struct GraphImage {
    int id = 0;
    Format format{};
    Resolution resolution = Resolution::full;  // For the step that has it.
};

struct GraphRecord {
    int id = 0;
    RecordType type = RecordType::number;
    int size = 1;  // How many values a Scalar has, or 0 if each run decides.
};

// The index in the list of the image with that id, or the list's size.
int index_of(const std::vector<GraphImage>& images, const GraphImage& image);

// Gives a step's size from that of another image.
class SizeRule {
public:
    SizeRule() = default;
    template <class Function, class = std::enable_if_t<std::is_invocable_r_v<Size, Function, Size> &&
                                                       !std::is_same_v<Function, SizeRule>>>
    SizeRule(Function function) : function_(std::move(function)) {}

    static SizeRule always(Size size) {
        SizeRule rule = [size](Size /*model*/) { return size; };
        rule.constant_ = size;
        return rule;
    }

    bool is_set() const { return function_ != nullptr; }
    Size operator()(Size model) const { return function_(model); }
    const std::optional<Size>& constant() const { return constant_; }

private:
    std::function<Size(Size)> function_;
    std::optional<Size> constant_;
};

struct ResultRule {
    // By default a step gives one image of its input's size, in the format that is nearest to the input's
    // among those that its node accepts.
    int images = 1;
    // A step or into() may ask for a type or a channel count.
    std::optional<Type> type{};
    std::optional<int> channels{};
    // Set by operations whose images have fixed formats, such as to_nv12. into() can then only agree.
    std::vector<GraphImage> fixed_images{};

    std::vector<GraphRecord> records{};

    // Set by operations that change the size. It takes the size of `size_model`.
    SizeRule size{};
    Source size_model{};
    // Set instead by a crop whose region changes. It takes the input's size, and the step's one value.
    Size (*size_from_region)(Size input, const AnySource& region) = nullptr;

    // Set if the result is laid out as something other than an image, so that no step can follow.
    bool is_final = false;

    // The images, without ids, of a node that gets the call's inputs. `input` is the format to stay near.
    std::vector<GraphImage> images_of(const Node& node, const Call& without_outputs, Format input) const;
};

// An image of which only the format matters.
ImageView stand_in(Format format);

}  // namespace cuimg
