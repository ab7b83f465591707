#include <cuimg/blobs.hpp>
#include <cuimg/copy.hpp>

#include <algorithm>
#include <cmath>
#include <new>

#include "src/base/fail.hpp"
#include "src/graph/nodes/filter_call.hpp"
#include "src/graph/nodes/whole_image_node.hpp"
#include "src/operations/components.hpp"
#include "src/operations/pending.hpp"

namespace cuimg {
namespace {

using kernels::BlobSums;

constexpr const char* blobs_name = "find_blobs";
constexpr int record_bytes = sizeof(BlobSums);

// Its first output is a Pending's records, a row each. The second, if there is one, gets the labels.
class BlobsNode final : public WholeImageNode {
public:
    explicit BlobsNode(const BlobOptions& options)
        : WholeImageNode(blobs_name),
          task_(object_task(blobs_name, ComponentResult::blobs, options.connectivity, options.areas)) {}

    std::size_t scratch_bytes(const PassSizes& sizes) const override {
        return task_.scratch_bytes(sizes.input);
    }

    void check_sizes(const Call& call) const override { check_input_size(call.inputs[0].view.size()); }

    void check_input_size(Size size) const override {
        ComponentTask::check_size(name(), "mask", size);
        if (std::max(size.width, size.height) > max_blob_mask_side)
            fail(ErrorCode::invalid_argument, name(), "mask is ", size, "; accepted: sides up to ",
                 max_blob_mask_side);
    }

    void bind(const Call& call) override {
        check_mask_format(name(), call.inputs[0].view);
        if (call.outputs.size() > 1)
            check_format_among(name(), In{"labels", call.outputs[1].view}, {{Type::s32, 1}});
    }

    void launch(const Call& call) const override { task_.launch(name(), arguments_of(call), call.stream); }
    void run_on_cpu(const Call& call) const override { task_.run_on_cpu(arguments_of(call)); }

private:
    kernels::ComponentArguments arguments_of(const Call& call) const {
        const ImageView& records = call.output();
        kernels::ComponentArguments arguments = task_.arguments(
            call.inputs[0].view, call.outputs.size() > 1 ? call.outputs[1].view : ImageView(), call.scratch);
        arguments.blobs = {records.row<kernels::u32>(0), records.row<BlobSums>(0) + 1,
                           static_cast<kernels::u32>(records.height() - 1)};
        return arguments;
    }

