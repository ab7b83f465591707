#pragma once

// Unlike #error, a missing header stops the compiler, and so this is the only message.
#if __cplusplus < 201703L && (!defined(_MSVC_LANG) || _MSVC_LANG < 201703L)
#include "cuimg needs C++17 or later, so compile with -std=c++17"
#endif

// Marks the API. Every other symbol of the library is hidden.
#if defined(_WIN32) && defined(CUIMG_SHARED) && defined(CUIMG_BUILDING)
#define CUIMG_API __declspec(dllexport)
#elif defined(_WIN32) && defined(CUIMG_SHARED)
#define CUIMG_API __declspec(dllimport)
#elif defined(_WIN32)
#define CUIMG_API
#else
#define CUIMG_API __attribute__((visibility("default")))
#endif
