// For NV12, a flip, a resize and gray, the kernel's body is about this:
//
//   const auto read = [&](const auto& at1) {
//       const auto at0 = moved(move1, at1);
//       const auto image2 = decode_quad(parameters.functor0, at0, arguments.inputs[0], arguments.inputs[1]);
//       return image2;
//   };
//   const auto finish = [&](const QuadTarget& target, const auto& resampled) {
//       const auto result0 = run_step<4>(parameters.functor3, AlphaRule::process, resampled.packet());
//       store_quad(arguments.outputs[0], target, PackedQuad<Pixel<u8, 1>>{result0});
//   };
//   gather(arguments.grid, blockIdx.x, gather_source<...>(arguments.limits, chain_of(move1), read),
//          parameters.functor2, chain_of(), finish);
//
// A stage's places are found from the last stage back, and its pixels from the first stage on.
#include "src/graph/plan/gather_source.hpp"

#include <map>
#include <set>

#include "kernels/engines/gather/layout.hpp"
#include "src/base/fail.hpp"

namespace cuimg {
namespace {

std::string move_of(std::size_t stage) {
    return "move" + describe(stage);
}

// Writes one of the kernel's two lambdas.
class StageWriter {
public:
    StageWriter(const GatherPlan& plan, const StepParameters& parameters, std::set<std::string>& headers)
        : plan_(plan),
          parameters_(parameters),
          headers_(headers),
          steps_(parameters, {kernels::quad_pixels},
                 {[this](const GraphImage& image) { return quad_of(image) + ".packet()"; }, {}, {}}) {}

    // Finds the places of the stages from `first` on, from those of the stage `last`.
    void add_places(std::size_t first, std::size_t last) {
        for (std::size_t stage = last; stage > first; --stage) {
            const std::string later = "at" + describe(stage);
            steps_.define("at" + describe(stage - 1), plan_.stages[stage].entry != nullptr
                                                          ? invocation("moved", {move_of(stage), later})
                                                          : later);
        }
    }

    void name(const GraphImage& image, const std::string& quad) { quads_[image.id] = quad; }

    void enter(std::size_t stage) { stage_ = stage; }

    // The quad is that of the move's input.
    void add_move(std::size_t stage, const std::string& quad) {
        const Step& step = *plan_.stages[stage].entry;
        enter(stage);
        if (has_role(step, GatherRole::tensor_sink)) {
            headers_.insert("kernels/engines/gather/tensor.cuh");
            const std::string sink = parameters_.functor(step);
            steps_.add_statement(invocation("store_in_tensor", {sink + ".tensor", sink, sink + ".blue_first",
                                                                "arguments.outputs[0]", "target", quad}));
            stored_.insert(step.results[0].id);
        } else if (has_role(step, GatherRole::padding_move)) {
            define(step.results[0], invocation("padded", {move_of(stage), places(), quad}));
        } else {
            name(step.results[0], quad);
        }
    }

    void add_steps() {
        for (const Step* step : plan_.stages[stage_].steps) add(*step);
    }

    void add_stores() {
        for (const GraphImage& image : plan_.group.stores) {
            if (stored_.count(image.id) == 0)
                steps_.add_statement(invocation("store_quad", {output_of(image), "target", quad_of(image)}));
        }
    }

    // A load is read anew in each stage that uses it.
    std::string quad_of(const GraphImage& image) {
        if (const auto known = quads_.find(image.id); known != quads_.end()) return known->second;
        const std::string load =
            "input" + describe(index_of(plan_.group.loads, image)) + "_" + describe(stage_);
        const bool is_at_target = stage_ + 1 == plan_.stages.size();
        if (loads_.insert(load).second)
            steps_.define(load, invocation(instance("load_quad", {instance_for("Pixel", image.format)}),
                                           {input_of(image), is_at_target ? "target" : places()}));
        return load;
    }

    const std::string& text() const { return steps_.text(); }

private:
    // Only in the first stage are the places of an InARow in a row.
    std::string places() const { return stage_ == 0 ? "at0" : "Scattered(at" + describe(stage_) + ")"; }

    std::string input_of(const GraphImage& load) const {
        return "arguments.inputs[" + describe(index_of(plan_.group.loads, load)) + "]";
    }
    std::string output_of(const GraphImage& store) const {
        return "arguments.outputs[" + describe(index_of(plan_.group.stores, store)) + "]";
    }

    void define(const GraphImage& image, const std::string& value) {
        name(image, "image" + describe(defined_++));
        steps_.define(quads_[image.id], value);
    }

    void add(const Step& step) {
        const std::string functor = parameters_.functor(step);
        const GraphImage& result = step.results[0];
        const bool reads_loads = quads_.count(step.frame().id) == 0;
        if (has_role(step, GatherRole::bayer_source)) {
            headers_.insert("kernels/engines/gather/bayer.cuh");
            return define(result, invocation("demosaic_quad", {functor, places(), input_of(step.frame()),
                                                               "arguments.limits"}));
        }
        if (step.code->element_pixels > 1 || has_role(step, GatherRole::yuv_sink))
            headers_.insert("kernels/engines/gather/yuv.cuh");
        if (has_role(step, GatherRole::yuv_source) && reads_loads) {
            std::vector<std::string> arguments{functor, places()};
            for (const GraphImage& plane : step.reads) arguments.push_back(input_of(plane));
            return define(result, invocation("decode_quad", arguments));
        }
        if (step.code->element_pixels > 1)
            return define(result, invocation(instance("run_on_pairs", {instance_for("Pixel", result.format)}),
                                             {functor, quad_of(step.frame())}));
        if (has_role(step, GatherRole::yuv_sink)) {
            steps_.add_statement(invocation(
                "encode_quad", {functor, "target", quad_of(step.frame()), "&" + output_of(result)}));
            for (const GraphImage& plane : step.results) stored_.insert(plane.id);
            return;
        }
        steps_.move_to(places());
        steps_.add(step);
        for (const GraphImage& image : step.results)
            name(image, instance("PackedQuad", {instance_for("Pixel", image.format)}) + "{" +
                            steps_.packet_of(image) + "}");
    }

