list(TRANSFORM CUIMG_NPP_FUNCTIONS REPLACE ".+" "{\"\\0\", \\0, \\0_Ctx}," OUTPUT_VARIABLE entries)
list(JOIN entries "\n" entries)
file(CONFIGURE OUTPUT npp_function_list.inc CONTENT "${entries}\n")

cuimg_add_tests(cuimg_npp_tests beside_npp_test.cpp npp_call.cpp support_test.cpp)
target_include_directories(cuimg_npp_tests PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
target_link_libraries(cuimg_npp_tests PRIVATE cuimg::npp ${CMAKE_DL_LIBS})
target_compile_definitions(cuimg_npp_tests PRIVATE CUIMG_NVIDIA_NPP="${CUIMG_NPP_nppial}")

if(TARGET cuimg_npp_forwarders)
    # With NVIDIA's headers behind ours, the compiler also checks that every signature is the same.
    add_executable(cuimg_npp_mixed_test mixed_test.cpp)
    target_link_libraries(cuimg_npp_mixed_test PRIVATE cuimg::npp)
    add_test(NAME Npp.beside_nvidias_in_one_program COMMAND cuimg_npp_mixed_test)

    add_executable(cuimg_npp_link_order_test link_order_test.cpp)
    target_link_libraries(cuimg_npp_link_order_test PRIVATE "${CUIMG_NPP_nppc}" cuimg::npp)
    add_test(NAME Npp.linked_after_nvidias COMMAND cuimg_npp_link_order_test)
    set_tests_properties(Npp.beside_nvidias_in_one_program Npp.linked_after_nvidias PROPERTIES SKIP_RETURN_CODE ${skipped_status})
endif()
