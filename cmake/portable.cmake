# Settings of the builds for other platforms. Their toolchain files set ROWCALL_TARGET, and
# cmake/prepare-target provides their libraries.
set(ROWCALL_OPTIMIZATION -O2 CACHE STRING "The optimisation flag of a portable build")
set(CMAKE_CXX_FLAGS_RELEASE "${ROWCALL_OPTIMIZATION} -DNDEBUG")

set(library_prefix ${ROWCALL_CACHE_DIRECTORY}/libraries-${ROWCALL_TARGET})
add_library(rowcall_dependencies STATIC IMPORTED)
set_target_properties(rowcall_dependencies PROPERTIES IMPORTED_LOCATION ${library_prefix}/lib/libthird_party.a)
target_include_directories(rowcall_dependencies INTERFACE ${library_prefix}/include)
target_compile_definitions(rowcall_dependencies INTERFACE
    TOML_HEADER_ONLY=0 UTF8PROC_STATIC ZIP_STATIC
    ROWCALL_ENCODING_TABLES="${ROWCALL_CACHE_DIRECTORY}/encodings/encoding_tables.bin")
add_library(CLI11::CLI11 INTERFACE IMPORTED) # its headers are in the same prefix

if(EMSCRIPTEN)
    # An unoptimised link would first compile the debug variants of Emscripten's system libraries.
    add_link_options($<$<STREQUAL:${ROWCALL_OPTIMIZATION},-O0>:-O1> -sASSERTIONS=0 -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=8MB)
    set(platform_directories posix wasm heap encoding_tables)
else()
    add_compile_options(-ffunction-sections -fdata-sections)
    add_link_options(-s -Wl,--gc-sections)
    if(WIN32)
        add_link_options(-Wl,--stack,0x800000,--no-insert-timestamp)
        set(platform_directories windows heap encoding_tables)
    else()
        set(platform_directories posix linux encoding_tables)
    endif()
endif()

# Lets the host run `target` as bin/TARGET, directly or under Node.js or Wine.
function(add_launcher target)
    if(EMSCRIPTEN)
        set(prelude ${PROJECT_SOURCE_DIR}/src/platform/wasm/node_prelude.js)
        target_link_options(${target} PRIVATE -sENVIRONMENT=node -sNODERAWFS -sFORCE_FILESYSTEM -sEXIT_RUNTIME --pre-js=${prelude})
        set_target_properties(${target} PROPERTIES SUFFIX .cjs LINK_DEPENDS ${prelude})
        set(runner node)
    elseif(WIN32)
        target_sources(${target} PRIVATE ${PROJECT_SOURCE_DIR}/src/platform/windows/rowcall.rc)
        set(runner "'${PROJECT_SOURCE_DIR}/cmake/run-wine'")
    endif()
    file(GENERATE OUTPUT ${PROJECT_BINARY_DIR}/bin/${target}
        CONTENT "#!/bin/sh\nexec ${runner} '$<TARGET_FILE:${target}>' \"$@\"\n"
        FILE_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
endfunction()

if(WIN32)
    enable_language(RC)
endif()

# Call after the targets rowcall_core, rowcall_cli and rowcall are defined.
macro(finish_portable_build)
    target_precompile_headers(rowcall_core PRIVATE <algorithm> <chrono> <filesystem> <functional> <map> <memory>
        <mutex> <optional> <ranges> <set> <span> <thread> <unordered_map> <variant> <date/date.h> <fmt/ranges.h>)
    add_launcher(rowcall)
    add_subdirectory(tests/ports EXCLUDE_FROM_ALL)
    if(EMSCRIPTEN AND EXISTS ${PROJECT_SOURCE_DIR}/src/web/CMakeLists.txt)
        add_subdirectory(src/web)
    endif()
endmacro()
