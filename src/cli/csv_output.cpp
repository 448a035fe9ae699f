#include "cli/csv_output.hpp"

#include "cli/output_paths.hpp"
#include "platform/process.hpp"

namespace rowcall {
namespace {

class StandardError : public Output {
    void write(std::string_view bytes) override { platform::write_error(bytes); }
};

} // namespace

CsvOutput::CsvOutput(const std::string& path, platform::AtomicWriter& standard_output)
    : standard_output_(standard_output) {
    require_csv_path(path);
    if (path == "-") {
        spool_ = platform::File::create_temporary();
    } else {
        file_ = platform::AtomicWriter::open_atomic(path);
    }
}

void CsvOutput::write(std::string_view bytes) {
    if (file_) {
        file_->write(bytes);
    } else {
        spool_->write(bytes);
    }
}

void CsvOutput::commit() {
    if (file_) {
        file_->commit();
        return;
    }
    spool_->rewind();
    std::string block(64 << 10, '\0');
    while (const std::size_t size = spool_->read(block)) {
        standard_output_.write({block.data(), size});
    }
    standard_output_.commit();
}

Output& select_report_output(const std::optional<std::string>& output_path,
                             Output& standard_output) {
    static StandardError standard_error;
    return output_path == "-" ? standard_error : standard_output;
}

} // namespace rowcall
