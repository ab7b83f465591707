// Lists of types: an operation registers its functors as one.
#pragma once

namespace cuimg::kernels {

template <class... Types>
struct TypeList {};

template <class... A, class... B>
TypeList<A..., B...> operator+(TypeList<A...>, TypeList<B...>);

template <class... Lists>
using Join = decltype((Lists{} + ...));

template <template <class> class Make, class... Types>
TypeList<Make<Types>...> map_list(TypeList<Types...>);

// Make<T> for every T in the list.
template <template <class> class Make, class List>
using ForEach = decltype(map_list<Make>(List{}));

template <class... Lists>
Join<Lists...> flatten_list(TypeList<Lists...>);

// The same where Make<T> is itself a list.
template <template <class> class Make, class List>
using JoinEach = decltype(flatten_list(ForEach<Make, List>{}));

}  // namespace cuimg::kernels
