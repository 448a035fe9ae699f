#pragma once

#include <optional>
#include <string>

#include "platform/atomic_writer.hpp"

namespace rowcall {

/// The CSV that `--output` names: a file, or "-" for standard output. Until `commit`, neither
/// receives anything.
class CsvOutput : public Output {
public:
    CsvOutput(const std::string& path, platform::AtomicWriter& standard_output);

    void write(std::string_view bytes) override;
    void commit();

private:
    platform::AtomicWriter& standard_output_;
    std::optional<platform::AtomicWriter> file_;
    std::optional<platform::File> spool_; ///< holds the bytes for standard output
};

/// Where a command's report goes: standard error if `output_path` takes standard output.
Output& select_report_output(const std::optional<std::string>& output_path,
                             Output& standard_output);

} // namespace rowcall
