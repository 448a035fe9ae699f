# Sets ROWCALL_CACHE_DIRECTORY to the directory that cmake/prepare-target fills.
if("$ENV{XDG_CACHE_HOME}" STREQUAL "")
    set(ROWCALL_CACHE_DIRECTORY $ENV{HOME}/.cache/rowcall)
else()
    set(ROWCALL_CACHE_DIRECTORY $ENV{XDG_CACHE_HOME}/rowcall)
endif()
