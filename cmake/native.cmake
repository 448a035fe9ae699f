# The build for this machine, with its shared libraries.
add_link_options(-Wl,--as-needed)

find_package(Threads REQUIRED)
find_package(CLI11 REQUIRED)
find_package(date REQUIRED)
find_package(fmt REQUIRED)
find_package(pugixml REQUIRED)
find_package(simdjson REQUIRED)
find_package(tomlplusplus REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(libraries REQUIRED IMPORTED_TARGET
    libhwy libmd libutf8proc libxxhash libzip re2 xlsxwriter zlib)
find_path(FCCP_INCLUDE_DIR libfccp/csv.h REQUIRED)
# Loading shared libraries is much of a small check's time, so these are static where they can be.
foreach(name md re2 utf8proc)
    find_library(${name}_library NAMES lib${name}.a ${name} REQUIRED)
    list(APPEND preferred_libraries ${${name}_library})
endforeach()

# minizip's include directory has a zip.h that would hide libzip's, so only its library is named.
# A sheet makes several pugixml calls for each cell, which are cheaper in the static library.
add_library(rowcall_dependencies INTERFACE IMPORTED)
target_include_directories(rowcall_dependencies INTERFACE ${FCCP_INCLUDE_DIR})
target_link_libraries(rowcall_dependencies INTERFACE Threads::Threads date::date fmt::fmt pugixml::static
    simdjson::simdjson tomlplusplus::tomlplusplus minizip ${preferred_libraries} PkgConfig::libraries)

# What a program that links the installed library needs too.
set(installed_link_libraries ${libraries_LIBRARIES} fmt minizip pugixml simdjson tomlplusplus Threads::Threads)

set(precompiled_headers <algorithm> <any> <array> <atomic> <chrono> <condition_variable> <deque> <expected>
    <filesystem> <functional> <map> <memory> <memory_resource> <mutex> <numeric> <optional> <ranges> <set> <span>
    <stop_token> <string> <thread> <unordered_map> <vector> <fmt/format.h>)

set(platform_directories posix linux iconv)
