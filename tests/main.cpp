// Catch2 2 takes its main function from here; Catch2 3 has it in a library.
#define CATCH_CONFIG_MAIN
#include <catch2/catch.hpp>
