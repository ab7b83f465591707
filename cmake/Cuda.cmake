# Sets CUIMG_WITH_CUDA, and if it is true, enables the language and chooses the architectures.

set(CUIMG_WITH_CUDA OFF)
if(NOT CUIMG_CUDA)
    message(STATUS "cuimg: CUIMG_CUDA is off, so this build runs on the CPU only")
    return()
endif()

# A compiler that the user names decides the toolkit. Otherwise the toolkit, which is often not on the PATH,
# decides the compiler.
if(NOT CMAKE_CUDA_COMPILER AND NOT DEFINED ENV{CUDACXX})
    find_package(CUDAToolkit 12.0 QUIET)
    if(NOT CUDAToolkit_FOUND OR NOT CUDAToolkit_NVCC_EXECUTABLE)
        message(STATUS "cuimg: no CUDA Toolkit 12.0 or later, so this build runs on the CPU only")
        return()
    endif()
    set(CMAKE_CUDA_COMPILER "${CUDAToolkit_NVCC_EXECUTABLE}")
endif()

if(CMAKE_CUDA_ARCHITECTURES)
    set(asked_architectures "${CMAKE_CUDA_ARCHITECTURES}")
else()
    set(asked_architectures "$ENV{CUDAARCHS}")
endif()
# CMake tries the compiler with these, and before 3.24 it knows only numbers.
if(NOT CMAKE_CUDA_COMPILER_LOADED AND asked_architectures MATCHES "^(|native|all)$")
    set(CMAKE_CUDA_ARCHITECTURES 75)
endif()
enable_language(CUDA)
include("${CMAKE_CURRENT_LIST_DIR}/Architectures.cmake")
cuimg_choose_architectures("${asked_architectures}")

find_package(CUDAToolkit 12.0 REQUIRED)
set(CMAKE_CUDA_RUNTIME_LIBRARY None)  # It is linked by name, which also works for a project without CUDA.
set(CUIMG_WITH_CUDA ON)
message(STATUS "cuimg: CUDA ${CUDAToolkit_VERSION}, for architectures ${CMAKE_CUDA_ARCHITECTURES}")
