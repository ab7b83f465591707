find_package(benchmark QUIET)
if(NOT benchmark_FOUND OR NOT (CUIMG_WITH_CUDA OR OpenCV_FOUND))
    message(STATUS "cuimg: no benchmark, which needs Google Benchmark, and CUDA or OpenCV")
    return()
endif()

add_executable(cuimg_bench main.cpp)
target_include_directories(cuimg_bench PRIVATE "${PROJECT_SOURCE_DIR}")
target_compile_definitions(cuimg_bench PRIVATE
    CUIMG_WITH_CUDA=$<BOOL:${CUIMG_WITH_CUDA}> CUIMG_WITH_OPENCV=$<BOOL:${OpenCV_FOUND}>)
target_link_libraries(cuimg_bench PRIVATE cuimg::cuimg benchmark::benchmark)

if(OpenCV_FOUND)
    target_sources(cuimg_bench PRIVATE cpu_suite.cpp)
    target_link_libraries(cuimg_bench PRIVATE opencv_core opencv_imgproc)
endif()
if(NOT CUIMG_WITH_CUDA)
    return()
endif()

target_sources(cuimg_bench PRIVATE
    cases.cpp copy_kernel.cu frames.cpp gpu_suite.cpp job_cases.cpp offer_many_pixels.cpp offer_pointwise.cpp
    random_image.cu swept_cases.cpp timing.cpp video_cases.cpp)
target_link_libraries(cuimg_bench PRIVATE CUDA::cudart_static)
if(TARGET cuimg_nvidia_npp)
    target_sources(cuimg_bench PRIVATE npp_families.cpp npp_job_peers.cpp npp_lookup.cpp npp_peers.cpp)
    target_link_options(cuimg_bench PRIVATE LINKER:--no-as-needed)  # Some of its libraries are only reached by dlsym.
    target_link_libraries(cuimg_bench PRIVATE cuimg_nvidia_npp ${CMAKE_DL_LIBS})
else()
    message(STATUS "cuimg: no NPP, so the GPU's cases have no peer")
    target_sources(cuimg_bench PRIVATE no_peers.cpp)
endif()
