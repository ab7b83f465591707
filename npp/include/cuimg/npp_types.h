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

/* NVIDIA's helper_cuda.h looks for these before it lets checkCudaErrors take an NppStatus. */
#define NV_NPPIDEFS_H
#define NPP_VER_MAJOR (CUDART_VERSION / 1000)
#define NPP_VER_MINOR (CUDART_VERSION % 1000 / 10)
#define NPP_VER_PATCH 0
#define NPP_VERSION_MAJOR NPP_VER_MAJOR
#define NPP_VERSION_MINOR NPP_VER_MINOR

typedef struct {
    int major, minor, build;
} NppLibraryVersion;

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

    /* The others, which programs name in order to print them. */
    NPP_NO_OPERATION_WARNING = 1,
    NPP_DIVIDE_BY_ZERO_WARNING = 6,
    NPP_AFFINE_QUAD_INCORRECT_WARNING = 28,
    NPP_WRONG_INTERSECTION_ROI_WARNING = 29,
    NPP_WRONG_INTERSECTION_QUAD_WARNING = 30,
    NPP_DOUBLE_SIZE_WARNING = 35,
    NPP_MISALIGNED_DST_ROI_WARNING = 10000,
    NPP_ERROR_RESERVED = -1,
    NPP_NOT_IMPLEMENTED_ERROR = -3,
    NPP_NO_MEMORY_ERROR = -4,
    NPP_RANGE_ERROR = -7,
    NPP_MEMORY_ALLOCATION_ERR = -9,
    NPP_DIVIDE_BY_ZERO_ERROR = -10,
    NPP_OUT_OFF_RANGE_ERROR = -11,
    NPP_DATA_TYPE_ERROR = -12,
    NPP_FFT_ORDER_ERROR = -15,
    NPP_FFT_FLAG_ERROR = -16,
    NPP_CONTEXT_MATCH_ERROR = -17,
    NPP_THRESHOLD_ERROR = -18,
    NPP_THRESHOLD_NEGATIVE_LEVEL_ERROR = -19,
    NPP_MOMENT_00_ZERO_ERROR = -20,
    NPP_MIRROR_FLIP_ERROR = -21,
    NPP_INTERPOLATION_ERROR = -22,
    NPP_RESIZE_FACTOR_ERROR = -23,
    NPP_MASK_SIZE_ERROR = -33,
    NPP_ANCHOR_ERROR = -34,
    NPP_STRIDE_ERROR = -37,
    NPP_CHANNEL_ERROR = -47,
    NPP_DIVISOR_ERROR = -51,
    NPP_COI_ERROR = -52,
    NPP_NUMBER_OF_CHANNELS_ERROR = -53,
    NPP_COEFFICIENT_ERROR = -56,
    NPP_RECTANGLE_ERROR = -57,
    NPP_QUADRANGLE_ERROR = -58,
    NPP_ZERO_MASK_VALUE_ERROR = -59,
    NPP_CHANNEL_ORDER_ERROR = -60,
    NPP_CORRUPTED_DATA_ERROR = -61,
    NPP_LUT_NUMBER_OF_LEVELS_ERROR = -106,
    NPP_HISTOGRAM_NUMBER_OF_LEVELS_ERROR = -107,
    NPP_OVERFLOW_ERROR = -109,
    NPP_RESIZE_NO_OPERATION_ERROR = -201,
    NPP_QUALITY_INDEX_ERROR = -210,
    NPP_STREAM_CTX_ERROR = -215,
    NPP_MEMCPY_ERROR = -1003,
    NPP_MEMSET_ERROR = -1004,
    NPP_MEMFREE_ERROR = -1005,
    NPP_HAAR_CLASSIFIER_PIXEL_MATCH_ERROR = -1006,
    NPP_WRONG_INTERSECTION_ROI_ERROR = -1020,
    NPP_TEXTURE_BIND_ERROR = -1024,
    NPP_ZC_MODE_NOT_SUPPORTED_ERROR = -1028,
    NPP_LUT_PALETTE_BITSIZE_ERROR = -1030,
    NPP_INVALID_DEVICE_POINTER_ERROR = -1031,
    NPP_INVALID_HOST_POINTER_ERROR = -1032,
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
