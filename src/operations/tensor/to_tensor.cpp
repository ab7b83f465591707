// The direct calls of to_tensor().
#include <cuimg/tensor.hpp>

#include <algorithm>
#include <climits>

#include "kernels/functors/parts/homography.hpp"
#include "src/base/fail.hpp"
#include "src/graph/nodes/step.hpp"
#include "src/operations/tensor/two_pass_item.hpp"
#include "src/operations/tensor/writer.hpp"
#include "src/operations/transforms.hpp"
#include "src/operations/yuv_encoding.hpp"
#include "src/operations/yuv_layout.hpp"
#include "src/runtime/float_state.hpp"

namespace cuimg {
namespace {

void check_crop(const BatchItem& item, const TensorOptions& options) {
    const Rect crop = source_of(item);
    if (item.image.empty() || crop.width == 0 || crop.height == 0)
        fail(ErrorCode::invalid_argument, to_tensor_name, "it is empty");
    if (!options.border || crop.width < 0 || crop.height < 0) {
        static_cast<void>(item.image.roi(crop));  // Throws unless it lies inside.
        return;
    }
    const auto is_near = [](std::int64_t start, int length, std::int64_t side) {
        return start >= -max_crop_overhang &&
               start + length <= std::min<std::int64_t>(side + max_crop_overhang, INT_MAX);
    };
    if (is_near(crop.x, crop.width, item.image.width()) && is_near(crop.y, crop.height, item.image.height()))
        return;
    fail(ErrorCode::invalid_argument, to_tensor_name, "the crop reaches more than ", max_crop_overhang,
         " pixels past an edge of the image, which is ", item.image.size());
}

void check_frame(const BatchItem& item, const In& tensor) {
    const PerChannel<YuvPlane> planes = planes_of(to_tensor_name, item.layout);
    const std::array views{In{"image", item.image}, In{"chroma", item.chroma},
                           In{"second_chroma", item.second_chroma}};
    const auto given =
        std::count_if(views.begin(), views.end(), [](const In& plane) { return !plane.view.empty(); });
    if (!item.image.empty()) check_plane_count(to_tensor_name, item.layout, "the frame", given);
    check_frame_size(to_tensor_name, item.layout, item.image.size());
    for (int i = 1; i < planes.size(); ++i) check_chroma_size(to_tensor_name, views[0], views.at(i));
    for (int i = 0; i < planes.size() && !item.image.empty(); ++i) {
        check_format_among(to_tensor_name, views.at(i), {planes[i].format});
        check_same_side(to_tensor_name, views.at(i), tensor);
        check_apart(to_tensor_name, tensor, views.at(i), InPlace::refused);
    }
}

void check_item(const BatchItem& item, const In& tensor, const TensorOptions& options) {
    if (item.encoding) {
        check_frame(item, tensor);
        check_encoding(to_tensor_name, *item.encoding);
    }
    check_crop(item, options);
    if (item.encoding) return;
    const In image{"image", item.image};
    check_item_format(image);
    check_enum(to_tensor_name, "order", item.order, ChannelOrder::bgr);
    check_same_side(to_tensor_name, image, tensor);
    check_apart(to_tensor_name, tensor, image, InPlace::refused);
}

kernels::MapMatrix tensor_to_source(const Homography& matrix) {
    return kernels::map_matrix(
        kernels::bit_cast<kernels::HomographyRecord>(inverse_for(to_tensor_name, matrix)));
}

struct TensorRequest {
    const std::vector<BatchItem>& items;
    const std::vector<Homography>* matrices;  // Null unless the items are warped.
    const TensorView& tensor;
    ChannelOrder order;
    const TensorOptions& options;

    TensorShape shape() const { return {tensor.size, tensor.format, tensor.layout, order}; }
    bool takes_two_passes() const { return options.interpolation > Interpolation::area; }
};

// A batch may have any number of items, so they are the node's parameters, and its call has only an output:
// the tensor's bytes as one tall image.
class TensorNode final : public Node {
public:
    explicit TensorNode(const TensorRequest& request) : Node(to_tensor_name, {}), request_(request) {}

    Footprint footprint() const override { return Footprint::whole_image(); }

    void check_sizes(const Call& /*call*/) const override {
        const std::size_t count = request_.items.size();
        if (count > static_cast<std::size_t>(request_.tensor.batch))
            fail(ErrorCode::size_mismatch, name(), "there are ", count, " items, but the tensor's batch is ",
                 request_.tensor.batch);
        if (request_.matrices != nullptr && request_.matrices->size() != count)
            fail(ErrorCode::size_mismatch, name(), "there are ", count, " items, but ",
                 request_.matrices->size(), " matrices");
    }

