#pragma once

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
