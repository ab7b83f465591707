// The measurements as steps. Each reads the current image and perhaps a mask, and gives records.
#include <cuimg/copy.hpp>

#include <cstddef>
#include <utility>

#include "kernels/functors/histogram.hpp"
#include "kernels/functors/measure.hpp"
#include "kernels/functors/sums.hpp"
#include "src/engines/shared/scratch_parts.hpp"
#include "src/graph/nodes/step.hpp"
#include "src/operations/bins.hpp"
#include "src/operations/pending.hpp"

namespace cuimg {
namespace {

using kernels::ReductionScratch;

static_assert(max_step_percentiles == kernels::most_percentiles);

ImageView row_of_bytes(void* bytes, std::size_t count, Memory memory) {
    return {bytes, {static_cast<int>(count), 1}, count, {Type::u8, 1}, memory};
}

class MeasuringNode : public Node {
public:
    Footprint footprint() const final { return Footprint::whole_image(); }

    void check_operand_sizes(const std::vector<Size>& sizes) const final {
        check_measured_size(name(), kernel(), sizes[0], format_);
    }

    void bind(const Call& call) override {
        index_ = reducer_for(name(), table_, call.inputs[0].view);
        format_ = call.inputs[0].view.format();
        if (call.inputs.size() > 1) check_mask_format(name(), call.inputs[1].view);
    }

protected:
    MeasuringNode(const char* name, const KernelTable<ReductionKernel>& table,
                  std::vector<NodeValue> values = {})
        : Node(name, table.formats, std::move(values)), table_(table) {}

    Format format() const { return format_; }
    const ReductionKernel& kernel() const { return table_.kernels[index_]; }
    kernels::KernelAddress address() const { return table_.gpu_kernel(index_, format_.channels); }

    // The call as the reduction engine takes it.
    static Call reduction_of(const Call& call, ImageView memory) {
        Call reduction{
            call.operation, PerChannel<In>(call.inputs[0]), Out{"result", memory}, {}, call.stream};
        if (call.inputs.size() > 1) reduction.options.mask = call.inputs[1].view;
        reduction.records = call.records;
        return reduction;
    }

    // The reducer's final state.
    std::vector<kernels::u64> reduced_on_cpu(const Call& call, const kernels::BinningSources& bins) const {
        const std::size_t bytes = kernel().cpu_loops.state_bytes;
        std::vector<kernels::u64> state(kernels::divide_rounding_up(bytes, sizeof(kernels::u64)));
        kernel().run_on_cpu(reduction_of(call, row_of_bytes(state.data(), bytes, Memory::host)), bins);
        return state;
    }

private:
    KernelTable<ReductionKernel> table_;
    int index_ = 0;
    Format format_;
};

// Gives its reducer's two records.
class ReducingNode final : public MeasuringNode {
public:
    template <class Reducers>
    ReducingNode(const char* name, Reducers reducers)
        : MeasuringNode(name, kernel_table<ReductionKernel>(reducers)) {}

    std::size_t scratch_bytes(const PassSizes& /*sizes*/) const override { return sizeof(ReductionScratch); }

    void launch(const Call& call) const override {
        kernel().launch_into_records(
            reduction_of(call, row_of_bytes(call.scratch, sizeof(ReductionScratch), Memory::device)),
            address());
    }

    void run_on_cpu(const Call& call) const override {
        const kernels::MeasuredRecords records = kernel().cpu_loops.finish(reduced_on_cpu(call, {}).data());
        *call.records[0] = records[0];
        *call.records[1] = records[1];
    }
};

// Counts a histogram, and finds percentiles in it, or without any percents Otsu's level. Its values are the
// percents, and then the range of any bins.
class SearchingNode final : public MeasuringNode {
public:
    SearchingNode(const char* name, const KernelTable<ReductionKernel>& table,
                  const std::vector<Expr>& percents, const StepBins* bins)
        : MeasuringNode(name, table, values_of(percents, bins)),
          percent_count_(static_cast<int>(percents.size())) {
        if (bins != nullptr) bin_count_ = bins->count;
    }

