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

include(FileLibraries.cmake)
if(cuimg_missing_libraries)
    list(JOIN cuimg_missing_libraries ", " missing)
    message(STATUS "cuimg: no ${missing}, so no cuimg program, no demo and no other examples that read files")
    return()
endif()

add_library(cuimg_example_support STATIC
    common/adapt.cpp common/distinct_files.cpp common/example_run.cpp common/formula_scenes.cpp common/image_file.cpp
    common/image_folder.cpp common/metadata.cpp common/replace_file.cpp common/test_scene.cpp
    common/codecs/bmp.cpp common/codecs/decode.cpp common/codecs/exif.cpp common/codecs/jpeg.cpp common/codecs/layout.cpp
    common/codecs/netpbm.cpp common/codecs/opencv_codecs.cpp common/codecs/orientation.cpp common/codecs/png.cpp
    common/codecs/tiff.cpp common/codecs/tiff_encoder.cpp common/codecs/tiff_file.cpp common/codecs/webp.cpp)
set_target_properties(cuimg_example_support PROPERTIES UNITY_BUILD_BATCH_SIZE 0)
target_include_directories(cuimg_example_support PUBLIC "${PROJECT_SOURCE_DIR}")
target_link_libraries(cuimg_example_support PUBLIC cuimg::cuimg PRIVATE opencv_core opencv_imgcodecs cuimg_file_libraries)

find_package(CLI11 2 QUIET)
if(CLI11_FOUND)
    add_executable(cuimg_program
        cli/arithmetic_steps.cpp cli/blob_table.cpp cli/branch_steps.cpp cli/color_steps.cpp cli/command_line.cpp
        cli/converter.cpp cli/deep_contrast.cpp cli/depth_steps.cpp cli/filter_steps.cpp cli/geometry_steps.cpp cli/job.cpp
        cli/main.cpp cli/object_steps.cpp cli/picture.cpp cli/premultiplied.cpp cli/scope_steps.cpp cli/second_image.cpp
        cli/step.cpp cli/tone_steps.cpp cli/warp_scale.cpp)
    target_link_libraries(cuimg_program PRIVATE cuimg_example_support CLI11::CLI11)
    set_target_properties(cuimg_program PROPERTIES OUTPUT_NAME cuimg)
    # CLI11 is slow to compile, and this file seldom changes.
    set_source_files_properties(cli/command_line.cpp PROPERTIES
        SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS "${cuimg_light_optimisation}")
else()
    message(STATUS "cuimg: no CLI11 2, so no cuimg program")
endif()

foreach(example auto_exposure camera classifier detector_batch inspect lanes motion)
    add_executable(${example} ${example}.cpp)
    target_link_libraries(${example} PRIVATE cuimg_example_support)
endforeach()
foreach(example auto_exposure inspect)
    target_compile_definitions(${example} PRIVATE CUIMG_WITH_CUDA=$<BOOL:${CUIMG_WITH_CUDA}>)
    if(CUIMG_WITH_CUDA)
        target_link_libraries(${example} PRIVATE CUDA::cudart_static)
    endif()
endforeach()

add_executable(demo demo/contact_sheet.cpp demo/main.cpp demo/panels.cpp)
target_link_libraries(demo PRIVATE cuimg_example_support opencv_core opencv_imgproc)

get_directory_property(examples BUILDSYSTEM_TARGETS)
list(REMOVE_ITEM examples cuimg_file_libraries)
foreach(example IN LISTS examples)
    cuimg_sanitize(${example})
endforeach()
add_custom_target(cuimg_examples)
add_dependencies(cuimg_examples ${examples})
