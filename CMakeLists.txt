cmake_minimum_required(VERSION 4.4)
project(rowcall VERSION 0.2.0 LANGUAGES CXX
    DESCRIPTION "Import validator for CSV and Excel files")

# The newest cross compiler for Windows is GCC 15.
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND NOT WIN32 AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 16)
    message(FATAL_ERROR "rowcall needs GCC 16, and ${CMAKE_CXX_COMPILER} is ${CMAKE_CXX_COMPILER_VERSION}.")
endif()
if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
# Designated initialisers leave out the members whose defaults are right.
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers)
if(CMAKE_CXX_COMPILER_ID MATCHES "Clang")
    add_compile_options(-Wno-bitwise-instead-of-logical) # loops that must vectorise avoid &&
endif()

# Both define the target rowcall_dependencies, and list the platform_directories of src/platform/.
if(ROWCALL_TARGET)
    include(cmake/portable.cmake)
else()
    include(cmake/native.cmake)
endif()

set(other_platforms encoding_tables heap iconv linux posix wasm windows)
list(REMOVE_ITEM other_platforms ${platform_directories})
list(JOIN other_platforms "|" other_platforms)

# Adds the sources of each directory. With CMAKE_UNITY_BUILD, a directory compiles as one file.
function(add_source_directories target root)
    set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP UNITY_BUILD_RELOCATABLE ON)
    foreach(directory ${ARGN})
        file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${root}/${directory}/*.cpp)
        list(FILTER sources EXCLUDE REGEX "/main\\.cpp$|/src/platform/(${other_platforms})/")
        target_sources(${target} PRIVATE ${sources})
        set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${directory})
    endforeach()
endfunction()

# In order: a directory includes only from those before it.
set(layers platform util text value config types schema finding table simd line_count input convert
    rules loader hints engine report export infer reconcile api)

add_library(rowcall_core STATIC)
add_source_directories(rowcall_core ${PROJECT_SOURCE_DIR}/src ${layers})
set(highway_sources src/simd/targets.cpp src/line_count/word_filter.cpp)
set_source_files_properties(${highway_sources} src/line_count/lines.cpp
    PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON SKIP_PRECOMPILE_HEADERS ON)
# Or else Highway 1.0's look-up tables are copied to the stack at every use, below AVX-512.
set_source_files_properties(${highway_sources} PROPERTIES COMPILE_OPTIONS -fmerge-all-constants)
target_include_directories(rowcall_core PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include;${PROJECT_SOURCE_DIR}/src>")
target_compile_features(rowcall_core PUBLIC cxx_std_23)
target_compile_definitions(rowcall_core PRIVATE ROWCALL_VERSION="${PROJECT_VERSION}")
target_link_libraries(rowcall_core PUBLIC $<BUILD_INTERFACE:rowcall_dependencies>)

# The HTML report's templates, style and script become strings in the program.
foreach(asset page.css page.js page.mustache section.mustache table.mustache)
    set(source ${PROJECT_SOURCE_DIR}/src/report/html/${asset})
    file(READ ${source} content)
    string(MAKE_C_IDENTIFIER ${asset} name)
    file(CONFIGURE OUTPUT generated/embedded/${asset}.hpp @ONLY CONTENT
        "#pragma once\nnamespace rowcall::embedded {\ninline constexpr char @name@[] = R\"~(\n@content@)~\";\n}\n")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${source})
endforeach()
target_include_directories(rowcall_core SYSTEM PRIVATE ${PROJECT_BINARY_DIR}/generated)

# Each file in src/schema/builtin becomes a built-in schema.
file(GLOB builtin_paths CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/schema/builtin/*.toml)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${builtin_paths})
list(TRANSFORM builtin_paths REPLACE "^.*/(.*)\\.toml$" "\\1" OUTPUT_VARIABLE builtin_names)
list(SORT builtin_names)
foreach(name ${builtin_names})
    file(READ ${PROJECT_SOURCE_DIR}/src/schema/builtin/${name}.toml content)
    string(APPEND builtin_entries "make_builtin_schema(\"${name}\", R\"~(${content})~\"),\n")
endforeach()
file(CONFIGURE OUTPUT generated/embedded/builtin_schemas.inc @ONLY CONTENT "@builtin_entries@")

add_library(rowcall_cli STATIC)
add_source_directories(rowcall_cli ${PROJECT_SOURCE_DIR}/src cli)
# CLI11 is slow to compile, so the files that use it are apart from the commands.
set_source_files_properties(src/cli/options.cpp src/cli/command_line.cpp PROPERTIES UNITY_GROUP options)
target_compile_definitions(rowcall_cli PRIVATE ROWCALL_VERSION="${PROJECT_VERSION}")
target_link_libraries(rowcall_cli PUBLIC rowcall_core CLI11::CLI11)

add_executable(rowcall src/cli/main.cpp)
target_link_libraries(rowcall PRIVATE rowcall_cli)

if(ROWCALL_TARGET)
    finish_portable_build()
    return()
endif()

target_precompile_headers(rowcall_core PRIVATE ${precompiled_headers})
target_precompile_headers(rowcall_cli REUSE_FROM rowcall_core)

add_subdirectory(packaging)

option(ROWCALL_TESTS "Build the tests" ON)
option(ROWCALL_FUZZ "Build the fuzzers, with clang" OFF)
if(ROWCALL_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
if(ROWCALL_FUZZ)
    add_subdirectory(tests/fuzz)
endif()
