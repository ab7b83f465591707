# Compiles the manual's C++ blocks, each as the body of a function that can use the names in context.hpp. The README's is a
# whole program, which examples/ builds, and the walk through adding an operation has its own context.
file(GLOB pages CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/docs/*.md")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${pages})

# Appends the page's blocks to `variable`, each between `before` and `after`.
function(append_blocks variable page before after)
    file(READ "${page}" text)
    while(text MATCHES "```cpp\n([^`]*)```(.*)")
        string(APPEND ${variable} "${before}\n${CMAKE_MATCH_1}${after}\n")
        set(text "${CMAKE_MATCH_2}")
    endwhile()
    set(${variable} "${${variable}}" PARENT_SCOPE)
endfunction()

set(walk "${PROJECT_SOURCE_DIR}/docs/adding-an-operation.md")
list(REMOVE_ITEM pages "${walk}")
foreach(page IN LISTS pages)
    append_blocks(blocks "${page}" "{" "}")
endforeach()
file(CONFIGURE OUTPUT manual.cpp CONTENT "#include \"tests/docs/context.hpp\"\nvoid manual() {\n@blocks@}\n" @ONLY)
if(OpenCV_FOUND)
    add_library(cuimg_manual OBJECT "${CMAKE_CURRENT_BINARY_DIR}/manual.cpp")
    target_link_libraries(cuimg_manual PRIVATE cuimg::cuimg opencv_core)
    target_compile_options(cuimg_manual PRIVATE "$<${cuimg_gnu_like}:-Wno-unused;-Wno-shadow>")
endif()

if(CUIMG_WITH_CUDA)
    append_blocks(steps "${walk}" "" "")
    file(CONFIGURE OUTPUT walk.cu CONTENT "#include \"tests/docs/walk_context.cuh\"\n@steps@" @ONLY)
    add_library(cuimg_walk OBJECT "${CMAKE_CURRENT_BINARY_DIR}/walk.cu")
    target_link_libraries(cuimg_walk PRIVATE cuimg_test_support)
    target_compile_definitions(cuimg_walk PRIVATE CUIMG_WITH_CUDA=1 CUIMG_ALL_KERNELS=0)
endif()

if(TARGET cuimg_reference)
    add_test(NAME Docs.reference COMMAND "${CMAKE_COMMAND}" --build "${PROJECT_BINARY_DIR}" --target cuimg_reference)
endif()
