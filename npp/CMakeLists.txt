include(generate.cmake)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS functions.txt)
npp_expand(functions.txt)
set(CUIMG_NPP_FUNCTIONS "${npp_function_names}" PARENT_SCOPE)

configure_file(functions.cpp.in functions.cpp @ONLY)
configure_file(npp_functions.h.in include/cuimg/npp_functions.h @ONLY)
foreach(header npp.h nppcore.h nppdefs.h nppi.h nppi_arithmetic_and_logical_operations.h nppi_support_functions.h)
    configure_file(forwarding_header.h.in include/${header} @ONLY)
endforeach()

add_library(cuimg_npp request.cpp support.cpp "${CMAKE_CURRENT_BINARY_DIR}/functions.cpp")
add_library(cuimg::npp ALIAS cuimg_npp)

# Installed, the headers have a folder of their own, so that they shadow NVIDIA's only for those who link this.
set(installed_headers "${CMAKE_INSTALL_INCLUDEDIR}/cuimg-npp")
target_include_directories(cuimg_npp
    PUBLIC "$<BUILD_INTERFACE:${CMAKE_CURRENT_BINARY_DIR}/include;${CMAKE_CURRENT_SOURCE_DIR}/include>"
           "$<INSTALL_INTERFACE:${installed_headers}>"
    PRIVATE "${PROJECT_SOURCE_DIR}")
target_compile_definitions(cuimg_npp PRIVATE CUIMG_NPP_BUILDING)
target_link_libraries(cuimg_npp PUBLIC CUDA::cudart_static PRIVATE cuimg::cuimg)
cuimg_set_library_properties(cuimg_npp)
set_target_properties(cuimg_npp PROPERTIES
    EXPORT_NAME npp
    EXPORT_NO_SYSTEM ON  # A system folder might be searched after the toolkit's.
    INSTALL_RPATH "$ORIGIN")

if(CUIMG_INSTALL)
    install(TARGETS cuimg_npp EXPORT cuimg-npp-targets)
    install(DIRECTORY include/ "${CMAKE_CURRENT_BINARY_DIR}/include/" DESTINATION "${installed_headers}")
endif()