    ComponentTask task_;
};

Blob blob_of(const BlobSums& sums) {
    const auto left = static_cast<int>(~sums.inverted_left);
    const auto top = static_cast<int>(~sums.inverted_top);
    // From its box's corner, a small blob far from the origin loses no precision.
    const BlobSums near = sums.moved(-left, -top);
    const auto mean = [&](kernels::u64 sum) {
        return static_cast<double>(sum) / static_cast<double>(sums.area);
    };
    const double x = mean(near.x);
    const double y = mean(near.y);
    return {static_cast<std::int64_t>(sums.area),
            {left, top, static_cast<int>(near.right) + 1, static_cast<int>(near.bottom) + 1},
            {mean(sums.x), mean(sums.y)},
            mean(near.xx) - x * x,
            mean(near.yy) - y * y,
            mean(near.xy) - x * y};
}

}  // namespace

double orientation(const Blob& blob) {
    const StandardFloatState standard_floats;
    // What is left of a difference that should be 0 must not decide the angle.
    const double noise = 1e-12 * (blob.variance_x + blob.variance_y);
    const auto denoised = [&](double x) { return std::abs(x) <= noise ? 0 : x; };
    const double half_turn = std::atan2(0.0, -1.0);
    return std::atan2(denoised(2 * blob.covariance), denoised(blob.variance_x - blob.variance_y)) /
           half_turn * 90;
}

Pending<Blobs>::Pending(Memory memory, BlobRoom room) : fetcher_(memory) {
    if (room.blobs < 0 || room.blobs > max_blob_room)
        fail(ErrorCode::invalid_argument, "Pending", "the room is for ", room.blobs,
             " blobs; accepted: 0 to ", max_blob_room);
    const Size size{record_bytes, room.blobs + 1};
    records_ = memory == Memory::device ? fetcher_.zeros(size) : Image(size, {Type::u8, 1}, Memory::host);
}

Blobs Pending<Blobs>::get() try {
    if (!is_started_ || records_.empty())
        fail(ErrorCode::invalid_argument, "Pending::get", "nothing has been measured into it");
    if (was_empty_) return {};
    // Most lists are short enough to come with their count, in one transfer.
    constexpr int usual_blobs = 255;
    const bool is_on_gpu = records_.memory() == Memory::device;
    Image fetched;
    const auto first_records = [&](int blobs) -> ConstImageView {
        if (!is_on_gpu) return records_;
        const int rows = std::min(blobs + 1, records_.height());
        if (fetched.height() < rows)
            fetched = download(records_.roi({0, 0, record_bytes, rows}), fetcher_.stream_when_ready());
        return fetched;
    };
    Blobs found{{}, *first_records(usual_blobs).row<kernels::u32>(0)};
    const auto listed = static_cast<int>(std::min<std::int64_t>(found.count, records_.height() - 1));
    const BlobSums* const sums = first_records(listed).row<BlobSums>(0) + 1;
    const StandardFloatState standard_floats;
    found.list.resize(listed);
    std::transform(sums, sums + listed, found.list.begin(), blob_of);
    return found;
} catch (const std::bad_alloc&) {
    fail_without_host_memory("Pending::get");
}

void detail::Measuring::start(ConstImageView mask, Pending<Blobs>& result, const BlobOptions& options,
                              StreamRef stream) {
    if (result.records_.empty()) fail(ErrorCode::invalid_argument, blobs_name, "result has been moved from");
    PerChannel<Out> outputs = Out{"result", result.records_};
    if (options.labels) {
        check_same_size(blobs_name, In{"labels", *options.labels}, In{"mask", mask});
        outputs.push_back({"labels", *options.labels});
    }
    BlobsNode node(options);
    if (!mask.empty()) {
        run_filter(node, In{"mask", mask}, outputs, options, stream);
        result.fetcher_.expect_after(blobs_name, stream);
    }
    result.is_started_ = true;
    result.was_empty_ = mask.empty();
}

void find_blobs(ConstImageView mask, Pending<Blobs>& result, StreamRef stream) {
    find_blobs(mask, result, BlobOptions(), stream);
}

void find_blobs(ConstImageView mask, Pending<Blobs>& result, const BlobOptions& options, StreamRef stream) {
    detail::Measuring::start(mask, result, options, stream);
}

Blobs find_blobs(ConstImageView mask, StreamRef stream) {
    return find_blobs(mask, BlobOptions(), stream);
}

Blobs find_blobs(ConstImageView mask, const BlobOptions& options, StreamRef stream) {
    constexpr BlobRoom usual_room{1 << 14};
    Blobs found = find_blobs(mask, usual_room, options, stream);
    if (found.is_complete()) return found;
    if (found.count > max_blob_room) {
        fail(ErrorCode::invalid_argument, blobs_name, "mask has ", found.count, " blobs; accepted: up to ",
             max_blob_room, ". An AreaRange leaves the specks out");
    }
    return find_blobs(mask, BlobRoom{static_cast<int>(found.count)}, options, stream);
}

Blobs find_blobs(ConstImageView mask, BlobRoom room, StreamRef stream) {
    return find_blobs(mask, room, BlobOptions(), stream);
}

Blobs find_blobs(ConstImageView mask, BlobRoom room, const BlobOptions& options, StreamRef stream) {
    Pending<Blobs> result(mask.memory(), room);
    find_blobs(mask, result, options, stream);
    return result.get();
}

}  // namespace cuimg
