/// @file
/// The inputs and the outputs of one run of a pipeline.
#pragma once

#include <cuimg/detail/record.hpp>
#include <cuimg/image_view.hpp>
#include <cuimg/variable.hpp>

#include <cstddef>
#include <type_traits>
#include <vector>

namespace cuimg {

/// The most outputs of a pipeline, images and values together.
inline constexpr int max_outputs = 16;

namespace detail {

// An input or an output that is no image.
struct ValueArgument {
    std::size_t position;         // Among all the inputs, or all the outputs.
    const AnyVariable* variable;  // If it is null, `record` is the value.
    Record record;
};

template <class T>
inline constexpr bool is_value_input = is_record<T> || std::is_base_of_v<AnyVariable, T> ||
                                       (std::is_arithmetic_v<T> && !std::is_same_v<T, bool>);

}  // namespace detail

/// What a pipeline reads: the source, and then an image for each Pipeline::add_input() and a value or a
/// Variable for each Pipeline::add_parameter(), in the order of those calls.
struct InputImages {
    std::vector<ConstImageView> views;  ///< The images alone.
    /// @cond
    std::vector<detail::ValueArgument> values;
    /// @endcond

    /// From one input or several: `frame`, `{frame, background}` or `{frame, homography, 100.0}`.
    template <class... Inputs,
              class = std::enable_if_t<((std::is_convertible_v<const Inputs&, ConstImageView> ||
                                         detail::is_value_input<Inputs>)&&...)>>
    InputImages(const Inputs&... inputs) {
        constexpr std::size_t value_count = (0 + ... + std::size_t{detail::is_value_input<Inputs>});
        views.reserve(sizeof...(Inputs) - value_count);
        values.reserve(value_count);
        (push_back(inputs), ...);
    }

    /// Appends an input, for a list whose length is known only at run time.
    void push_back(ConstImageView image) { views.push_back(image); }
    template <class T, std::enable_if_t<detail::is_value_input<T>, int> = 0>
    void push_back(const T& value) {
        const std::size_t position = views.size() + values.size();
        if constexpr (std::is_base_of_v<detail::AnyVariable, T>) {
            values.push_back({position, &value, {}});
        } else if constexpr (std::is_arithmetic_v<T>) {
            values.push_back({position, nullptr, detail::Record::of(static_cast<double>(value))});
        } else {
            values.push_back({position, nullptr, detail::Record::of(value)});
        }
    }
};

/// What a pipeline writes: the last step's image or images, and then an image or a Variable for each
/// Pipeline::add_output(). That is up to max_outputs in all.
struct OutputImages {
    std::vector<ImageView> views;  ///< The images alone.
    /// @cond
    std::vector<detail::ValueArgument> values;
    /// @endcond

    /// From one output or several: `result`, `{dx, dy}` or `{result, mean}`.
    template <class... Outputs,
              class = std::enable_if_t<((std::is_convertible_v<Outputs, ImageView> ||
                                         std::is_convertible_v<Outputs, detail::AnyVariable&>)&&...)>>
    OutputImages(Outputs&&... outputs) {
        views.reserve(sizeof...(Outputs));
        (push_back(static_cast<Outputs&&>(outputs)), ...);
    }
    /// From the planes of a split() or a YuvView.
    OutputImages(const PerChannel<ImageView>& planes) : views(planes.begin(), planes.end()) {}

    /// Appends an output, for a list whose length is known only at run time.
    void push_back(ImageView image) { views.push_back(image); }
    void push_back(detail::AnyVariable& variable) {
        values.push_back({views.size() + values.size(), &variable, {}});
    }

    /// size(), indexing and iteration cover the images alone, and no Variable.
    int size() const noexcept { return static_cast<int>(views.size()); }
    const ImageView& operator[](int index) const noexcept { return views[index]; }
    const ImageView* begin() const noexcept { return views.data(); }
    const ImageView* end() const noexcept { return views.data() + views.size(); }
};

}  // namespace cuimg
