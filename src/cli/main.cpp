#include "cli/commands.hpp"

int main(int argc, char** argv) {
    return rowcall::run_command_line(argc, argv);
}
