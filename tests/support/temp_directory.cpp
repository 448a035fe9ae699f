#include <sys/wait.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <stdexcept>

#include <fmt/format.h>

#include "support/support.hpp"

namespace rowcall::test {

namespace fs = std::filesystem;

TempDirectory::TempDirectory()
    : root_(fs::absolute(fs::temp_directory_path() / "rowcall-test-XXXXXX")) {
    if (mkdtemp(root_.data()) == nullptr) {
        throw std::runtime_error("cannot make " + root_);
    }
    fs::create_directory(path(""));
}

TempDirectory::~TempDirectory() {
    std::error_code ignored;
    fs::remove_all(root_, ignored);
}

std::string TempDirectory::path(std::string_view name) const {
    return fmt::format("{}/files/{}", root_, name);
}

std::string TempDirectory::write(std::string_view name, std::string_view content) const {
    std::string target = path(name);
    fs::create_directories(fs::path(target).parent_path());
    std::ofstream file(target, std::ios::binary);
    if (!(file << content << std::flush)) {
        throw std::runtime_error("cannot write " + target);
    }
    return target;
}

std::string TempDirectory::read(std::string_view name) const {
    return read_file(path(name));
}

bool TempDirectory::has(std::string_view name) const {
    return fs::exists(path(name));
}

Run TempDirectory::shell(const std::string& script) const {
    write("../script", "ROWCALL_SOURCE_DIR='" + get_source_directory() + "'; " + script);
    const std::string command =
        fmt::format(R"(cd '{}' && PATH='{}':"$PATH" bash ../script </dev/null >../out 2>../err)",
                    path(""), fs::path(get_program_path()).parent_path().string());
    // NOLINTNEXTLINE(bugprone-command-processor): running a shell is the purpose
    const int status = std::system(command.c_str());
    return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), read("../out"),
            read("../err")};
}

std::string read_file(const std::string& path) {
    const std::ifstream file(path, std::ios::binary);
    if (!file) {
        throw std::runtime_error("cannot read " + path);
    }
    std::ostringstream content;
    content << file.rdbuf();
    return content.str();
}

} // namespace rowcall::test
