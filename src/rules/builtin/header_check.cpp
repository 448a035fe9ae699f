#include <algorithm>
#include <ranges>
#include <set>
#include <utility>

#include <fmt/format.h>

#include "rules/builtin/builtin_checks.hpp"
#include "text/text.hpp"
#include "text/unicode.hpp"
#include "value/digits.hpp"
#include "value/spreadsheet.hpp"
#include "value/total_words.hpp"

namespace rowcall {
namespace {

/// Whether `header` is `name` misspelt, or with words added or removed. Names that differ in a
/// digit or in their first letter, as "address 2" and "address 3" or "rate" and "date", are not.
bool is_near_miss(const std::string& name, const std::string& header) {
    const std::string words = normalize_words(name);
    const std::string other = normalize_words(header);
    const auto get_digits = [](const std::string& text) {
        return text | std::views::filter(is_digit) | std::ranges::to<std::string>();
    };
    const auto has_all_words = [](const std::string& longer, const std::string& shorter) {
        return shorter.size() >= 3 &&
               fmt::format(" {} ", longer).contains(fmt::format(" {} ", shorter));
    };
    if (words.empty() || other.empty() || get_digits(words) != get_digits(other)) {
        return false;
    }
    constexpr std::size_t max_size_difference = 2;
    return has_all_words(words, other) || has_all_words(other, words) ||
           (words.front() == other.front() &&
            std::max(words.size(), other.size()) - std::min(words.size(), other.size()) <=
                max_size_difference &&
            find_closest_match(words, {&other, 1}));
}

class HeaderCheck : public BatchConsumer {
public:
    explicit HeaderCheck(const Schema& schema) : schema_(schema) {}

    void start(const TableReader& table) override {
        header_ = &table.header;
        has_unbounded_rows_ = !table.format.has_text_lines;
        columns_ = header_->map_fields_to_columns();
        for (std::size_t field = 0; field < columns_.size(); ++field) {
            if (!columns_[field] && trim(header_->names[field]).empty()) {
                unnamed_.push_back(field);
            }
        }
    }

    /// A column with no name is an extra one only if it has content.
    void process_batch(BatchContext& context) const override {
        const TypedBatch& rows = context.rows;
        auto& filled = context.state.emplace<std::set<std::size_t>>();
        const auto inspect_cell = [&](const Row& row, std::size_t field) {
            if (row.parse_error == ParseError::none && !trim(row.cell(field).text).empty()) {
                filled.insert(field);
            }
        };
        for (const Row& row : rows.batch->rows) {
            if (unnamed_.empty() && !has_unbounded_rows_) {
                break;
            }
            std::ranges::for_each(unnamed_, [&](std::size_t field) { inspect_cell(row, field); });
            for (std::size_t field = columns_.size(); has_unbounded_rows_ && field < row.fields;
                 ++field) {
                inspect_cell(row, field);
            }
        }
    }

    void merge_batch(BatchContext& context) override {
        const TypedBatch& rows = context.rows;
        const auto header =
            std::ranges::find(rows.batch->non_data_rows, RowKind::header, &Row::kind);
        extra_.merge(context.get_state<std::set<std::size_t>>());
        if (header != rows.batch->non_data_rows.end() && schema_.file.header &&
            (location_.row == 0 || header->number < location_.row)) {
            location_ = {.row = header->number, .line = header->line};
        }
    }

    void finish(FindingStore& store, Result& result) override {
        result.layout.header_row = location_.row;
        std::size_t last_field = 0;
        for (ColumnIndex index = 0; index < schema_.columns.size(); ++index) {
            const Column& column = schema_.columns[index];
            if (const auto field = header_->fields[index]) {
                result.layout.columns_reordered =
                    *field < std::exchange(last_field, *field) || result.layout.columns_reordered;
            } else if (const auto name = column.optional ? find_near_miss(column) : std::nullopt) {
                store.add(
                    {.code = FindingCode::missing_column,
                     .column = static_cast<int>(index),
                     .detail = fmt::format(
                         "The header has no column {}, which is optional, but has {}. If that is "
                         "another column, declare it in the schema.",
                         quote_text(column.name), quote_text(*name))});
            } else if (column.optional && header_->found > 0) {
                result.layout.absent_columns.push_back(column.name);
            } else {
                store.add({.code = FindingCode::missing_column,
                           .column = static_cast<int>(index),
                           .detail = fmt::format("{} {}.",
                                                 header_->found > 0 ? "The header has no column"
                                                                    : "No line has the header",
                                                 quote_text(column.name))});
            }
        }
        for (const auto& [column, field] : header_->duplicates) {
            PendingFinding finding = make_header_finding(field, FindingCode::duplicate_column);
            finding.column = static_cast<int>(column);
            finding.detail =
                fmt::format("Column {} has this name too.",
                            format_column_letters(header_->fields[column].value_or(0)));
            store.add(finding);
        }
        if (header_->found > 0) {
            report_extra_columns(store);
        }
    }

private:
    /// An undeclared header that is probably `column` under another name.
    std::optional<std::string> find_near_miss(const Column& column) const {
        for (std::size_t field = 0; schema_.file.rejects_near_misses && field < columns_.size();
             ++field) {
            const std::string& header = header_->names[field];
            const auto resembles_header = [&](const std::string& name) {
                return is_near_miss(name, header);
            };
            if (!columns_[field] && !is_duplicate(field) && !is_problem_column_name(header) &&
                (resembles_header(column.name) ||
                 std::ranges::any_of(column.aliases, resembles_header))) {
                return std::string(trim(header));
            }
        }
        return std::nullopt;
    }

    bool is_duplicate(std::size_t field) const {
        return std::ranges::any_of(
            header_->duplicates, [&](const auto& duplicate) { return duplicate.second == field; });
    }

    PendingFinding make_header_finding(std::size_t field, FindingCode code) const {
        PendingFinding finding = location_;
        finding.code = code;
        finding.field = static_cast<int>(field);
        finding.value = field < header_->names.size() ? header_->names[field] : "";
        return finding;
    }

    void report_extra_columns(FindingStore& store) {
        for (std::size_t field = 0; field < columns_.size(); ++field) {
            if (!header_->complete &&
                !is_valid_utf8(header_->names[field])) { // the likely reason why one is missing
                store.add(make_header_finding(field, FindingCode::bad_encoding));
            } else if (!columns_[field] && !is_duplicate(field) &&
                       !trim(header_->names[field]).empty() &&
                       !is_problem_column_name(header_->names[field])) {
                extra_.insert(field);
            }
        }
        for (const std::size_t field : extra_) {
            PendingFinding finding = make_header_finding(field, FindingCode::extra_column);
            finding.severity = schema_.file.extra_columns == ExtraColumns::reject
                                   ? Severity::error
                                   : Severity::warning;
            if (field >= header_->names.size() || trim(header_->names[field]).empty()) {
                finding.detail = fmt::format("Column {} has content, but no name.",
                                             format_column_letters(field));
            }
            if (schema_.file.extra_columns != ExtraColumns::ignore) {
                store.add(finding);
            }
        }
    }

    const Schema& schema_;
    const Header* header_ = nullptr;
    bool has_unbounded_rows_ = false;
    std::vector<std::optional<ColumnIndex>> columns_;
    std::vector<std::size_t> unnamed_;
    std::set<std::size_t> extra_;
    PendingFinding location_;
};

} // namespace

std::unique_ptr<BatchConsumer> make_header_check(const Schema& schema) {
    return std::make_unique<HeaderCheck>(schema);
}

} // namespace rowcall
