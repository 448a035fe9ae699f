#include "report/finding_lines.hpp"

#include "finding/finding_store.hpp"
#include "report/phrases.hpp"
#include "util/ordered_execution.hpp"

namespace rowcall {

void read_listed_findings(const Result& result, const FindingGroup& cause,
                          const std::function<bool(const Finding&)>& visit) {
    std::uint64_t visited_count = 0;
    result.store->read({&cause, 1}, [&](const Finding& finding) {
        return ++visited_count <= cause.listed && visit(finding);
    });
}

void for_each_skipped_line(const Result& result,
                           const std::function<void(const std::string&, std::string_view)>& visit) {
    const auto visit_file = [&](const Result& file, const std::string& prefix) {
        file.for_each_skipped([&](std::uint64_t line, std::string_view text) {
            visit(fmt::format("{}line {}", prefix, line), text);
        });
    };
    if (result.files.empty()) {
        visit_file(result, "");
    }
    for (const SeriesFile& file : result.files) {
        visit_file(*file.result, format_file_name(file.file) + " ");
    }
}

void print_finding_lines(const Result& result, const FindingGroup& cause, unsigned thread_count,
                         BufferedWriter& out,
                         const std::function<void(ByteBuffer&, const Finding&)>& append_line) {
    if (cause.listed < cause.count) {
        ByteBuffer line;
        result.for_each_finding(cause, [&](const Finding& finding) {
            line.clear();
            append_line(line, finding);
            out.write(line.view());
        });
        return;
    }
    const std::size_t page_count = result.store->page_count(cause);
    std::atomic<std::size_t> next_page = 0;
    std::stop_source stop_source;
    OrderedSection ordered_section;
    run_parallel(
        static_cast<unsigned>(std::min<std::size_t>(thread_count, page_count)), stop_source, [&] {
            ByteBuffer lines;
            for (std::size_t page = next_page++; page < page_count; page = next_page++) {
                lines.clear();
                result.store->read_page(
                    cause, page, [&](const Finding& finding) { append_line(lines, finding); });
                ordered_section.run_in_order({page, &stop_source},
                                             [&] { out.write(lines.view()); });
            }
        });
}

} // namespace rowcall
