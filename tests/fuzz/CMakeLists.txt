# Configure with clang and -fsanitize=fuzzer-no-link, so that the library reports its coverage too.
add_library(fuzz_harness OBJECT harness.cpp)
target_link_libraries(fuzz_harness PUBLIC rowcall_core)
target_precompile_headers(fuzz_harness PRIVATE ${precompiled_headers})

foreach(name archive cell_format csv date extends formula number schema sheet)
    add_executable(fuzz_${name} ${name}.cpp)
    target_link_libraries(fuzz_${name} PRIVATE fuzz_harness)
    target_precompile_headers(fuzz_${name} REUSE_FROM fuzz_harness)
    target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
endforeach()
