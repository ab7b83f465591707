# What release 0.2 promised: the code that its manual shows, and its results.
if(OpenCV_FOUND)
    add_library(cuimg_manual_0_2 OBJECT manual_0_2.cpp)
    target_link_libraries(cuimg_manual_0_2 PRIVATE cuimg::cuimg opencv_core)
    target_compile_options(cuimg_manual_0_2 PRIVATE "$<${cuimg_gnu_like}:-Wno-unused;-Wno-shadow>")
endif()

if(OpenCV_FOUND AND CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
    add_test(NAME Compatibility.examples_0_2 COMMAND "${CMAKE_COMMAND}" "-DCOMPILER=${CMAKE_CXX_COMPILER}"
        "-DSOURCE_DIR=${PROJECT_SOURCE_DIR}" "-DSYSTEM_INCLUDE_DIRS=${OpenCV_INCLUDE_DIRS}"
        -P "${CMAKE_CURRENT_SOURCE_DIR}/examples_0_2.cmake")
    set_tests_properties(Compatibility.examples_0_2 PROPERTIES SKIP_REGULAR_EXPRESSION "^Skipped" LABELS package)
endif()

add_executable(cuimg_results recorded_calls.cpp results_main.cpp trial.cpp)
target_link_libraries(cuimg_results PRIVATE cuimg::cuimg)
foreach(backend cpu gpu)
    add_test(NAME Compatibility.results_0_2/${backend}
        COMMAND cuimg_results check ${backend} "${CMAKE_CURRENT_SOURCE_DIR}/results_0_2.txt")
    set_tests_properties(Compatibility.results_0_2/${backend} PROPERTIES
        SKIP_RETURN_CODE ${skipped_status} ENVIRONMENT "${own_cache}")
endforeach()

# This program links only if cuimg::npp still has each of 0.2's functions.
if(TARGET cuimg::npp)
    file(STRINGS npp_names_0_2.txt names)
    list(TRANSFORM names REPLACE ".+" "    address = reinterpret_cast<void (*)()>(&\\0)$<SEMICOLON>\n")
    list(JOIN names "" uses)
    file(GENERATE OUTPUT npp_program_0_2.cpp
        CONTENT "#include <npp.h>\n\nvoid (*volatile address)();\n\nint main() {\n${uses}}\n")
    add_executable(cuimg_npp_program_0_2 "${CMAKE_CURRENT_BINARY_DIR}/npp_program_0_2.cpp")
    target_link_libraries(cuimg_npp_program_0_2 PRIVATE cuimg::npp)
endif()
