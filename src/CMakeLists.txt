# Each folder includes only those before it, as tests/layers_test.cmake checks.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS base/*.cpp runtime/*.cpp engines/*.cpp graph/*.cpp operations/*.cpp)
if(CUIMG_WITH_CUDA)
    list(FILTER sources EXCLUDE REGEX "/absent\\.cpp$")
else()
    list(FILTER sources EXCLUDE REGEX "/cuda_[a-z]+\\.cpp$")
endif()
add_library(cuimg ${sources})
add_library(cuimg::cuimg ALIAS cuimg)
# Defining Expr's operators makes them visible without an Expr among the operands. Then they would be ambiguous for any
# type that converts to a number, in the files that share its batch.
set_source_files_properties(graph/nodes/expr.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

if(CUIMG_WITH_CUDA)
    include("${PROJECT_SOURCE_DIR}/cmake/Kernels.cmake")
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
    # GCC 12 may rewrite a loop's address as an offset from null, take the loop for unreachable, and drop its callers' calls.
    "$<$<COMPILE_LANG_AND_ID:CXX,GNU>:-fno-delete-null-pointer-checks>"
    # A parent project that sets no build type would otherwise get scalar, unoptimised loops.
    "$<$<AND:${cuimg_gnu_like},$<NOT:$<CONFIG:Debug,MinSizeRel>>>:-O3>")
cuimg_set_library_properties(cuimg)
