# WebAssembly with SIMD and native exceptions, without threads.
include(${CMAKE_CURRENT_LIST_DIR}/cache-directory.cmake)
set(ROWCALL_TARGET wasm)
file(GLOB emscripten_directory ${ROWCALL_CACHE_DIRECTORY}/emscripten/lib/emscripten-*)
include(${emscripten_directory}/cmake/Modules/Platform/Emscripten.cmake)
set(CMAKE_C_FLAGS_INIT "-fwasm-exceptions -msimd128")
# libc++ 20 has std::stop_token only as an experimental feature.
set(CMAKE_CXX_FLAGS_INIT "${CMAKE_C_FLAGS_INIT} -fexperimental-library")
