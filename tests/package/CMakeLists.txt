function(cuimg_add_package_test name script)
    set(options "-DCMAKE_CXX_COMPILER=${CMAKE_CXX_COMPILER}" "-DCMAKE_CXX_FLAGS=${CMAKE_CXX_FLAGS}" ${ARGN})
    if(CUIMG_WITH_CUDA)
        list(APPEND options "-DCUDAToolkit_ROOT=${CUDAToolkit_BIN_DIR}/..")
    endif()
    list(JOIN options "$<SEMICOLON>" options)
    add_test(NAME Package.${name} COMMAND "${CMAKE_COMMAND}" "-DOPTIONS=${options}" "-DSOURCE_DIR=${PROJECT_SOURCE_DIR}"
        "-DBUILD_DIR=${PROJECT_BINARY_DIR}" "-DWORK_DIR=${CMAKE_CURRENT_BINARY_DIR}/${name}" "-DNVCC=${CMAKE_CUDA_COMPILER}"
        -P "${CMAKE_CURRENT_SOURCE_DIR}/${script}.cmake")
    # The cost starts the long ones first.
    set_tests_properties(Package.${name} PROPERTIES LABELS package COST 100)
endfunction()

if(CUIMG_INSTALL AND PROJECT_IS_TOP_LEVEL AND NOT CUIMG_SANITIZE)
    cuimg_add_package_test(packed packed -DEXPECT_NPP=${CUIMG_WITH_CUDA})
endif()

# The one test that compiles the library again, and so with all that this build is least likely to be: shared,
# without CUDA, unoptimised, and under a parent with -ffast-math.
# All its files are compiled as one, which shows that they cannot clash in any batch of a
# unity build. That leaves out the cuda_*.cpp files, which this build lacks.
cuimg_add_package_test(fetched_without_cuda fetched -DBUILD_SHARED_LIBS=ON -DCUIMG_CUDA=OFF -DCMAKE_BUILD_TYPE=Debug
    -DCMAKE_CXX_FLAGS_DEBUG=-ffast-math -DCMAKE_UNITY_BUILD_BATCH_SIZE=0 -DCMAKE_COMPILE_WARNING_AS_ERROR=ON)

if(CUIMG_WITH_CUDA)
    cuimg_add_package_test(configured_with_cuda configured -DEXPECT_NPP=ON)
endif()

# The library's calls of the CUDA runtime, compiled as under a parent that defines this macro, must not be the per-thread ones.
if(CUIMG_WITH_CUDA AND CMAKE_NM)
    file(GLOB runtime_sources "${PROJECT_SOURCE_DIR}/src/runtime/gpu/cuda_*.cpp")
    add_library(cuimg_per_thread_runtime OBJECT ${runtime_sources})
    target_compile_definitions(cuimg_per_thread_runtime PRIVATE CUDA_API_PER_THREAD_DEFAULT_STREAM CUIMG_CUDA_ARCHITECTURES=""
        $<TARGET_PROPERTY:cuimg,COMPILE_DEFINITIONS>)
    target_include_directories(cuimg_per_thread_runtime PRIVATE $<TARGET_PROPERTY:cuimg,INCLUDE_DIRECTORIES>)
    target_link_libraries(cuimg_per_thread_runtime PRIVATE CUDA::toolkit)
    set_target_properties(cuimg_per_thread_runtime PROPERTIES UNITY_BUILD_BATCH_SIZE 0)
    add_test(NAME Package.ignores_the_per_thread_stream COMMAND "${CMAKE_NM}" -u $<TARGET_OBJECTS:cuimg_per_thread_runtime> COMMAND_EXPAND_LISTS)
    set_tests_properties(Package.ignores_the_per_thread_stream PROPERTIES PASS_REGULAR_EXPRESSION cudaStreamSynchronize
        FAIL_REGULAR_EXPRESSION "_ptsz|_ptds")
endif()

# These give the programs a compile command here too, for clang-tidy and editors.
add_library(cuimg_consumer OBJECT consumer/main.cpp)
target_link_libraries(cuimg_consumer PRIVATE cuimg::cuimg)
if(TARGET cuimg::npp)
    add_library(cuimg_npp_consumer OBJECT consumer/npp_main.cpp)
    target_link_libraries(cuimg_npp_consumer PRIVATE cuimg::npp)
endif()
