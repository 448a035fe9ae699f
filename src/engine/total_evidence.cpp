#include "engine/total_evidence.hpp"

#include <algorithm>

#include "text/text.hpp"

namespace rowcall {
namespace {

std::string_view get_trimmed_text(const Row& row, std::size_t field) {
    return field < row.stored ? trim(row.cell(field).text) : std::string_view();
}

/// A cheap necessary condition for `normalize_words(text) == words`.
bool may_normalize_to(std::string_view text, std::string_view words) {
    const char first = text.empty() ? words.front() : to_ascii_lower(text.front());
    return !text.empty() && (first == words.front() || first < 'a' || first > 'z');
}

} // namespace

TotalEvidence::TotalEvidence(const Schema& schema, const Header& header, const RunningSums& sums,
                             const RecentRows& recent_rows)
    : schema_(schema),
      sums_(sums),
      recent_rows_(recent_rows),
      columns_(header.map_fields_to_columns()),
      amount_type_(
          std::ranges::contains(sums.get_columns(), Type::money, &RunningSums::SummedColumn::type)
              ? Type::money
              : Type::decimal) {
    if (const auto name = std::ranges::find_if(header.names, is_problem_column_name);
        name != header.names.end()) {
        problem_field_ = static_cast<std::size_t>(name - header.names.begin());
    }
}

/// False where the schema says that the cell is data, whatever words it has.
bool TotalEvidence::is_label_field(std::size_t field, const RowView* view) const {
    const auto index = field < columns_.size() ? columns_[field] : std::nullopt;
    if (!index || view == nullptr) {
        return field != problem_field_;
    }
    const Column& column = schema_.columns[*index];
    const bool is_free_text = column.type() == Type::text && !column.is_closed();
    return !column.raw && (is_free_text || view->state(*index) != CellState::valid);
}

TotalLabel TotalEvidence::find_label(const Row& row, const RowView* view, bool edges_only) const {
    const TotalWordFilter& filter = get_total_word_filter();
    TotalLabel label;
    const bool ends_at_table = edges_only && row.parse_error == ParseError::none;
    for (std::size_t field = 0; field < (ends_at_table ? columns_.size() : row.fields); ++field) {
        const std::string_view text = get_trimmed_text(row, field);
        if (text.empty() || (edges_only && !filter.test_text(text)) ||
            !is_label_field(field, view)) {
            continue;
        }
        if (const TotalWord word = classify_total_word(text); word > label.word) {
            label = {word, field};
        }
    }
    return label;
}

// The search ends at an earlier cell with the same text, which was tested against the rows above
// it.
bool TotalEvidence::names_recent_row(const Subject& subject, std::size_t field) const {
    const std::string_view label = get_trimmed_text(subject.row, field);
    const std::vector<std::string> names = find_total_subjects(label);
    bool is_named = false;
    recent_rows_.find_above(subject.batch, subject.row.number, [&](const Row& above) {
        const std::string_view text = get_trimmed_text(above, field);
        if (names.empty() || text == label) {
            return true;
        }
        is_named = std::ranges::any_of(names, [&](const std::string& name) {
            return may_normalize_to(text, name) && normalize_words(text) == name;
        });
        return is_named;
    });
    return is_named;
}

bool TotalEvidence::repeats_cell_above(const Subject& subject, std::size_t field) const {
    const Row* above = recent_rows_.find_above(subject.batch, subject.row.number,
                                               [](const Row& /*row*/) { return true; });
    return above != nullptr &&
           get_trimmed_text(*above, field) == get_trimmed_text(subject.row, field);
}

/// Whether the last value other than 0 above row `end_number` is written like the subject's.
bool TotalEvidence::repeats_last_value(const Subject& subject, std::size_t field,
                                       std::uint64_t end_number) const {
    const Row* above = recent_rows_.find_above(subject.batch, end_number, [&](const Row& row) {
        return get_trimmed_text(row, field).find_first_of("123456789") != std::string_view::npos;
    });
    return above != nullptr &&
           get_trimmed_text(*above, field) == get_trimmed_text(subject.row, field);
}

// Two kinds of equality are common in ordinary data, and count only if every amount of the row
// agrees: a value that repeats the one above, where the rest of the section is blank or cancels
// out; and a small count, such as line 3 below lines 1 and 2.
void TotalEvidence::compare_sums(const Subject& subject, const RunningSums::Checkpoint& start,
                                 std::uint64_t end_number, SumEvidence& evidence) const {
    constexpr RunningSums::Residue min_telling_count = 10;
    const RunningSums::Checkpoint& current = sums_.get_current();
    const auto columns = sums_.get_columns();
    std::vector<std::size_t> matches;
    bool has_amount = false;
    bool has_other_amount = false;
    bool omits_amount = false;
    for (std::size_t position = 0; position < columns.size(); ++position) {
        const RunningSums::Residue value = subject.values[position];
        const bool is_equal = value == current.sums[position] - start.sums[position];
        has_amount = has_amount || (value != 0 && columns[position].type == amount_type_);
        if (is_equal && value != 0) {
            matches.push_back(position);
        } else if (!is_equal && columns[position].type == amount_type_) {
            (value == 0 ? omits_amount : has_other_amount) = true;
        }
    }
    const bool agrees = !has_other_amount && !omits_amount;
    if (current.row_count - start.row_count < 2) {
        evidence.repeats_one_row |= !matches.empty() && !has_other_amount;
        return;
    }
    for (const std::size_t position : matches) {
        const auto& [index, field, type, has_scale_by_cell] = columns[position];
        const bool is_small_count =
            type == Type::integer && subject.values[position] < min_telling_count;
        const bool is_repeat = repeats_last_value(subject, field, end_number);
        if (!agrees && (is_repeat || (is_small_count && has_amount))) {
            continue;
        }
        evidence.has_sum = true;
        evidence.has_money_sum |= type == Type::money && (!is_repeat || matches.size() > 1);
        evidence.has_only_sums |= type == amount_type_ && !has_other_amount;
        if (!std::ranges::contains(evidence.columns, index)) {
            evidence.columns.push_back(index);
        }
    }
}

} // namespace rowcall
