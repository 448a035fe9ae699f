# Linux, with the host's compiler, as one executable that loads no shared library.
include(${CMAKE_CURRENT_LIST_DIR}/cache-directory.cmake)
set(ROWCALL_TARGET static)
set(CMAKE_EXE_LINKER_FLAGS_INIT -static)
