# What release 0.1 promised: its names, and its results.
add_executable(cuimg_program_0_1 program_0_1.cpp)
target_link_libraries(cuimg_program_0_1 PRIVATE cuimg::cuimg)
add_test(NAME Compatibility.program_0_1 COMMAND cuimg_program_0_1)
set_tests_properties(Compatibility.program_0_1 PROPERTIES ENVIRONMENT "${own_cache}")

add_executable(cuimg_results recorded_calls.cpp results_main.cpp trial.cpp)
target_link_libraries(cuimg_results PRIVATE cuimg::cuimg)
foreach(backend cpu gpu)
    add_test(NAME Compatibility.results_0_1/${backend}
        COMMAND cuimg_results check ${backend} "${CMAKE_CURRENT_SOURCE_DIR}/results_0_1.txt")
    set_tests_properties(Compatibility.results_0_1/${backend} PROPERTIES
        SKIP_RETURN_CODE ${skipped_status} ENVIRONMENT "${own_cache}")
endforeach()

# This program links only if cuimg::npp still has each of 0.1's functions.
if(TARGET cuimg::npp)
    file(STRINGS npp_names_0_1.txt names)
    list(TRANSFORM names REPLACE ".+" "    address = reinterpret_cast<void (*)()>(&\\0)$<SEMICOLON>\n")
    list(JOIN names "" uses)
    file(GENERATE OUTPUT npp_program_0_1.cpp
        CONTENT "#include <npp.h>\n\nvoid (*volatile address)();\n\nint main() {\n${uses}}\n")
    add_executable(cuimg_npp_program_0_1 "${CMAKE_CURRENT_BINARY_DIR}/npp_program_0_1.cpp")
    target_link_libraries(cuimg_npp_program_0_1 PRIVATE cuimg::npp)
endif()
