/// @file
/// A list of a mask's components, with their sizes and places. components.hpp says what a mask is.
#pragma once

#include <cuimg/components.hpp>
#include <cuimg/detail/export.hpp>
#include <cuimg/pending.hpp>

#include <cstdint>
#include <optional>
#include <vector>

namespace cuimg {

/// The most pixels on a side of the mask of find_blobs(). Up to that, all its sums are exact.
inline constexpr int max_blob_mask_side = 65536;

/// The measurements of one component.
struct Blob {
    std::int64_t area = 0;  ///< Its number of pixels.
    Rect box;
    PixelPoint centroid;
    /// @name The central second moments, divided by the area
    /// @{
    double variance_x = 0;
    double variance_y = 0;
    double covariance = 0;
    /// @}
};

/// The angle of a blob's long axis in degrees, above -90 and up to 90. It is 0 for a horizontal blob, and 45
/// for one that runs down to the right. A blob without a long axis, such as a square, has 0.
///
/// A warp by `rotation_about(blob.centroid, orientation(blob))` makes the long axis horizontal.
CUIMG_API double orientation(const Blob& blob);

/// What find_blobs() has found.
struct Blobs {
    /// In the raster order of their first pixels, so the blob at index i has the label i + 1.
    std::vector<Blob> list;
    /// How many blobs there are, including those that the list had no room for.
    std::int64_t count = 0;

    /// False if some blobs did not fit into the list.
    bool is_complete() const noexcept { return static_cast<std::int64_t>(list.size()) == count; }
};

/// How many blobs a result can list, from 0 to max_blob_room. Each takes 64 bytes.
struct BlobRoom {
    int blobs;
};
inline constexpr int max_blob_room = 1 << 24;

/// Takes the result of one find_blobs() after another. It is move-only, and serves one stream at a time.
template <>
class CUIMG_API Pending<Blobs> {
public:
    /// For masks in this kind of memory; for Memory::device, on the current GPU. It allocates, so keep it out
    /// of loops.
    Pending(Memory memory, BlobRoom room);

    /// Waits for the last search, or for the last replay of a graph that has it, and fetches only the blobs
    /// that it found.
    /// @throws Error if there has been none.
    Blobs get();

private:
    friend struct detail::Measuring;

    detail::ResultFetcher fetcher_;
    Image records_;  // The count, and then the sums of each blob.
    bool is_started_ = false;
    bool was_empty_ = false;
};

/// An s32c1 image that gets the blobs' labels, as from label_components(). A component outside the AreaRange
/// gets 0, and takes up no number. The labels are right even where the list has no room.
struct LabelImage {
    ImageView image;
};

template <>
struct Setting<LabelImage> {
    std::optional<ImageView> labels;

    Setting() = default;
    Setting(const LabelImage& option) : labels(option.image) {}
};

template <>
struct Setting<AreaRange> {
    AreaRange areas;

    Setting() = default;
    Setting(AreaRange option) : areas(option) {}
};

/// The options of find_blobs().
using BlobOptions = Options<AreaRange, LabelImage, Connectivity, UsingScratch>;

/// Measures each component whose area is in the options' range.
///
///     Pending<Blobs> found(Memory::device, BlobRoom{1000});
///     find_blobs(mask, found, {AreaRange{50}, UsingScratch{scratch}}, stream);
///     const Blobs blobs = found.get();
///     if (!blobs.is_complete()) throw std::runtime_error("there are more blobs than room");
///     for (const Blob& blob : blobs.list) track(blob.centroid.x, blob.centroid.y);
///
/// @throws Error for a mask with a side past max_blob_mask_side, or in other memory than `result` is for.
CUIMG_API void find_blobs(ConstImageView mask, Pending<Blobs>& result, StreamRef stream = {});
CUIMG_API void find_blobs(ConstImageView mask, Pending<Blobs>& result, const BlobOptions& options,
                          StreamRef stream = {});

/// Returns all the blobs. It allocates, and waits for the stream.
/// @throws Error also if there are more than max_blob_room.
CUIMG_API Blobs find_blobs(ConstImageView mask, StreamRef stream = {});
CUIMG_API Blobs find_blobs(ConstImageView mask, const BlobOptions& options, StreamRef stream = {});

/// The same, but it lists only the first so many.
CUIMG_API Blobs find_blobs(ConstImageView mask, BlobRoom room, StreamRef stream = {});
CUIMG_API Blobs find_blobs(ConstImageView mask, BlobRoom room, const BlobOptions& options,
                           StreamRef stream = {});

}  // namespace cuimg
