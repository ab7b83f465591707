/// @file
/// The less common parameters. Each *option* has a type of its own, so they can be given in any order:
/// `Mask{mask}`, or `{Alpha::copy, Mask{mask}}`. An operation's parameter lists the options that it uses, and
/// any other does not compile.
#pragma once

#include <cuimg/detail/export.hpp>
#include <cuimg/image_view.hpp>

#include <optional>
#include <type_traits>

namespace cuimg {

/// The members in which a bundle keeps an option. Each is defined beside its option, and is made from that
/// option or from one that takes its place, as a ConstantBorder takes a Border's.
template <class Option>
struct Setting;

template <class... Taken>
struct Options;

struct Mask;
struct Parent;
struct UsingScratch;
enum class Alpha;

namespace detail {

template <class T, class... Candidates>
inline constexpr bool is_one_of = (std::is_same_v<T, Candidates> || ...);

// `Given` is an option, or a bundle.
template <class Given, class Option>
inline constexpr bool gives = std::is_convertible_v<const Given&, Setting<Option>>;

template <class Option, class... Given>
inline constexpr int times_given = (0 + ... + int{gives<Given, Option>});

// What a bundle with the options `Taken` can be made from.
template <class... Taken>
struct Acceptance {
    // An operation that takes a Mask and no Alpha is one that writes no fourth channel.
    template <class Option>
    static constexpr bool takes_from_a_bundle = is_one_of<Option, Taken..., UsingScratch> ||
                                                (std::is_same_v<Option, Alpha> && is_one_of<Mask, Taken...>);

    // These two are only for decltype. The first is chosen for a bundle, and the second for an option.
    template <class Given, class... Held>
    static std::bool_constant<(takes_from_a_bundle<Held> && ...)> verdict_on(const Options<Held...>* bundle);
    template <class Given>
    static std::bool_constant<(gives<Given, Taken> || ...)> verdict_on(...);

    template <class Given>
    static constexpr bool takes = decltype(verdict_on<Given>(static_cast<const Given*>(nullptr)))::value;
    template <class... Given>
    static constexpr bool takes_together = (takes<Given> && ...) &&
                                           ((times_given<Taken, Given...> <= 1) && ...);
};

template <class Option>
Setting<Option> setting_from() {
    return {};
}

// The setting that one of these options or bundles gives, or else the default.
template <class Option, class First, class... Rest>
Setting<Option> setting_from([[maybe_unused]] const First& first, [[maybe_unused]] const Rest&... rest) {
    if constexpr (gives<First, Option>) {
        return first;
    } else {
        return setting_from<Option>(rest...);
    }
}

}  // namespace detail

/// A *bundle* of options. It is made from any of them, each at most once, and from smaller bundles:
///
///     const FilterOptions shared{Border::wrap, Mask{mask}};
///     median(src, dst, 5, shared);
///     gaussian_blur(src, dst, 5, {shared, Sigma{1.5}});
///
/// An option that is left out has the operation's default, however the others are passed. A bundle does not
/// convert to one that lacks any of its options, as that would ignore it. The exceptions are Alpha and
/// UsingScratch, which ask nothing of an operation that has no fourth channel, or needs no working memory.
template <class... Taken>
struct Options : Setting<Taken>... {
    Options() = default;

    template <class... Given,
              class = std::enable_if_t<detail::Acceptance<Taken...>::template takes_together<Given...>>>
    Options(const Given&... given) : Setting<Taken>(detail::setting_from<Taken>(given...))... {}
};

/// The options of a pipeline's step: those of its direct call, but for three. A step gets its Mask from
/// Pipeline::where() and its working memory from Pipeline::run(), and a crop() after it stands in for a
/// Parent. A step takes its call's bundles too, and throws an Error if one holds any of the three.
template <class Bundle>
struct StepOptions : Bundle {
    StepOptions() = default;

    template <class... Given,
              class = std::enable_if_t<std::is_constructible_v<Bundle, const Given&...> &&
                                       !(detail::is_one_of<Given, Mask, Parent, UsingScratch> || ...)>>
    StepOptions(const Given&... given) : Bundle(given...) {}
};

/// A one-channel u8 image of the output's size. Where it is 0, the output is not written.
struct Mask {
    ConstImageView image;
};

template <>
struct Setting<Mask> {
    std::optional<ConstImageView> mask;

    Setting() = default;
    Setting(const Mask& option) : mask(option.image) {}
};

/// What becomes of an output's fourth channel, if it has one.
enum class Alpha {
    process,  ///< It is computed like the others.
    copy,     ///< It is the first input's, which must have the output's format.
    leave,    ///< It keeps its value in the output. It may be read and written back with its pixel.
};

template <>
struct Setting<Alpha> {
    std::optional<Alpha> alpha;  ///< Left out, it is Alpha::process unless the operation says otherwise.

    Setting() = default;
    Setting(Alpha option) : alpha(option) {}
};

/// Which of the output's samples an operation writes.
using WriteOptions = Options<Mask, Alpha>;

}  // namespace cuimg
