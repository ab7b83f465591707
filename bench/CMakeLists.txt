# harness/ times work and checks results. cases/ says what to time, and npp/ how NPP does the same. suites/ puts them
# together for Google Benchmark, and tools/ turns a run into the manual's tables and chart.
find_package(benchmark QUIET)
if(NOT benchmark_FOUND)
    message(STATUS "cuimg: no benchmark, which needs Google Benchmark")
    return()
endif()

add_executable(cuimg_bench main.cpp suites/cpu_pipeline_suite.cpp)
target_compile_definitions(cuimg_bench PRIVATE
    CUIMG_WITH_CUDA=$<BOOL:${CUIMG_WITH_CUDA}> CUIMG_WITH_OPENCV=$<BOOL:${OpenCV_FOUND}>)
target_link_libraries(cuimg_bench PRIVATE cuimg_catalogue benchmark::benchmark)
target_compile_options(cuimg_bench PRIVATE "${cuimg_light_optimisation}")

if(OpenCV_FOUND)
    target_sources(cuimg_bench PRIVATE suites/cpu_suite.cpp)
    target_link_libraries(cuimg_bench PRIVATE opencv_core opencv_imgproc)
endif()
if(NOT CUIMG_WITH_CUDA)
    return()
endif()

target_sources(cuimg_bench PRIVATE
    cases/camera_cases.cpp cases/chains.cpp cases/fused_geometry_cases.cpp cases/geometry_cases.cpp
    cases/graphs.cpp cases/job_cases.cpp
    cases/measuring_cases.cpp cases/object_cases.cpp cases/recipe_cases.cpp cases/single_calls.cpp cases/swept_cases.cpp cases/video_cases.cpp cases/window_cases.cpp
    harness/agreement.cpp harness/copy_kernel.cu harness/frames.cpp harness/random_image.cu harness/timing.cpp
    suites/gpu_suite.cpp suites/values_suite.cpp)
if(UNIX)
    add_executable(cuimg_compile_times compile_times.cpp)
    target_link_libraries(cuimg_compile_times PRIVATE cuimg_catalogue)
    add_executable(cuimg_first_run first_run.cpp)
    target_link_libraries(cuimg_first_run PRIVATE cuimg::cuimg)
    add_dependencies(cuimg_bench cuimg_first_run)
    set_source_files_properties(suites/values_suite.cpp PROPERTIES
        COMPILE_DEFINITIONS CUIMG_FIRST_RUN_PROGRAM="$<TARGET_FILE:cuimg_first_run>")
endif()
target_link_libraries(cuimg_bench PRIVATE CUDA::cudart_static)
if(TARGET cuimg_nvidia_npp)
    set(npp_sources npp/chains.cpp npp/equalizing_table.cu npp/families.cpp npp/jobs.cpp npp/lookup.cpp npp/named_cases.cpp
        npp/objects.cpp npp/recipes.cpp npp/room.cpp npp/routes.cpp)
    target_sources(cuimg_bench PRIVATE ${npp_sources})
    # CI compiles these only one by one, and so would not notice if a name in one clashed with one in another.
    set_source_files_properties(${npp_sources} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
    target_link_options(cuimg_bench PRIVATE LINKER:--no-as-needed)  # Some of its libraries are only reached by dlsym.
    target_link_libraries(cuimg_bench PRIVATE ${cuimg_nvidia_npp_libraries} ${CMAKE_DL_LIBS})
    target_include_directories(cuimg_bench SYSTEM PRIVATE "${CUIMG_NPP_INCLUDE_DIR}")
else()
    message(STATUS "cuimg: no NPP, so the GPU's cases have no peer")
    target_sources(cuimg_bench PRIVATE npp/absent.cpp)
endif()
