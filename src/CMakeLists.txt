# Each folder includes only those before it, as tests/layers_test.cmake checks.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS base/*.cpp runtime/*.cpp engines/*.cpp graph/*.cpp operations/*.cpp)
if(CUIMG_WITH_CUDA)
    list(FILTER sources EXCLUDE REGEX "/absent\\.cpp$")
else()
    list(FILTER sources EXCLUDE REGEX "/cuda_[a-z]+\\.cpp$")
endif()
add_library(cuimg ${sources})
add_library(cuimg::cuimg ALIAS cuimg)

if(CUIMG_WITH_CUDA)
    # A target of their own, so that a change to the host code's options does not compile them again.
    add_library(cuimg_kernels OBJECT)
    file(GLOB families CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/kernels/functors/*.hpp")
    foreach(header IN LISTS families)
        cmake_path(GET header STEM family)
        file(CONFIGURE OUTPUT kernels/${family}.cu
            CONTENT "#include \"kernels/compile_ahead.cuh\"\n#include \"kernels/functors/${family}.hpp\"\n")
        target_sources(cuimg_kernels PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/kernels/${family}.cu")
    endforeach()
    target_include_directories(cuimg_kernels PRIVATE "${PROJECT_SOURCE_DIR}")
    target_compile_definitions(cuimg_kernels PRIVATE CUIMG_ALL_KERNELS=$<BOOL:${CUIMG_ALL_KERNELS}>)
    set_target_properties(cuimg_kernels PROPERTIES POSITION_INDEPENDENT_CODE ON CUDA_VISIBILITY_PRESET hidden)
    target_sources(cuimg PRIVATE $<TARGET_OBJECTS:cuimg_kernels>)

    target_link_libraries(cuimg PRIVATE CUDA::cudart_static)
    list(JOIN CMAKE_CUDA_ARCHITECTURES " " architectures)
    set_source_files_properties(runtime/gpu/cuda_error.cpp PROPERTIES
        COMPILE_DEFINITIONS CUIMG_CUDA_ARCHITECTURES="${architectures}")
endif()

include(runtime/jit/Jit.cmake)

find_package(OpenMP REQUIRED COMPONENTS CXX)
find_package(Threads REQUIRED)
target_link_libraries(cuimg PRIVATE OpenMP::OpenMP_CXX Threads::Threads ${CMAKE_DL_LIBS})

target_include_directories(cuimg
    PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>" "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>"
    PRIVATE "${PROJECT_SOURCE_DIR}")
target_compile_features(cuimg INTERFACE cxx_std_17)
target_compile_definitions(cuimg
    PUBLIC $<$<STREQUAL:$<TARGET_PROPERTY:cuimg,TYPE>,SHARED_LIBRARY>:CUIMG_SHARED>
    PRIVATE CUIMG_BUILDING CUIMG_WITH_CUDA=$<BOOL:${CUIMG_WITH_CUDA}> CUIMG_VERSION_TEXT="${PROJECT_VERSION}"
        CUIMG_ALL_KERNELS=$<BOOL:${CUIMG_ALL_KERNELS}>)
target_compile_options(cuimg PRIVATE
    # Neither changes a result, and loops with a float comparison or a square root need them to vectorise.
    "$<${cuimg_gnu_like}:-fno-trapping-math;-fno-math-errno>"
    # A parent project that sets no build type would otherwise get scalar, unoptimised loops.
    "$<$<AND:${cuimg_gnu_like},$<NOT:$<CONFIG:Debug,MinSizeRel>>>:-O3>")
cuimg_set_library_properties(cuimg)