    void bind(const Call& call) override {
        MeasuringNode::bind(call);
        binning_ = checked_binning(name(), format(), bin_count_, Outliers::kept);
        const auto is_constant = [&](int value) { return values()[value].given.changing() == nullptr; };
        if (bin_count_ && is_constant(percent_count_) && is_constant(percent_count_ + 1)) {
            const kernels::BinningSources bins = bins_of(call);
            check_bin_range(name(), bins.low.given.values[0], bins.high.given.values[0]);
        }
    }

    std::size_t scratch_bytes(const PassSizes& /*sizes*/) const override { return parts_of(nullptr).bytes; }

    void launch(const Call& call) const override {
        const Parts parts = parts_of(call.scratch);
        fill(row_of_bytes(call.scratch, parts.bytes, Memory::device), 0, call.stream);
        kernel().launch(reduction_of(call, row_of_bytes(parts.counts, 1, Memory::device)), address(),
                        bins_of(call));

        kernels::SearchArguments arguments{parts.counts,
                                           format().channels,
                                           bins_in_state() / kernels::histogram_bins,
                                           bins_of(call),
                                           percent_count_,
                                           {},
                                           {},
                                           parts.search};
        for (int i = 0; i < percent_count_; ++i)
            arguments.percents[i] = source_as<ScalarRecord>(sources(call)[i]);
        std::copy(call.records.begin(), call.records.end(), arguments.results);
        const auto launch_pass = [&](auto pass) {
            gpu::launch(name(), kernel_among<kernels::SearchEngine, decltype(pass)>(kernels::SearchPasses{}),
                        {static_cast<unsigned>(arguments.channels * arguments.groups),
                         kernels::ReductionTuning::warps_per_block, &arguments, nullptr},
                        call.stream);
        };
        if (arguments.groups > 1) launch_pass(kernels::AddUpGroups{});
        launch_pass(kernels::SearchGroups{});
    }

    void run_on_cpu(const Call& call) const override {
        const std::vector<kernels::u64> counts = reduced_on_cpu(call, bins_of(call));
        const kernels::Binning bins = bins_of(call).read();
        if (percent_count_ == 0)
            *call.records[0] = ScalarRecord::of(bins.top(kernels::otsu_bin(counts.data(), bins.count)));
        for (int i = 0; i < percent_count_; ++i) {
            ScalarRecord& result = *call.records[i] = {{}, format().channels, 0};
            for (int c = 0; c < result.size; ++c) {
                result.values[c] =
                    kernels::percentile_of(&counts[static_cast<std::size_t>(c) * bins_in_state()], bins,
                                           given_in<double>(sources(call)[i]));
            }
        }
    }

private:
    struct Parts {
        kernels::SearchScratch* search;
        kernels::u64* counts;  // The start of the reduction's memory.
        std::size_t bytes;
    };

    static std::vector<NodeValue> values_of(const std::vector<Expr>& percents, const StepBins* bins) {
        const auto check = [](const Binding& binding, const char* /*name*/, const AnySource& percent) {
            check_percent(binding.operation, given_in<double>(percent));
        };
        std::vector<NodeValue> values;
        values.reserve(percents.size() + 2);
        for (const Expr& percent : percents) values.push_back({"a percent", percent, check});
        if (bins == nullptr) return values;
        values.push_back({"bins.low", bins->low, check_weights});
        const auto check_range = [](const Binding& binding, const AnySource& low, const AnySource& high) {
            check_bin_range(binding.operation, given_in<double>(low), given_in<double>(high));
        };
        values.push_back({"bins.high", bins->high, check_weights, check_range});
        return values;
    }

    int bins_in_state() const { return kernel().is_wide() ? kernels::most_bins : kernels::histogram_bins; }

    Parts parts_of(void* scratch) const {
        ScratchParts parts(scratch);
        auto* const search = parts.take<kernels::SearchScratch>(1);
        const std::size_t bytes =
            kernel().is_wide() ? kernel().cpu_loops.state_bytes : offsetof(ReductionScratch, block_states);
        auto* const counts = parts.take<kernels::u64>(bytes / sizeof(kernels::u64));
        return {search, counts, parts.bytes()};
    }

