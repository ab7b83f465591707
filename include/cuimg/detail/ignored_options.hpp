// A warning for options that a function would silently ignore.
//
// ArithmeticOptions derives from WriteOptions, so `blend(..., ArithmeticOptions{Scale{1}})` compiles, though
// blend() takes only WriteOptions and has no scale. The macro adds a deprecated overload, which is the better
// match for such a call and does the same.
//
// It takes only options that are made in the call. Programs share a named object among calls on purpose, for
// its mask and alpha, and a named argument is deduced as a reference. Pipeline's steps have no such overload,
// which would make `&Pipeline::invert` ambiguous.
#pragma once

#include <type_traits>
#include <utility>

namespace cuimg {

struct WriteOptions;
struct ArithmeticOptions;
struct FilterOptions;
struct GaussianOptions;
struct DerivativeOptions;
struct GrayOptions;

namespace detail {

template <class T, class... Candidates>
inline constexpr bool is_one_of = (std::is_same_v<T, Candidates> || ...);

template <class Options, class Taken>
inline constexpr bool has_more_options =
    std::conjunction_v<std::bool_constant<is_one_of<Options, ArithmeticOptions, FilterOptions,
                                                    GaussianOptions, DerivativeOptions, GrayOptions>>,
                       std::negation<std::is_same<Options, Taken>>, std::is_base_of<Taken, Options>>;

template <class Argument, class Taken>
using AsTaken = std::conditional_t<has_more_options<Argument, Taken>, const Taken&, Argument&&>;

}  // namespace detail
}  // namespace cuimg

// It goes after the function's other declarations.
// NOLINTBEGIN(bugprone-macro-parentheses): `Taken` is a type.
#define CUIMG_WARN_OF_IGNORED_OPTIONS(function, Taken)                                                      \
    template <class... Arguments,                                                                           \
              std::enable_if_t<(detail::has_more_options<Arguments, Taken> || ...), int> = 0>               \
    [[deprecated(#function " ignores all options but " #Taken "; pass " #Taken " instead")]] auto function( \
        Arguments&&... arguments)                                                                           \
        ->decltype(function(static_cast<detail::AsTaken<Arguments, Taken>>(arguments)...)) {                \
        return function(static_cast<detail::AsTaken<Arguments, Taken>>(arguments)...);                      \
    }
// NOLINTEND(bugprone-macro-parentheses)
