#include "table/line_classifier.hpp"

#include <algorithm>
#include <ranges>

#include "schema/describe.hpp"
#include "text/text.hpp"

namespace rowcall {
namespace {

bool is_guide_row(const Row& row) {
    return std::ranges::all_of(row.cells(), [](const Cell& cell) {
        const std::string_view text = trim(cell.text);
        return text.empty() || is_guide_text(text);
    });
}

} // namespace

LinePatternMatcher::LinePatternMatcher(const FileOptions& options)
    : skip_(options.skip | std::views::transform(&Pattern::clone_unshared) |
            std::ranges::to<std::vector>()),
      footer_(options.footer.transform(&Pattern::clone_unshared)) {}

void LinePatternMatcher::match_rows(std::span<Row> rows) const {
    if (skip_.empty() && !footer_) {
        return;
    }
    std::string scratch;
    for (Row& row : rows) {
        const auto occurs_in_row = [text = row.get_raw_text(scratch)](const Pattern& pattern) {
            return pattern.occurs_in(text);
        };
        row.matches_footer = footer_ && occurs_in_row(*footer_);
        row.matches_skip = std::ranges::any_of(skip_, occurs_in_row);
    }
}

RowKind LineClassifier::get_kind(const Row& row) {
    if (section_ == Section::footer) {
        return RowKind::trailer;
    }
    if (row.line <= preamble_.title_lines) {
        return RowKind::title;
    }
    if (preamble_.has_header && !header_number_) {
        header_number_ = row.number;
        return RowKind::header;
    }
    if (row.number == get_guide_row_number() && is_guide_row(row)) {
        guide_texts_ = row.texts();
        return RowKind::header;
    }
    section_ = row.matches_footer ? Section::footer : Section::body;
    if (row.matches_footer) {
        return RowKind::footer;
    }
    return row.matches_skip ? RowKind::skipped : RowKind::data;
}

void LineClassifier::classify_last_row(Row& row) const {
    const auto declares_row = [&](const RuleSpec& rule) {
        return rule.total_row_label && row.has_label(*rule.total_row_label);
    };
    if (std::ranges::any_of(schema_.rules, declares_row)) {
        row.kind = RowKind::total;
    }
}

} // namespace rowcall
