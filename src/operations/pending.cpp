#include "src/operations/pending.hpp"

#include <cuimg/copy.hpp>

#include "src/base/fail.hpp"
#include "src/graph/nodes/node.hpp"
#include "src/runtime/gpu/runtime.hpp"

namespace cuimg {

int reducer_for(const char* operation, const KernelTable<ReductionKernel>& table, ConstImageView src) {
    const ImageView bytes(nullptr, Size{}, 0, {Type::u8, 1}, Memory::host);
    return table.formats.match({operation, {In{"src", src}}, Out{"result", bytes}, {}, {}});
}

void check_measured_size(const char* operation, const ReductionKernel& kernel, Size size, Format format) {
    if (static_cast<kernels::u64>(size.width) * size.height <= kernel.most_pixels) return;
    fail(ErrorCode::invalid_argument, operation, "src is ", size, "; accepted for ", format, ": up to ",
         kernel.most_pixels, " pixels");
}

namespace detail {
namespace {

using kernels::ReductionScratch;

Image bytes_in(Memory memory, std::size_t count) {
    return {{static_cast<int>(count), 1}, {Type::u8, 1}, memory};
}

// Its call's output is a Pending's bytes. Which those are depends on the reducer, so the caller has chosen
// that already: `index` is its place in the table.
class MeasurementNode final : public Node {
public:
    MeasurementNode(const char* name, const KernelTable<ReductionKernel>& table, int index,
                    const kernels::BinningSources& bins)
        : Node(name, table.formats), table_(table), index_(index), bins_(bins) {}

    Footprint footprint() const override { return Footprint::whole_image(); }

    void check_sizes(const Call& call) const override {
        if (call.options.mask) check_same_size(name(), In{"mask", *call.options.mask}, call.inputs[0]);
    }

    void bind(const Call& call) override {
        const ConstImageView& src = call.inputs[0].view;
        check_measured_size(name(), table_.kernels[index_], src.size(), src.format());
    }

    void launch(const Call& call) const override {
        const ReductionKernel& kernel = table_.kernels[index_];
        if (kernel.is_wide())
            fill(call.output().roi({0, 0, static_cast<int>(kernel.cpu_loops.state_bytes), 1}), 0,
                 call.stream);
        kernel.launch(call, table_.gpu_kernel(index_, call.inputs[0].view.format().channels), bins_);
    }
    void run_on_cpu(const Call& call) const override { table_.kernels[index_].run_on_cpu(call, bins_); }

private:
    KernelTable<ReductionKernel> table_;
    int index_;
    kernels::BinningSources bins_;
};

// An empty image has a result too, which the CPU makes wherever the image is said to be.
Measurement on_the_cpu(const Measurement& empty) {
    const auto on_host = [](Size size, Format format) {
        return ConstImageView(nullptr, size, 0, format, Memory::host);
    };
    Measurement moved{
        empty.operation, on_host(empty.src.size(), empty.src.format()), empty.mask, {}, empty.bins};
    if (empty.mask && empty.mask->size() == empty.src.size()) moved.mask.reset();
    return moved;
}

}  // namespace

ResultFetcher::ResultFetcher(Memory memory) {
    check_enum("Pending", "memory", memory, Memory::device);
    if (memory != Memory::device) return;
    ready_ = gpu::create_marker("Pending");
    stream_.emplace(StreamKind::non_blocking);
}

void ResultFetcher::expect_after(const char* operation, StreamRef stream) const {
    if (stream_) gpu::place_marker(operation, ready_, stream);
}

StreamRef ResultFetcher::stream_when_ready() const {
    if (!stream_) return {};
    gpu::wait_for_marker("Pending::get", ready_, *stream_);
    return *stream_;
}

Image ResultFetcher::zeros(Size bytes) const {
    const StreamRef stream = stream_when_ready();
    Image image(bytes, {Type::u8, 1}, Memory::device);
    fill(image, 0, stream);
    stream.synchronize();
    return image;
}

PendingBytes::PendingBytes(Memory memory) : fetcher_(memory) {
    usual_.state = bytes_in(Memory::host, sizeof(ReductionScratch::result));
    if (memory == Memory::device) usual_.scratch = fetcher_.zeros({sizeof(ReductionScratch), 1});
}

const void* PendingBytes::fetch() {
    if (state_bytes_ == 0 || usual_.state.empty())
        fail(ErrorCode::invalid_argument, "Pending::get", "nothing has been measured into it");
    Buffers& buffers = state_bytes_ > usual_.state.width() ? wide_ : usual_;
    const Rect state{0, 0, state_bytes_, 1};
    if (is_on_gpu_) copy(buffers.scratch.roi(state), buffers.state.roi(state), fetcher_.stream_when_ready());
    return buffers.state.data();
}

int Measuring::start(const KernelTable<ReductionKernel>& table, const Measurement& measurement,
                     PendingBytes& result) {
    const auto [operation, src, mask, stream, bins] =
        measurement.src.empty() ? on_the_cpu(measurement) : measurement;
    if (result.usual_.state.empty())
        fail(ErrorCode::invalid_argument, operation, "result has been moved from");
    const bool on_gpu = !src.empty() && !result.usual_.scratch.empty();
    const int index = reducer_for(operation, table, src);
    const ReductionKernel& kernel = table.kernels[index];

    PendingBytes::Buffers& buffers = kernel.is_wide() ? result.wide_ : result.usual_;
    constexpr std::size_t wide_bytes = sizeof(kernels::Counts<max_channels, kernels::u16>::State);
    if (buffers.state.empty()) buffers.state = bytes_in(Memory::host, wide_bytes);
    if (on_gpu && buffers.scratch.empty()) buffers.scratch = bytes_in(Memory::device, wide_bytes);

    WriteOptions options;
    options.mask = mask;
    run(MeasurementNode(operation, table, index, bins), In{"src", src},
        Out{"result", on_gpu ? buffers.scratch : buffers.state}, options, stream);
    if (on_gpu) result.fetcher_.expect_after(operation, stream);
    result.state_bytes_ = static_cast<int>(kernel.cpu_loops.state_bytes);
    result.is_on_gpu_ = on_gpu;
    return index;
}

}  // namespace detail
}  // namespace cuimg
