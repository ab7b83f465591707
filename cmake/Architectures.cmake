# Chooses the GPUs that the kernels are compiled for.

# What nvcc prints for these options, or nothing if it fails.
function(cuimg_ask_nvcc answer)
    if(CMAKE_CUDA_HOST_COMPILER)
        list(APPEND ARGN "-ccbin=${CMAKE_CUDA_HOST_COMPILER}")
    endif()
    execute_process(COMMAND "${CMAKE_CUDA_COMPILER}" ${ARGN} OUTPUT_VARIABLE text ERROR_VARIABLE text RESULT_VARIABLE status)
    if(NOT status EQUAL 0)
        set(text "")
    endif()
    set(${answer} "${text}" PARENT_SCOPE)
endfunction()

# The architectures that nvcc would compile for with these options. There are none if they ask for a local GPU in vain.
function(cuimg_architectures_of_nvcc result)
    cuimg_ask_nvcc(commands --dryrun ${ARGN} -x cu -c "${CMAKE_CURRENT_FUNCTION_LIST_FILE}")
    string(REGEX MATCHALL "__CUDA_ARCH__=[0-9]+" architectures "${commands}")
    list(TRANSFORM architectures REPLACE "__CUDA_ARCH__=([0-9]+)0" "\\1")
    list(REMOVE_DUPLICATES architectures)
    if(commands MATCHES "Cannot find valid GPU")
        set(architectures "")
    endif()
    set(${result} "${architectures}" PARENT_SCOPE)
endfunction()

# Machine code for each GPU that the toolkit knows and cuimg supports, and PTX for those that come later.
function(cuimg_all_architectures result)
    cuimg_ask_nvcc(codes --list-gpu-code)
    string(REGEX MATCHALL "[0-9]+" architectures "${codes}")
    list(FILTER architectures EXCLUDE REGEX "^([35].|60)$")  # The kernels need the dp4a instruction of 6.1.
    list(SORT architectures COMPARE NATURAL)
    list(POP_BACK architectures newest)
    list(TRANSFORM architectures APPEND -real)
    set(${result} ${architectures} ${newest} PARENT_SCOPE)
endfunction()

# A parent project that enables CUDA and names no architecture gets nvcc's default in the cache, as though its user had chosen it.
function(cuimg_architectures_are_unchosen result)
    set(${result} FALSE PARENT_SCOPE)
    get_property(origin CACHE CMAKE_CUDA_ARCHITECTURES PROPERTY HELPSTRING)
    if(NOT origin STREQUAL "CUDA architectures" OR DEFINED ENV{CUDAARCHS})
        return()
    endif()
    # The parent may also have set a normal variable, which hides the cache's. Then it does not follow a change of that.
    set(cached "$CACHE{CMAKE_CUDA_ARCHITECTURES}")
    set_property(CACHE CMAKE_CUDA_ARCHITECTURES PROPERTY VALUE changed)
    set(seen "${CMAKE_CUDA_ARCHITECTURES}")
    set_property(CACHE CMAKE_CUDA_ARCHITECTURES PROPERTY VALUE "${cached}")
    cuimg_architectures_of_nvcc(default)
    if(seen STREQUAL "changed" AND cached STREQUAL default)
        set(${result} TRUE PARENT_SCOPE)
    endif()
endfunction()

# Sets CMAKE_CUDA_ARCHITECTURES, for cuimg's directories alone. `asked` is the user's setting, and may be empty.
function(cuimg_choose_architectures asked)
    cuimg_architectures_are_unchosen(unchosen)
    if(unchosen OR asked MATCHES "^(|native)$")
        cuimg_architectures_of_nvcc(chosen -arch=native)
    elseif(asked STREQUAL "all")
        cuimg_all_architectures(chosen)
    else()
        set(chosen "${asked}")
    endif()
    if(NOT chosen)
        set(chosen 75)  # With PTX, so it runs on every later GPU.
        message(WARNING "cuimg: nvcc finds no GPU here that it knows, so the kernels are built for architecture 75. On any later GPU they "
            "lack its faster instructions, and the driver compiles them when they are first used, which takes seconds. "
            "Set CMAKE_CUDA_ARCHITECTURES to the GPUs that will run them, such as 87 for Jetson Orin or 90 for an H100.")
    endif()
    set(CMAKE_CUDA_ARCHITECTURES "${chosen}" PARENT_SCOPE)
endfunction()
