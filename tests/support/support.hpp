#pragma once

#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "input/open_table.hpp"
#include "rowcall/checker.hpp"

namespace rowcall::test {

std::string get_source_directory();
/// The program under test, whose file name is "rowcall": $ROWCALL_PROGRAM, or else this build's.
std::string get_program_path();

/// How a script ended. A signal gives 128 plus its number, as in a shell.
struct Run {
    int status = 0;
    std::string out;
    std::string err;
};

/// A temporary directory, removed with all that it holds.
class TempDirectory {
public:
    TempDirectory();
    TempDirectory(const TempDirectory&) = delete;
    TempDirectory& operator=(const TempDirectory&) = delete;
    ~TempDirectory();

    std::string path(std::string_view name) const;
    /// Returns the path. Directories in `name` are made.
    std::string write(std::string_view name, std::string_view content) const;
    std::string read(std::string_view name) const;
    bool has(std::string_view name) const;
    /// Runs bash here, with no input and with the built rowcall first on the PATH.
    /// $ROWCALL_SOURCE_DIR is the checkout.
    Run shell(const std::string& script) const;

private:
    /// Holds the directory, and beside it a script's own files, which the script must not see.
    std::string root_;
};

std::string read_file(const std::string& path);
std::string replace_all(std::string text, std::string_view from, std::string_view to);

/// Checks CSV text or a workbook's bytes in this process. The result's file is "in.csv".
Result check_text(std::string_view schema_toml, std::string_view data,
                  const CheckOptions& options = {}, const ExecutionOptions& execution = {});
std::string format_json(const Result& result);

/// The parts are stored as they are, so a test can find and damage them.
std::string make_zip(const std::map<std::string, std::string>& parts);

/// Each sheet's name, and the XML inside its <sheetData>.
using Sheets = std::vector<std::pair<std::string, std::string>>;
/// The parts of a workbook with xl/worksheets/sheet1.xml and so on, and no shared strings yet.
/// The styles: 1 a date, 2 a date and time, 3 the format 0000, 4 a currency, 5 a custom date.
std::map<std::string, std::string> make_workbook_parts(const Sheets& sheets);
std::string make_workbook(const Sheets& sheets);
/// Appends a style with the number format `code` to the workbook `parts`, and returns its index.
std::size_t add_number_format(std::map<std::string, std::string>& parts, std::string_view code);
std::string as_xml_text(std::string_view text);
/// Rows of inline strings. An empty text is no cell.
std::string make_sheet_xml(const std::vector<std::vector<std::string>>& rows);

} // namespace rowcall::test
