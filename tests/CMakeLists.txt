find_package(Catch2 REQUIRED)

add_library(rowcall_test_support STATIC paths.cpp)
add_source_directories(rowcall_test_support ${CMAKE_CURRENT_SOURCE_DIR} support)
set_source_files_properties(paths.cpp PROPERTIES COMPILE_DEFINITIONS
    "ROWCALL_PROGRAM=\"$<TARGET_FILE:rowcall>\";ROWCALL_SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\"")
target_include_directories(rowcall_test_support PUBLIC .)
# Assertions are slow to optimise, and the work is done in the library. Catch2 uses __COUNTER__.
target_compile_options(rowcall_test_support PUBLIC -O0 $<$<CXX_COMPILER_ID:Clang>:-Wno-c2y-extensions>)
target_link_libraries(rowcall_test_support PUBLIC rowcall_core)
if(Catch2_VERSION VERSION_LESS 3)
    target_sources(rowcall_test_support PRIVATE main.cpp)
    target_link_libraries(rowcall_test_support PUBLIC Catch2::Catch2)
else()
    target_link_libraries(rowcall_test_support PUBLIC Catch2::Catch2WithMain)
endif()

target_precompile_headers(rowcall_test_support PRIVATE ${precompiled_headers} support/catch.hpp)
set_source_files_properties(main.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON)

# Each directory with C++ tests is a suite, and becomes the program test_NAME.
file(GLOB suites RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS */*.cpp)
list(TRANSFORM suites REPLACE "/.*" "")
list(REMOVE_DUPLICATES suites)
list(REMOVE_ITEM suites fuzz library ports support)
foreach(suite ${suites})
    add_executable(test_${suite})
    add_source_directories(test_${suite} ${CMAKE_CURRENT_SOURCE_DIR} ${suite})
    target_link_libraries(test_${suite} PRIVATE rowcall_test_support)
    add_dependencies(test_${suite} rowcall)
    target_precompile_headers(test_${suite} REUSE_FROM rowcall_test_support)
    add_test(NAME ${suite} COMMAND test_${suite} --warn NoAssertions)
    set_tests_properties(${suite} PROPERTIES FAIL_REGULAR_EXPRESSION "No tests ran" TIMEOUT 1800)
endforeach()
add_subdirectory(ports)
# An instrumented library links only with its own compiler's options.
if(NOT CMAKE_CXX_FLAGS MATCHES "sanitize")
    add_test(NAME library COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/library/run ${PROJECT_BINARY_DIR})
endif()
# The longest starts first, so that the others run beside it.
set_tests_properties(properties PROPERTIES COST 1000)