    void bind(const Call& call) override {
        check_enum(name(), "order", request_.order, ChannelOrder::bgr);
        check_enum(name(), "interpolation", request_.options.interpolation, Interpolation::pillow_lanczos);
        TensorOptions options = request_.options;
        if (request_.matrices != nullptr && options.interpolation > Interpolation::bilinear)
            fail(ErrorCode::invalid_argument, name(),
                 "with matrices, interpolation must be nearest or bilinear");
        if (request_.takes_two_passes()) options.interpolation = Interpolation::nearest;
        content_size(name(), {1, 1}, request_.tensor.size, options);  // Checks how they place an item.
        const TensorWriter& writer =
            writer_.emplace(request_.shape(), options,
                            request_.matrices == nullptr ? ItemGeometry::resized : ItemGeometry::warped);
        planned_.reserve(request_.items.size());
        while (planned_.size() < request_.items.size()) planned_.push_back(plan(planned_.size(), call));
        for (const BatchItem& item : request_.items) writer.check_normalization(item.image.format().type);
    }

    void launch(const Call& call) const override { write(call); }
    void run_on_cpu(const Call& call) const override { write(call); }

private:
    PlannedItem plan(std::size_t index, const Call& call) const try {
        const BatchItem& item = request_.items[index];
        check_item(item, In{"dst", call.output()}, request_.options);
        const Size content = content_of(item, request_.tensor.size, request_.options);
        if (request_.matrices == nullptr) return {&item, content, {}};
        if (item.crop)
            fail(ErrorCode::invalid_argument, name(), "it has a matrix, and so cannot have a crop");
        return {&item, content, tensor_to_source((*request_.matrices)[index])};
    } catch (const Error& error) {
        const std::string_view message = error.what();
        fail(error.code(), name(), "items[", index, "]", message.substr(message.find(':')));
    }

    void write(const Call& call) const {
        if (request_.takes_two_passes()) {
            int index = 0;
            for (const BatchItem& item : request_.items) {
                write_two_pass_item(item, request_.shape(), request_.options,
                                    tensor_item(request_.tensor, index++), call.stream);
            }
        } else if (writer_) {
            writer_->write(call, ItemImage(request_.shape()).row_bytes(), planned_);
        }
    }

    TensorRequest request_;
    std::optional<TensorWriter> writer_;
    std::vector<PlannedItem> planned_;
};

void fill_tensor(const TensorRequest& request, StreamRef stream) {
    const StandardFloatState standard_floats;
    run(TensorNode(request), {}, Out{"dst", bytes_to_write(to_tensor_name, request.tensor)}, {}, stream);
}

std::vector<ItemPlacement> fill_and_place(const TensorRequest& request, StreamRef stream) {
    fill_tensor(request, stream);
    std::vector<ItemPlacement> placements;
    placements.reserve(request.items.size());
    for (const BatchItem& item : request.items)
        placements.push_back(
            item.width ? ItemPlacement{source_of(item), {0, 0, *item.width, request.tensor.size.height}}
                       : placement_of(to_tensor_name, source_of(item), request.tensor.size, request.options));
    return placements;
}

}  // namespace

std::vector<ItemPlacement> to_tensor(const std::vector<BatchItem>& items, const TensorView& dst,
                                     ChannelOrder order, StreamRef stream) {
    return to_tensor(items, dst, order, TensorOptions(), stream);
}

std::vector<ItemPlacement> to_tensor(const std::vector<BatchItem>& items, const TensorView& dst,
                                     ChannelOrder order, const TensorOptions& options, StreamRef stream) {
    return fill_and_place({items, nullptr, dst, order, options}, stream);
}

void to_tensor(const std::vector<BatchItem>& items, const std::vector<AffineMatrix>& matrices,
               const TensorView& dst, ChannelOrder order, StreamRef stream) {
    to_tensor(items, matrices, dst, order, WarpedTensorOptions(), stream);
}

void to_tensor(const std::vector<BatchItem>& items, const std::vector<AffineMatrix>& matrices,
               const TensorView& dst, ChannelOrder order, const WarpedTensorOptions& options,
               StreamRef stream) {
    std::vector<Homography> squares(matrices.size());
    std::transform(matrices.begin(), matrices.end(), squares.begin(),
                   [](const AffineMatrix& matrix) { return as_homography(matrix); });
    to_tensor(items, Homographies(std::move(squares)), dst, order, options, stream);
}

void to_tensor(const std::vector<BatchItem>& items, const Homographies& matrices, const TensorView& dst,
               ChannelOrder order, StreamRef stream) {
    to_tensor(items, matrices, dst, order, WarpedTensorOptions(), stream);
}

void to_tensor(const std::vector<BatchItem>& items, const Homographies& matrices, const TensorView& dst,
               ChannelOrder order, const WarpedTensorOptions& options, StreamRef stream) {
    fill_tensor({items, &matrices.matrices, dst, order, options}, stream);
}

}  // namespace cuimg
