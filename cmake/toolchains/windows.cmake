# Windows x64, as one executable that needs only system DLLs.
include(${CMAKE_CURRENT_LIST_DIR}/cache-directory.cmake)
set(ROWCALL_TARGET windows)
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR AMD64)
set(tool_prefix ${ROWCALL_CACHE_DIRECTORY}/mingw/bin/x86_64-w64-mingw32)
set(CMAKE_C_COMPILER ${tool_prefix}-gcc)
set(CMAKE_CXX_COMPILER ${tool_prefix}-g++)
set(CMAKE_RC_COMPILER ${tool_prefix}-windres)
set(CMAKE_C_FLAGS_INIT "-D_FILE_OFFSET_BITS=64")
# GCC does not align the Windows stack to 32 bytes (GCC bug 54412), so an aligned AVX spill would crash.
set(CMAKE_CXX_FLAGS_INIT "${CMAKE_C_FLAGS_INIT} -Wa,-mbig-obj,-muse-unaligned-vector-move")
set(CMAKE_EXE_LINKER_FLAGS_INIT -static)
