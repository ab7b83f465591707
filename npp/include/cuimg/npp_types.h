/* What cuimg::npp's functions take and return, for where NPP is not installed. The values and layouts are
 * NPP's. */
#pragma once

#include <cuda_runtime.h>
#include <stdlib.h>

#if defined(_WIN32) && defined(CUIMG_SHARED) && defined(CUIMG_NPP_BUILDING)
#define CUIMG_NPP_API __declspec(dllexport)
#elif defined(_WIN32)
#define CUIMG_NPP_API
#else
#define CUIMG_NPP_API __attribute__((visibility("default")))
#endif

#ifndef CUIMG_NPP_TOOLKIT_TYPES

typedef unsigned char Npp8u;
typedef signed char Npp8s;
typedef unsigned short Npp16u;
typedef short Npp16s;
typedef unsigned int Npp32u;
typedef int Npp32s;
typedef unsigned long long Npp64u;
typedef long long Npp64s;
typedef float Npp32f;
typedef double Npp64f;

typedef struct {
    short fp16; /* The bits of a half. */
} Npp16f;

#define NPP_MIN_8U 0
#define NPP_MAX_8U 0xFF
#define NPP_MIN_16U 0
#define NPP_MAX_16U 0xFFFF
#define NPP_MAX_16S 0x7FFF
#define NPP_MIN_16S (-NPP_MAX_16S - 1)
#define NPP_MAX_32S 0x7FFFFFFF
#define NPP_MIN_32S (-NPP_MAX_32S - 1)

typedef struct {
    int width, height;
} NppiSize;

typedef struct {
    int x, y;
} NppiPoint;

typedef struct {
    int x, y, width, height;
} NppiRect;

typedef enum {
    NPP_RND_NEAR = 0,
    NPP_RND_FINANCIAL = 1,
    NPP_RND_ZERO = 2,
    NPP_ROUND_NEAREST_TIES_TO_EVEN = 0,
    NPP_ROUND_NEAREST_TIES_AWAY_FROM_ZERO = 1,
    NPP_ROUND_TOWARD_ZERO = 2
} NppRoundMode;

typedef enum {
    NPP_SUCCESS = 0,
    NPP_NO_ERROR = 0,

    /* What these functions can return. */
    NPP_ERROR = -2,
    NPP_BAD_ARGUMENT_ERROR = -5,
    NPP_SIZE_ERROR = -6,
    NPP_NULL_POINTER_ERROR = -8,
    NPP_SCALE_RANGE_ERROR = -13,
    NPP_STEP_ERROR = -14,
    NPP_NOT_EVEN_STEP_ERROR = -108,
    NPP_ROUND_MODE_NOT_SUPPORTED_ERROR = -213,
    NPP_CUDA_KERNEL_EXECUTION_ERROR = -1000,
    NPP_ALIGNMENT_ERROR = -1002,
    NPP_NOT_SUFFICIENT_COMPUTE_CAPABILITY = -1027,

    /* What else a program that does arithmetic may test for. */
    NPP_NO_OPERATION_WARNING = 1,
    NPP_DIVIDE_BY_ZERO_WARNING = 6,
    NPP_NOT_IMPLEMENTED_ERROR = -3,
    NPP_NO_MEMORY_ERROR = -4,
    NPP_RANGE_ERROR = -7,
    NPP_MEMORY_ALLOCATION_ERR = -9,
    NPP_DIVIDE_BY_ZERO_ERROR = -10,
    NPP_NOT_SUPPORTED_MODE_ERROR = -9999
} NppStatus;

/* These functions read only hStream. */
typedef struct {
    cudaStream_t hStream;
    int nCudaDeviceId, nMultiProcessorCount, nMaxThreadsPerMultiProcessor, nMaxThreadsPerBlock;
    size_t nSharedMemPerBlock;
    int nCudaDevAttrComputeCapabilityMajor, nCudaDevAttrComputeCapabilityMinor;
    unsigned int nStreamFlags;
    int nReserved0;
} NppStreamContext;

#endif
