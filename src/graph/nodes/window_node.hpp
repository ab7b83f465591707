// The base of the nodes that run in the window engines.
#pragma once

#include "src/engines/window/job.hpp"
#include "src/graph/nodes/node.hpp"

namespace cuimg {

// Unless a node says otherwise, it takes any format that filters take, and keeps it.
class WindowNode : public Node {
public:
    Footprint footprint() const override { return Footprint::of_filter(window_, border_); }
    void bind(const Call& call) override;

protected:
    WindowNode(const char* name, Window window, const PartOf<BorderOptions>& options,
               std::vector<NodeValue> values = {});
    // `anchor` is the output pixel's place in the window: its centre, or for an even side, the pixel before
    // that.
    WindowNode(const char* name, Window window, Offset anchor, const PartOf<BorderOptions>& options,
               std::vector<NodeValue> values = {});

    Window window() const { return window_; }
    // The options' border, for an input of this format.
    kernels::Borders borders_for(Format format) const;

    // The node must have been bound for these three.
    Format format() const { return format_; }
    const kernels::Borders& borders() const { return borders_; }
    WindowJob job_of(const Call& call) const { return WindowJob::of(call, window_, anchor_, borders_); }

private:
    Window window_;
    Offset anchor_;
    Border border_;
    Scalar border_value_;

    Format format_;
    kernels::Borders borders_{};
};

}  // namespace cuimg
