# The target cuimg_npp_forwarders, for a build that has NVIDIA's NPP.
#
# NPP 13 dropped every function without _Ctx. For each _Ctx function of the installed NPP that is not one of ours, this
# generates the plain twin, which calls it on the stream of nppSetStream. Their parameters are read from the installed
# headers.
#
# The target is always a static library, with an object for each of NVIDIA's libraries. So a program depends only on
# those libraries whose functions it calls.

# Sets `declarations` to a list of "nppName_Ctx(parameters)".
function(npp_read_declarations)
    list(TRANSFORM CUDAToolkit_INCLUDE_DIRS PREPEND -I OUTPUT_VARIABLE toolkit_includes)
    execute_process(OUTPUT_VARIABLE text COMMAND_ERROR_IS_FATAL ANY
        COMMAND "${CMAKE_CXX_COMPILER}" -E -P -x c++ "-I${CUIMG_NPP_INCLUDE_DIR}" ${toolkit_includes} "${CUIMG_NPP_INCLUDE_DIR}/npp.h")
    string(REGEX REPLACE "[ \t\r\n]+" " " text "${text}")
    string(REGEX MATCHALL "npp[A-Za-z0-9_]+_Ctx ?\\([^();]*\\)" found "${text}")
    set(declarations "${found}" PARENT_SCOPE)
endfunction()

# Writes forwarders/PART.cpp for each library, and the header that declares them all.
function(npp_write_forwarders)
    # The headers declare a few functions that no library has.
    foreach(part IN LISTS cuimg_nvidia_npp_parts)
        execute_process(OUTPUT_VARIABLE symbols COMMAND_ERROR_IS_FATAL ANY
            COMMAND "${CMAKE_NM}" --dynamic --defined-only "${CUIMG_NPP_${part}}")
        string(REGEX MATCHALL "npp[A-Za-z0-9_]+_Ctx" names "${symbols}")
        foreach(name IN LISTS names)
            set(part_of_${name} ${part})
        endforeach()
    endforeach()
    foreach(ours IN LISTS npp_function_names)
        unset(part_of_${ours}_Ctx)
    endforeach()

    npp_read_declarations()
    foreach(declaration IN LISTS declarations)
        if(NOT declaration MATCHES "^([A-Za-z0-9_]+)_Ctx ?\\((.*), ?NppStreamContext [A-Za-z_]+ ?\\)$")
            continue()
        endif()
        set(name ${CMAKE_MATCH_1})
        set(parameters "${CMAKE_MATCH_2}")
        set(part ${part_of_${name}_Ctx})
        if(NOT part)
            continue()
        endif()
        unset(part_of_${name}_Ctx)  # A few are declared twice.

        # "const Npp8u * src, int values[3]" gives "src,values,".
        string(REGEX REPLACE " ?\\[[^],]*\\]" "" arguments "${parameters},")
        string(REGEX REPLACE "[^,]*[ *]([A-Za-z0-9_]+) ?," "\\1," arguments "${arguments}")
        string(APPEND declared_in_${part} "NppStatus ${name}(${parameters});\n")
        string(APPEND defined_in_${part} "NppStatus ${name}(${parameters}) { CUIMG_FORWARD(${name}_Ctx(${arguments} context)); }\n")
    endforeach()

    foreach(part IN LISTS cuimg_nvidia_npp_parts)
        set(definitions "${defined_in_${part}}")
        configure_file(forwarders.cpp.in forwarders/${part}.cpp @ONLY)
        string(APPEND forwarder_declarations "${declared_in_${part}}")
    endforeach()
    file(STRINGS "${CUIMG_NPP_INCLUDE_DIR}/npp.h" version_lines REGEX "^#define NPP_VER_M(AJ|IN)OR ")
    string(REGEX MATCHALL "[0-9]+" version "${version_lines}")
    list(GET version 0 npp_major)
    list(GET version 1 npp_minor)
    configure_file(npp_forwarders.h.in include/cuimg/npp_forwarders.h @ONLY)
endfunction()

set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${CUIMG_NPP_INCLUDE_DIR}/npp.h")
npp_write_forwarders()

list(TRANSFORM cuimg_nvidia_npp_parts REPLACE ".+" "${CMAKE_CURRENT_BINARY_DIR}/forwarders/\\0.cpp" OUTPUT_VARIABLE sources)
add_library(cuimg_npp_forwarders STATIC ${sources})
set_target_properties(cuimg_npp_forwarders PROPERTIES EXPORT_NAME npp_forwarders POSITION_INDEPENDENT_CODE ON UNITY_BUILD OFF)
target_compile_options(cuimg_npp_forwarders PRIVATE -O0)  # It only passes its arguments on.
target_include_directories(cuimg_npp_forwarders PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/include" include)
target_include_directories(cuimg_npp_forwarders SYSTEM PRIVATE "${CUIMG_NPP_INCLUDE_DIR}" ${CUDAToolkit_INCLUDE_DIRS})