    const GatherPlan& plan_;
    const StepParameters& parameters_;
    std::set<std::string>& headers_;
    StepWriter steps_;
    std::size_t stage_ = 0;
    int defined_ = 0;
    std::map<int, std::string> quads_;  // The expression for each result, by id.
    std::set<std::string> loads_;
    std::set<int> stored_;
};

// The moves into these stages.
std::string chain_into(const GatherPlan& plan, std::size_t first, std::size_t end) {
    std::vector<std::string> moves;
    for (std::size_t stage = end; stage-- > first;) {
        if (stage != plan.resampled && plan.stages[stage].entry != nullptr) moves.push_back(move_of(stage));
    }
    return invocation("chain_of", moves);
}

const char* cost_of_source(const GatherPlan& plan) {
    constexpr double few_instructions = 8;
    constexpr double some_instructions = 30;
    const double instructions = plan.instructions(0, plan.source_stages());
    if (instructions == 0) return "SourceCost::loads_only";
    if (instructions <= few_instructions) return "SourceCost::few_steps";
    return instructions <= some_instructions ? "SourceCost::some_steps" : "SourceCost::many_steps";
}

std::string source_lambda(const GatherPlan& plan, const StepParameters& parameters,
                          std::set<std::string>& headers) {
    StageWriter writer(plan, parameters, headers);
    const std::size_t last = plan.source_stages() - 1;
    writer.add_places(0, last);
    writer.add_steps();
    for (std::size_t stage = 1; stage <= last; ++stage) {
        writer.add_move(stage, writer.quad_of(plan.stages[stage].entry->frame()));
        writer.add_steps();
    }
    const std::string result = writer.quad_of(plan.boxed_image());
    return "    const auto read = [&](const auto& at" + describe(last) + ") CUIMG_ALWAYS_INLINE {\n" +
           writer.text() + "        return " + result + ";\n    };\n";
}

std::string sink_lambda(const GatherPlan& plan, const StepParameters& parameters,
                        std::set<std::string>& headers) {
    StageWriter writer(plan, parameters, headers);
    const std::size_t first = plan.source_stages();
    const std::size_t last = plan.stages.size() - 1;
    writer.add_places(first, last);
    writer.enter(first);
    if (plan.resampling() != nullptr) {
        writer.name(plan.resampling()->results[0], "resampled");
    } else if (plan.stages[first].entry != nullptr) {
        writer.add_move(first, "resampled");
    } else {
        writer.name(plan.boxed_image(), "resampled");
    }
    writer.add_steps();
    for (std::size_t stage = first + 1; stage <= last; ++stage) {
        writer.add_move(stage, writer.quad_of(plan.stages[stage].entry->frame()));
        writer.add_steps();
    }
    writer.add_stores();
    return "    const auto finish = [&](const QuadTarget& target, const auto& resampled) CUIMG_ALWAYS_INLINE "
           "{\n        const Scattered at" +
           describe(last) + " = target.places();\n" + writer.text() + "    };\n";
}

std::string prefetches_for_sink(const GatherPlan& plan) {
    std::string text;
    for (const int load : plan.loads_of_sink()) {
        const std::string element = instance_for("Pixel", plan.group.loads[load].format);
        text += "    " +
                invocation(instance("prefetch_patch", {element}),
                           {"arguments.grid", "blockIdx.x", "arguments.inputs[" + describe(load) + "]"}) +
                ";\n";
    }
    return text;
}

}  // namespace

std::string gather_source(const GatherPlan& plan, const StepParameters& parameters) {
    const Step* const resampling = plan.resampling();
    std::set<std::string> headers{
        resampling != nullptr ? resampling->code->gather_header : "kernels/engines/gather/resize.cuh",
        "kernels/engines/gather/store.cuh", "kernels/engines/pointwise/step.cuh"};
    std::string body = prefetches_for_sink(plan) + parameters.setups();
    for (std::size_t stage = 1; stage < plan.stages.size(); ++stage) {
        const Step* const entry = plan.stages[stage].entry;
        if (entry != nullptr && entry != resampling)
            body += "    const auto " + move_of(stage) + " = " +
                    invocation("as_move", {parameters.functor(*entry)}) + ";\n";
    }
    body += source_lambda(plan, parameters, headers);
    body += sink_lambda(plan, parameters, headers);
    const std::string source = invocation(
        instance("gather_source", {instance_for("Pixel", plan.boxed_image().format), cost_of_source(plan)}),
        {"arguments.limits", chain_into(plan, 1, plan.source_stages()), "read"});
    body += "    " +
            invocation("gather",
                       {"arguments.grid", "blockIdx.x", source,
                        resampling != nullptr ? parameters.functor(*resampling) : "Resizing<Unscaled>{}",
                        chain_into(plan, plan.source_stages(), plan.stages.size()), "finish"}) +
            ";\n";
    return KernelText{
        {headers.begin(), headers.end()}, parameters, kernels::most_gather_threads, "GatherArguments", body}
        .whole_source();
}

}  // namespace cuimg
