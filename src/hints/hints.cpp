#include "hints/hints.hpp"

#include <fmt/format.h>

#include "finding/catalogue.hpp"
#include "text/text.hpp"
#include "text/unicode.hpp"
#include "value/digits.hpp"

namespace rowcall {
namespace {

void hint_cells(Hint& hint, const ColumnPlan& plan) {
    switch (hint.cause().code) {
    case FindingCode::bad_date:
        hint_date_formats(hint, *plan.column);
        hint_serial_numbers(hint);
        break;
    case FindingCode::bad_number: hint_number_formats(hint, *plan.column); break;
    case FindingCode::not_allowed:
    case FindingCode::unknown_code: hint_nearest_values(hint, plan); break;
    case FindingCode::bad_pattern:
    case FindingCode::bad_length: hint_lost_zeros(hint, plan); break;
    case FindingCode::bad_boolean:
    case FindingCode::control_character: break;
    case FindingCode::garbled_text: hint_garbled_text(hint); return;
    case FindingCode::missing_column: hint_nearest_header(hint, *plan.column); return;
    default: return;
    }
    if (hint.is_empty() && hint.get_row_samples().headings.empty()) {
        hint_shifted_columns(hint);
        hint_row_of_units(hint);
    }
    hint_odd_characters(hint);
}

} // namespace

Hint::Hint(const FindingGroup& cause, const HintSources& sources)
    : cause_(cause), sources_(sources) {
    const FindingStore& store = *sources.result.store;
    if (const int column = store.summary(cause.id).column;
        column != PendingFinding::none && !cause.rule) {
        column_ = &sources.plan.columns()[static_cast<ColumnIndex>(column)];
    }
    constexpr std::size_t max_value_size = 4096;
    store.read({&cause, 1}, [&](const Finding& finding) {
        sample_.emplace_back(finding.value.value_or("").substr(0, max_value_size));
        has_explained_cell_ =
            has_explained_cell_ ||
            ((cause.code == FindingCode::bad_number || cause.code == FindingCode::bad_date) &&
             sources.result.layout.sheet && !finding.detail.empty());
        return sample_.size() < hint_sample_size;
    });
}

bool Hint::visit_values(const std::function<bool(std::string_view)>& visit) const {
    bool all = true;
    sources_.result.store->read({&cause_, 1}, [&](const Finding& finding) {
        return all = visit(trim(finding.value.value_or("")));
    });
    return all;
}

std::string Hint::format_subject(std::string_view verb) const {
    if (cause_.count == 1) {
        return fmt::format("It {}s", verb);
    }
    return cause_.count == 2 ? fmt::format("Both {}", verb)
                             : fmt::format("All {} {}", format_integer(cause_.count), verb);
}

void Hint::add_line(std::string_view line) {
    text_ += text_.empty() ? "" : "\n";
    text_ += escape_for_display(line);
}

std::string make_hint(const FindingGroup& cause, const HintSources& sources) {
    Hint hint(cause, sources);
    if (sources.facts.header == nullptr) {
        return {}; // the message of a FatalInputError has its own fix
    }
    if (hint.has_explained_cell()) {
        // Its displayed text is not what was read, so it says nothing about the column's format.
        hint.add_line(
            "A number format gives a workbook's cell its meaning. Correct the cell or its format.");
    } else if (hint.column() != nullptr) {
        hint_cells(hint, *hint.column());
    }
    if (cause.code == FindingCode::field_count && !cause.rule) {
        hint_split_amounts(hint);
    } else if (cause.code == FindingCode::total_row) {
        hint_total_row(hint);
    } else if (cause.code == FindingCode::repeated_header) {
        hint_repeated_header(hint);
    } else if (cause.code == FindingCode::row_outside_table) {
        hint_outside_lines(hint);
    }
    hint_section_headings(hint);
    if (hint.is_empty()) {
        hint.add_line(get_entry(cause.code).remedy);
    }
    return hint.text();
}

} // namespace rowcall
