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

if(CMAKE_CUDA_ARCHITECTURES OR DEFINED ENV{CUDAARCHS})
    enable_language(CUDA)
else()
    set(CMAKE_CUDA_ARCHITECTURES 75)  # With PTX, so it runs on every later GPU.
    enable_language(CUDA)
    if(CMAKE_CUDA_ARCHITECTURES_NATIVE MATCHES "^[0-9]")
        string(REPLACE "-real" "" CMAKE_CUDA_ARCHITECTURES "${CMAKE_CUDA_ARCHITECTURES_NATIVE}")
    else()
        message(WARNING "cuimg: there is no GPU here, so the kernels are built for architecture 75. On any later GPU they lack its "
            "faster instructions, and the driver compiles them when they are first used, which takes seconds. "
            "Set CMAKE_CUDA_ARCHITECTURES to the GPUs that will run them, such as 87 for Jetson Orin or 90 for an H100.")
    endif()
endif()

find_package(CUDAToolkit 12.0 REQUIRED)
set(CMAKE_CUDA_RUNTIME_LIBRARY None)  # It is linked by name, which also works for a project without CUDA.
set(CUIMG_WITH_CUDA ON)
message(STATUS "cuimg: CUDA ${CUDAToolkit_VERSION}, for architectures ${CMAKE_CUDA_ARCHITECTURES}")
