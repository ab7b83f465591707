add_executable(cpu_vs_gpu cpu_vs_gpu.cpp)
target_link_libraries(cpu_vs_gpu PRIVATE cuimg::cuimg)

if(NOT OpenCV_FOUND)
    return()
endif()

add_executable(quick_start quick_start.cpp)
target_link_libraries(quick_start PRIVATE cuimg::cuimg opencv_core opencv_imgcodecs)

add_library(cuimg_example_support STATIC common/adapt.cpp common/codec_messages.cpp common/decode.cpp common/image_file.cpp)
target_include_directories(cuimg_example_support PUBLIC "${PROJECT_SOURCE_DIR}")
target_link_libraries(cuimg_example_support PUBLIC cuimg::cuimg PRIVATE opencv_core opencv_imgcodecs)

add_executable(cuimg_program cli/main.cpp cli/step.cpp cli/step_kinds.cpp)
target_link_libraries(cuimg_program PRIVATE cuimg_example_support)
set_target_properties(cuimg_program PROPERTIES OUTPUT_NAME cuimg)

add_executable(demo demo/contact_sheet.cpp demo/main.cpp demo/panels.cpp demo/test_scene.cpp)
target_link_libraries(demo PRIVATE cuimg_example_support opencv_core opencv_imgproc)

add_custom_target(cuimg_examples)
add_dependencies(cuimg_examples cpu_vs_gpu cuimg_program demo quick_start)