    kernels::BinningSources bins_of(const Call& call) const {
        if (!bin_count_) return {binning_, {}, {}};
        return {binning_, source_as<ScalarRecord>(sources(call)[percent_count_]),
                source_as<ScalarRecord>(sources(call)[percent_count_ + 1])};
    }

    int percent_count_;
    std::optional<int> bin_count_;
    kernels::Binning binning_{};
};

using OptionalMask = std::optional<Pipeline::Input>;

// It gives `count` records that have `size` values each.
template <class AnyNode>
Step measuring_step(const AnyNode& node, const OptionalMask& mask, std::size_t count, int size) {
    PerChannel<Operand> operands = Operand{"src", current_image};
    if (mask) operands.push_back({"mask", mask});
    Step measuring = step(node, {}, operands);
    measuring.gives.images = 0;
    measuring.gives.records.assign(count, {0, RecordType::scalar, size});
    return measuring;
}

template <class Reducers>
Step reducing_step(const char* name, const OptionalMask& mask, int size) {
    return measuring_step(ReducingNode(name, Reducers{}), mask, 2, size);
}

Step percentile_step(const std::vector<Expr>& percents, const StepBins* bins, const OptionalMask& mask,
                     int channels) {
    constexpr const char* name = "percentiles";
    if (percents.empty() || percents.size() > max_step_percentiles) {
        fail(ErrorCode::invalid_argument, name, "percents has ", percents.size(), " numbers; accepted: 1 to ",
             max_step_percentiles);
    }
    return measuring_step(
        SearchingNode(name, kernel_table<ReductionKernel>(kernels::Histograms{}), percents, bins), mask,
        percents.size(), channels);
}

Step otsu_step(const StepBins* bins, const OptionalMask& mask) {
    return measuring_step(
        SearchingNode("otsu_level", kernel_table<ReductionKernel>(kernels::GrayHistograms{}), {}, bins), mask,
        1, 1);
}

std::vector<Value<Scalar>> scalars_named(const std::vector<detail::RecordName>& names) {
    return {names.begin(), names.end()};
}

}  // namespace

Value<Scalar> Pipeline::sum(const std::optional<Input>& mask) {
    return Value<Scalar>(
        append_measurement(reducing_step<kernels::SumsReducers>("sum", mask, output_format().channels))[0]);
}

Value<Scalar> Pipeline::mean(const std::optional<Input>& mask) {
    return Value<Scalar>(
        append_measurement(reducing_step<kernels::SumsReducers>("mean", mask, output_format().channels))[1]);
}

MeanDeviationValues Pipeline::mean_and_deviation(const std::optional<Input>& mask) {
    const auto values = scalars_named(append_measurement(
        reducing_step<kernels::MomentsReducers>("mean_and_deviation", mask, output_format().channels)));
    return {values[0], values[1]};
}

MinMaxValues Pipeline::min_max(const std::optional<Input>& mask) {
    const auto values = scalars_named(append_measurement(
        reducing_step<kernels::ExtremesReducers>("min_max", mask, output_format().channels)));
    return {values[0], values[1]};
}

Value<double> Pipeline::count_nonzero(const std::optional<Input>& mask) {
    return Value<double>(
        append_measurement(reducing_step<kernels::NonzeroReducers>("count_nonzero", mask, 1))[0]);
}

std::vector<Value<Scalar>> Pipeline::percentiles(const std::vector<Expr>& percents,
                                                 const std::optional<Input>& mask) {
    return scalars_named(
        append_measurement(percentile_step(percents, nullptr, mask, output_format().channels)));
}

std::vector<Value<Scalar>> Pipeline::percentiles(const std::vector<Expr>& percents, const StepBins& bins,
                                                 const std::optional<Input>& mask) {
    return scalars_named(
        append_measurement(percentile_step(percents, &bins, mask, output_format().channels)));
}

Value<double> Pipeline::otsu_level(const std::optional<Input>& mask) {
    return Value<double>(append_measurement(otsu_step(nullptr, mask))[0]);
}

Value<double> Pipeline::otsu_level(const StepBins& bins, const std::optional<Input>& mask) {
    return Value<double>(append_measurement(otsu_step(&bins, mask))[0]);
}

}  // namespace cuimg
