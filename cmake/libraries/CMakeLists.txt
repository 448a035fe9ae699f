# Builds Debian's sources of the third-party libraries for one target, as one archive, and installs
# their headers beside it. cmake/prepare-target runs it.
cmake_minimum_required(VERSION 4.4)
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
project(rowcall_libraries LANGUAGES C CXX)
set(CMAKE_C_STANDARD 11)
set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_INSTALL_MESSAGE NEVER)
set(root ${ROWCALL_CACHE_DIRECTORY}/sources)
set(include_directory ${CMAKE_INSTALL_PREFIX}/include)

# A cross compiler must not search /usr/include, so the header-only libraries are copied from it.
set(headers CLI date hwy kainjow libfccp rapidjson toml++ xxhash.h zipconf.h)
list(TRANSFORM headers PREPEND /usr/include/)
file(COPY ${headers} ${root}/fmtlib/include/ ${root}/libmd/include/sha2.h ${root}/libxlsxwriter/include/
    ${root}/libzip/lib/zip.h ${root}/pugixml/src/ ${root}/re2/re2 ${root}/simdjson/singleheader/simdjson.h
    ${root}/utf8proc/utf8proc.h ${root}/zlib/zconf.h ${root}/zlib/zlib.h
    DESTINATION ${include_directory} FILES_MATCHING REGEX "\\.(h|hpp|inl)$")

file(COPY ${root}/zlib/contrib/minizip/ioapi.h ${root}/zlib/contrib/minizip/zip.h DESTINATION ${include_directory}/minizip)

add_compile_options(-w -ffunction-sections -fdata-sections)
add_compile_definitions(NDEBUG UTF8PROC_STATIC ZIP_STATIC)
include_directories(config ${include_directory})
add_library(third_party STATIC)
install(TARGETS third_party DESTINATION lib)

# add_objects(NAME OPTIMIZATION GLOBS... [EXCLUDE REGEX] [OPTIONS ...]), with GLOBS relative to the sources.
function(add_objects name optimization)
    cmake_parse_arguments(PARSE_ARGV 2 arg "" EXCLUDE OPTIONS)
    list(TRANSFORM arg_UNPARSED_ARGUMENTS PREPEND ${root}/ OUTPUT_VARIABLE globs)
    file(GLOB sources "" ${globs})
    if(arg_EXCLUDE)
        list(FILTER sources EXCLUDE REGEX "(${arg_EXCLUDE})[^/]*$")
    endif()
    add_library(${name} OBJECT ${sources})
    target_compile_options(${name} PRIVATE ${optimization} ${arg_OPTIONS})
    target_link_libraries(third_party PRIVATE ${name})
endfunction()

add_objects(fmt -Os fmtlib/src/format.cc)
add_objects(md -O2 libmd/src/sha2.c OPTIONS -DSHA2_UNROLL_TRANSFORM)
add_objects(pugixml -Os pugixml/src/pugixml.cpp OPTIONS -DPUGIXML_NO_XPATH)
add_objects(re2 -O2 re2/re2/*.cc re2/util/rune.cc re2/util/strutil.cc EXCLUDE "filter|/set" OPTIONS -I${root}/re2)
add_objects(simdjson -O2 simdjson/singleheader/simdjson.cpp OPTIONS -DSIMDJSON_IMPLEMENTATION_ICELAKE=0)
add_objects(utf8proc -O2 utf8proc/utf8proc.c)
add_objects(zlib -O2 zlib/*.c zlib/contrib/minizip/ioapi.c zlib/contrib/minizip/zip.c EXCLUDE "/gz|infback"
    OPTIONS -DNOCRYPT $<$<PLATFORM_ID:Emscripten>:-DUSE_FILE32API>)
add_objects(xlsxwriter -Os libxlsxwriter/src/*.c libxlsxwriter/third_party/tmpfileplus/*.c OPTIONS -DUSE_NO_MD5)

if(WIN32)
    set(other_systems "unix|mkstemp|stdio_named")
else()
    set(other_systems win32)
endif()
add_objects(zip -Os libzip/lib/*.c EXCLUDE "crypto|winzip|bzip2|_xz|uwp|${other_systems}"
    OPTIONS -Wno-incompatible-pointer-types)

# libzip's build derives its error tables from the comments in zip.h.
file(STRINGS ${root}/libzip/lib/zip.h errors REGEX "^#define ZIP_ER_")
list(TRANSFORM errors REPLACE ".*/\\* ([NSZ]) (.*) \\*/.*" "\"\\2\"" OUTPUT_VARIABLE messages)
list(TRANSFORM errors REPLACE ".*/\\* ([NSZ]) .*" "\\1" OUTPUT_VARIABLE types)
list(LENGTH errors error_count)
list(JOIN messages ", " messages)
list(JOIN types ", " types)
file(CONFIGURE OUTPUT zip_errors.c CONTENT [[
#include <zip.h>
enum { N = ZIP_ET_NONE, S = ZIP_ET_SYS, Z = ZIP_ET_ZLIB };
const char* const _zip_err_str[] = {@messages@};
const int _zip_err_type[] = {@types@};
const int _zip_nerr_str = @error_count@;
]])
target_sources(zip PRIVATE ${PROJECT_BINARY_DIR}/zip_errors.c)

file(CONFIGURE OUTPUT toml.cpp CONTENT "#define TOML_IMPLEMENTATION\n#include <toml++/toml.h>\n")
add_objects(toml -Os OPTIONS -DTOML_HEADER_ONLY=0)
target_sources(toml PRIVATE ${PROJECT_BINARY_DIR}/toml.cpp)

# Compiled as one file each, these take a fraction of the time, except for the files whose names collide.
set_target_properties(re2 zip PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
file(GLOB colliding_sources ${root}/libzip/lib/zip_source_file_*.c ${root}/libzip/lib/zip_source_pkware_*.c
    ${root}/re2/re2/dfa.cc ${root}/re2/re2/onepass.cc)
set_source_files_properties(${colliding_sources} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
# The standard headers are much shorter in C++17.
set_target_properties(pugixml re2 simdjson PROPERTIES CXX_STANDARD 17)
