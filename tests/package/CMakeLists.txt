function(cuimg_add_package_test name source)
    set(options "-DCMAKE_CXX_COMPILER=${CMAKE_CXX_COMPILER}" "-DCMAKE_CXX_FLAGS=${CMAKE_CXX_FLAGS}" ${ARGN})
    if(CUIMG_WITH_CUDA)
        list(APPEND options "-DCUDAToolkit_ROOT=${CUDAToolkit_BIN_DIR}/..")
    endif()
    list(JOIN options "$<SEMICOLON>" options)
    add_test(NAME Package.${name} COMMAND "${CMAKE_COMMAND}" "-D${source}" "-DOPTIONS=${options}"
        "-DWORK_DIR=${CMAKE_CURRENT_BINARY_DIR}/${name}" -P "${CMAKE_CURRENT_SOURCE_DIR}/use_package.cmake")
    set_tests_properties(Package.${name} PROPERTIES LABELS package)
endfunction()

if(CUIMG_INSTALL)
    cuimg_add_package_test(moved_install "BUILD_DIR=${PROJECT_BINARY_DIR}" -DEXPECT_NPP=${CUIMG_WITH_CUDA})
endif()

# Each of these compiles the library again. Stopping at PTX saves minutes.
cuimg_add_package_test(fetched_static "SOURCE_DIR=${PROJECT_SOURCE_DIR}" -DCUIMG_CUDA=${CUIMG_WITH_CUDA} -DEXPECT_NPP=${CUIMG_WITH_CUDA}
    -DCMAKE_CUDA_ARCHITECTURES=75-virtual)
cuimg_add_package_test(fetched_shared_without_cuda "SOURCE_DIR=${PROJECT_SOURCE_DIR}"
    -DCUIMG_CUDA=OFF -DBUILD_SHARED_LIBS=ON -DCMAKE_BUILD_TYPE=Debug -DCMAKE_COMPILE_WARNING_AS_ERROR=ON)

# These give the programs a compile command here too, for clang-tidy and editors.
add_library(cuimg_consumer OBJECT consumer/main.cpp)
target_link_libraries(cuimg_consumer PRIVATE cuimg::cuimg)
if(TARGET cuimg::npp)
    add_library(cuimg_npp_consumer OBJECT consumer/npp_main.cpp)
    target_link_libraries(cuimg_npp_consumer PRIVATE cuimg::npp)
endif()
