#pragma once

#include <cuimg/adaptive_threshold.hpp>

#include <map>

#include "bench/harness/timing.hpp"
#include "bench/npp/routes.hpp"

namespace cuimg::bench {

// Calls that each take the previous one's output. The last writes the frame's.
class Chain {
public:
    Chain(const Frame& model, const Stream& stream, const NppStreamContext& context)
        : size_(model.out.size()), format_(model.in[0].format()), stream_(stream), context_(context) {}

    const NppStreamContext& context() const { return context_; }
    const Stream& stream() const { return stream_; }
    Image image(Format format) const { return {size_, format, Memory::device}; }

    Chain& then(const Call& call, Format output) {
        calls_.push_back(call);
        outputs_.push_back(image(output));
        format_ = output;
        return *this;
    }

    Chain& then(const char* operation, Format output) {
        const Image input = image(format_);
        Image result = image(output);
        const Frame trial{{input}, result, stream_};
        std::map<double, Call> by_time;
        for (const Route& route : routes_of_operation(operation, trial, context_)) {
            if (route.launching != Launching::in_a_graph) continue;  // A chain may be captured.
            by_time[microseconds_per_call(stream_, 1, [&](int /*set*/) { route.call(trial); })] = route.call;
        }
        return then(by_time.begin()->second, output);
    }

    void run(const Frame& frame) {
        ConstImageView current = frame.in[0];
        for (std::size_t i = 0; i < calls_.size(); ++i) {
            const ImageView output = i + 1 == calls_.size() ? frame.out : outputs_[i].view();
            calls_[i]({{current}, output, frame.stream});
            current = output;
        }
    }

private:
    Size size_;
    Format format_;
    const Stream& stream_;
    NppStreamContext context_;
    std::vector<Call> calls_;
    std::vector<Image> outputs_;
};

// Adds a box blur and a comparison, which are far faster than NPP's own adaptive threshold.
void threshold_adaptively(Chain& chain, const AdaptiveLevel& level);

}  // namespace cuimg::bench
