#include "src/operations/pending.hpp"

#include <cuimg/copy.hpp>

#include "src/base/fail.hpp"
#include "src/graph/node.hpp"

namespace cuimg::detail {
namespace {

using kernels::ReductionScratch;

Image bytes_in(Memory memory, std::size_t count) {
    return {{static_cast<int>(count), 1}, {Type::u8, 1}, memory};
}

// Its call's output is a Pending's bytes.
class MeasurementNode final : public Node {
public:
    MeasurementNode(const char* name, const KernelTable<ReductionKernel>& table)
        : Node(name, table.formats), table_(table) {}

    int reducer_index() const { return index_; }

    Footprint footprint() const override { return Footprint::whole_image(); }

    void check_sizes(const Call& call) const override {
        if (call.options.mask) check_same_size(name(), In{"mask", *call.options.mask}, call.inputs[0]);
    }

    void bind(const Call& call) override {
        index_ = formats().match(call);
        const ConstImageView& src = call.inputs[0].view;
        const kernels::u64 most_pixels = table_.kernels[index_].most_pixels;
        if (static_cast<kernels::u64>(src.width()) * src.height() <= most_pixels) return;
        fail(ErrorCode::invalid_argument, name(), "src is ", src.size(), "; accepted for ", src.format(),
             ": up to ", most_pixels, " pixels");
    }

    void launch(const Call& call) const override {
        table_.kernels[index_].launch(call, table_.gpu_kernel(index_, call.inputs[0].view.format().channels));
    }
    void run_on_cpu(const Call& call) const override { table_.kernels[index_].run_on_cpu(call); }

private:
    KernelTable<ReductionKernel> table_;
    int index_ = 0;
};

// An empty image has a result too, which the CPU makes wherever the image is said to be.
Measurement on_the_cpu(const Measurement& empty) {
    const auto on_host = [](Size size, Format format) {
        return ConstImageView(nullptr, size, 0, format, Memory::host);
    };
    Measurement moved{empty.operation, on_host(empty.src.size(), empty.src.format()), empty.mask, {}};
    if (empty.mask && empty.mask->size() == empty.src.size()) moved.mask.reset();
    return moved;
}

}  // namespace

PendingBytes::PendingBytes(Memory memory) : state_(bytes_in(Memory::host, sizeof(ReductionScratch::result))) {
    check_enum("Pending", "memory", memory, Memory::device);
    if (memory != Memory::device) return;
    scratch_ = bytes_in(memory, sizeof(ReductionScratch));
    // On a stream of its own, which waits for no other work.
    const Stream stream;
    fill(scratch_, 0, stream);
    stream.synchronize();
}

const void* PendingBytes::fetch() {
    if (!is_started_ || state_.empty())
        fail(ErrorCode::invalid_argument, "Pending::get", "nothing has been measured into it");
    if (is_on_gpu_) copy(scratch_.roi({0, 0, state_.width(), 1}), state_, stream_);
    return state_.data();
}

int Measuring::start(const KernelTable<ReductionKernel>& table, const Measurement& measurement,
                     PendingBytes& result) {
    const auto [operation, src, mask, stream] =
        measurement.src.empty() ? on_the_cpu(measurement) : measurement;
    if (result.state_.empty()) fail(ErrorCode::invalid_argument, operation, "result has been moved from");
    const bool on_gpu = !src.empty() && !result.scratch_.empty();
    WriteOptions options;
    options.mask = mask;

    MeasurementNode node(operation, table);
    run(node, In{"src", src}, Out{"result", on_gpu ? result.scratch_ : result.state_}, options, stream);
    result.stream_ = stream;
    result.is_started_ = true;
    result.is_on_gpu_ = on_gpu;
    return node.reducer_index();
}

}  // namespace cuimg::detail
