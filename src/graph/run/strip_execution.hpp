// Takes a section's images through it a strip at a time, on either processor.
#pragma once

#include "src/graph/run/execution.hpp"
#include "src/graph/run/strips.hpp"

namespace cuimg {

// What a section's strips are cut from: its tallest store. The other stores are cut in proportion.
struct StripBasis {
    StripBasis(const Section& section, const std::vector<Size>& sizes);

    std::size_t pixels() const { return static_cast<std::size_t>(image.width) * image.height; }
    // As StripGrid::of_about().
    StripGrid grid_of_about(std::size_t strip_pixels) const;

    Size image{};
    Halo halo{};  // In that image's pixels.
    bool needs_whole_rows;
};

class StripExecution : public Execution {
public:
    // The arguments must outlive it.
    StripExecution(const Program& program, const Section& section, const Arguments& arguments, Memory where);

    // For a strip of the StripBasis.
    void plan(const Strip& strip);

    // The pieces of a load that the strip needs. There may be none.
    Strip pieces_of(const GraphImage& load) const;
    // `joined` holds those pieces.
    void place_load(const GraphImage& load, ImageView joined);

    // The part of a store that the strip makes, by its index among the section's. It may be empty.
    Rect share_of(std::size_t store) const;
    // Whether its pass writes just that part, and so can write it straight to where it belongs.
    bool writes_only_share(std::size_t store) const;
    void place_store(std::size_t store, ImageView written_part);
    // After run().
    ImageView made_share(std::size_t store) const;

private:
    const std::vector<GraphImage>& stores_;
    const std::vector<Size>& sizes_;
    Size basis_;
    // With a wrapped border, a strip at an edge needs the opposite edge too. If the steps would do the same
    // anywhere in the image, such a strip is joined from both pieces, and stands in for the whole image.
    // Otherwise it needs all that lies between them.
    bool joins_pieces_;

    Strip strip_{};
    std::vector<Size> joined_sizes_;
    std::vector<Rect> wanted_;
};

}  // namespace cuimg
