#include "cli/report_set.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "cli/output_paths.hpp"
#include "platform/process.hpp"
#include "rowcall/workbook.hpp"

namespace rowcall {

ReportSet::ReportSet(const Options& options, Output* screen) {
    const auto formats = get_report_formats();
    const ReportStyle style{
        .thread_count = options.thread_count > 0 ? options.thread_count : platform::get_cpu_count(),
        .schema = options.schema.value_or("")};
    if (screen != nullptr) {
        ReportStyle screen_style = style;
        screen_style.color =
            options.color == "always" ||
            (options.color == "auto" && options.output != "-" && platform::supports_color());
        screen_style.quiet = options.quiet;
        screen_style.omit_failure_reasons = true;
        add_report(*std::ranges::find(formats, options.format, &ReportFormat::name), *screen,
                   screen_style);
    }
    for (const std::string& path : options.reports) {
        const std::string extension = get_extension(path);
        const auto format = std::ranges::find(formats, extension, &ReportFormat::extension);
        if (extension != ".xlsx" && (extension.empty() || format == formats.end())) {
            throw OutputPathError(fmt::format(
                "--report {}: the name must end in .txt, .json, .xml, .html or .xlsx", path));
        }
        Output& file = files_.emplace_back(platform::AtomicWriter::open_atomic(path));
        if (extension == ".xlsx") {
            marked_copies_.emplace_back(path, &file);
        } else {
            add_report(*format, file, style);
        }
    }
}

void ReportSet::add_report(const ReportFormat& format, Output& output, const ReportStyle& style) {
    needs_months_ = needs_months_ || format.needs_months;
    reports_.push_back(format.make(output, style));
}

void ReportSet::add(const Result& result) {
    has_started_ = true;
    for (const auto& report : reports_) {
        report->add(result);
    }
    for (const auto& [path, file] : marked_copies_) {
        write_marked_copy(result, path, *file);
    }
}

void ReportSet::add_failure(const std::string& file, const std::string& reason) {
    has_started_ = true;
    for (const auto& report : reports_) {
        report->add_failure(file, reason);
    }
    for (const auto& [path, output] : std::exchange(marked_copies_, {})) { // it holds one file
        write_failure_workbook(file, reason, path, *output);
    }
}

void ReportSet::commit() {
    for (const auto& report : reports_) {
        report->finish();
    }
    std::ranges::for_each(files_, &platform::AtomicWriter::commit);
}

} // namespace rowcall
