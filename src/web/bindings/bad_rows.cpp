#include "bad_rows.hpp"

#include <algorithm>
#include <cstdint>
#include <ranges>
#include <string>
#include <vector>

#include "host.hpp"
#include "rowcall/inspect.hpp"

namespace rowcall::web {
namespace {

constexpr std::uint64_t max_listed_finding_count = 300'000;
constexpr std::size_t max_cell_count = 256;
constexpr std::size_t max_cell_size = 1000;
constexpr std::uint64_t max_slice_count = 200;

/// The most findings to list of each cause. Small causes are listed in full, and the large ones
/// share the remainder equally.
std::uint64_t compute_limit_per_cause(const Result& result) {
    auto counts = result.causes | std::views::transform(&FindingGroup::listed) |
                  std::ranges::to<std::vector>();
    std::ranges::sort(counts);
    std::uint64_t remainder = max_listed_finding_count;
    for (std::size_t index = 0; index < counts.size(); ++index) {
        if (const std::uint64_t share = remainder / (counts.size() - index);
            counts[index] > share) {
            return share;
        }
        remainder -= counts[index];
    }
    return max_listed_finding_count;
}

std::string escape_cell(std::string_view text) {
    return escape_for_display(text.substr(0, max_cell_size)) +
           (text.size() > max_cell_size ? "…" : "");
}

/// One string is cheaper to pass than an array. An escaped cell contains no tab.
std::string join_cells(std::span<const std::string_view> cells) {
    std::string text;
    for (const std::string_view cell : cells | std::views::take(max_cell_count)) {
        text.append(escape_cell(cell)).push_back('\t');
    }
    return text;
}

/// Counts the distinct rows with errors in each equal slice of the rows up to `last_row`.
class RowHistogram {
public:
    explicit RowHistogram(std::uint64_t last_row)
        : last_row_(last_row),
          counts_(static_cast<std::size_t>(std::min(last_row, max_slice_count))) {}

    /// The findings must come in file order.
    void add_finding(const Finding& finding) {
        if (finding.cause->severity == Severity::error && finding.row > previous_row_ &&
            finding.row <= last_row_) {
            previous_row_ = finding.row;
            ++counts_[static_cast<std::size_t>((finding.row - 1) * counts_.size() / last_row_)];
        }
    }

    const std::vector<std::uint64_t>& get_counts() const { return counts_; }

private:
    std::uint64_t last_row_;
    std::uint64_t previous_row_ = 0;
    std::vector<std::uint64_t> counts_;
};

} // namespace

JsValue collect_bad_rows(const Result& result, std::span<const InputPtr> inputs,
                         const Schema& schema, const JsValue& host) {
    const std::uint64_t limit = compute_limit_per_cause(result);
    const std::uint64_t last_row =
        inputs.size() == 1 ? result.lines.total - result.lines.continued : 0;
    RowHistogram histogram(last_row);
    std::vector<std::size_t> cause_indexes(result.causes.size());
    for (std::size_t index = 0; index < result.causes.size(); ++index) {
        cause_indexes.at(result.causes[index].id) = index;
    }
    std::vector<std::uint64_t> listed_counts(result.causes.size());
    std::vector<std::vector<std::uint64_t>> rows_by_file(inputs.size());

    result.for_each_finding([&](const Finding& finding) {
        histogram.add_finding(finding);
        const std::size_t cause_index = cause_indexes.at(finding.cause->id);
        if (++listed_counts.at(cause_index) > limit) {
            return;
        }
        int file_index = inputs.size() == 1 ? 0 : -1;
        if (finding.file_index) {
            file_index = static_cast<int>(result.files.at(*finding.file_index).input_index);
        }
        if (finding.row > 0 && file_index >= 0) {
            rows_by_file[static_cast<std::size_t>(file_index)].push_back(finding.row);
        }
        host.call<void>("addFinding", file_index, static_cast<double>(finding.row), cause_index,
                        finding.field ? static_cast<int>(*finding.field) : -1, finding.cell(),
                        ToJs(finding.value.transform(escape_cell)).get_value(),
                        escape_for_display(finding.message()));
    });

    std::vector<JsValue> headers;
    for (std::size_t file_index = 0; file_index < inputs.size(); ++file_index) {
        std::vector<std::string> header;
        if (std::vector<std::uint64_t>& rows = rows_by_file[file_index]; !rows.empty()) {
            std::ranges::sort(rows);
            const auto add_cells = [&](std::uint64_t row, std::span<const std::string_view> cells) {
                host.call<void>("addCells", file_index, static_cast<double>(row),
                                join_cells(cells));
            };
            header = read_rows(inputs[file_index], schema, rows, add_cells, make_run_options(host));
        }
        header.resize(std::min(header.size(), max_cell_count));
        headers.push_back(make_escaped_array(header));
    }
    return make_object(
        {{"headers", headers}, {"histogram", histogram.get_counts()}, {"lastRow", last_row}});
}

} // namespace rowcall::web
