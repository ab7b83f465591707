include_directories("${PROJECT_SOURCE_DIR}")

foreach(example cpu_vs_gpu formulas overlap)
    add_executable(${example} ${example}.cpp)
    target_link_libraries(${example} PRIVATE cuimg::cuimg)
endforeach()

if(CUIMG_WITH_CUDA)
    add_executable(own_kernel own_kernel.cu)
    target_link_libraries(own_kernel PRIVATE cuimg::cuimg CUDA::cudart_static)
endif()

if(TARGET cuimg::npp)
    add_executable(npp_style npp_style.cpp)
    target_link_libraries(npp_style PRIVATE cuimg::npp)
endif()

if(NOT OpenCV_FOUND)
    return()
endif()

add_executable(quick_start quick_start.cpp)
target_link_libraries(quick_start PRIVATE cuimg::cuimg opencv_core opencv_imgcodecs)

find_package(TIFF QUIET)
if(NOT TIFF_FOUND)
    message(STATUS "cuimg: no libtiff, so no cuimg program and no demo")
    return()
endif()

add_library(cuimg_example_support STATIC
    common/adapt.cpp common/example_run.cpp common/formula_scenes.cpp common/image_file.cpp common/image_folder.cpp
    common/replace_file.cpp common/test_scene.cpp
    common/codecs/decode.cpp common/codecs/layout.cpp common/codecs/messages.cpp common/codecs/opencv_formats.cpp
    common/codecs/orientation.cpp common/codecs/tiff.cpp common/codecs/tiff_file.cpp common/codecs/webp_encoder.cpp)
set_target_properties(cuimg_example_support PROPERTIES UNITY_BUILD_BATCH_SIZE 0)
target_include_directories(cuimg_example_support PUBLIC "${PROJECT_SOURCE_DIR}")
target_link_libraries(cuimg_example_support PUBLIC cuimg::cuimg PRIVATE opencv_core opencv_imgcodecs TIFF::TIFF)

find_package(PkgConfig QUIET)
pkg_check_modules(CUIMG_WEBP QUIET IMPORTED_TARGET libwebp)
target_compile_definitions(cuimg_example_support PRIVATE CUIMG_WITH_WEBP=$<BOOL:${CUIMG_WEBP_FOUND}>)
if(CUIMG_WEBP_FOUND)
    target_link_libraries(cuimg_example_support PRIVATE PkgConfig::CUIMG_WEBP)
else()
    message(STATUS "cuimg: no libwebp, so the cuimg program cannot write fully transparent pixels to a WebP")
endif()

add_executable(cuimg_program cli/arithmetic_steps.cpp cli/blob_table.cpp cli/branch_steps.cpp cli/color_steps.cpp cli/converter.cpp
    cli/filter_steps.cpp cli/geometry_steps.cpp cli/job.cpp cli/main.cpp cli/object_steps.cpp cli/picture.cpp cli/scope_steps.cpp
    cli/second_image.cpp cli/step.cpp)
target_link_libraries(cuimg_program PRIVATE cuimg_example_support)
set_target_properties(cuimg_program PROPERTIES OUTPUT_NAME cuimg)

foreach(example camera classifier detector_batch inspect lanes motion)
    add_executable(${example} ${example}.cpp)
    target_link_libraries(${example} PRIVATE cuimg_example_support)
endforeach()
target_compile_definitions(inspect PRIVATE CUIMG_WITH_CUDA=$<BOOL:${CUIMG_WITH_CUDA}>)
if(CUIMG_WITH_CUDA)
    target_link_libraries(inspect PRIVATE CUDA::cudart_static)
endif()

add_executable(demo demo/contact_sheet.cpp demo/main.cpp demo/panels.cpp)
target_link_libraries(demo PRIVATE cuimg_example_support opencv_core opencv_imgproc)

get_directory_property(examples BUILDSYSTEM_TARGETS)
foreach(example IN LISTS examples)
    cuimg_sanitize(${example})
endforeach()
add_custom_target(cuimg_examples)
add_dependencies(cuimg_examples ${examples})
