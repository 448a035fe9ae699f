#include "infer/balance_lines.hpp"

#include <algorithm>

#include "infer/vocabulary.hpp"
#include "value/common_formats.hpp"

namespace rowcall {
namespace {

/// Complete rows are balances only as an opening and a closing one, at the ends of the table.
void mark_enclosing_balances(std::span<SampleLine> lines) {
    std::vector<SampleLine*> rows;
    for (SampleLine& line : lines) {
        if (line.is_row()) {
            rows.push_back(&line);
        }
    }
    if (rows.size() < 3) {
        return;
    }
    const auto has_label = [](const SampleLine* line, Term term, bool allows_bare_word) {
        return line
            ->find_label([&](std::string_view text) {
                const auto is_bare = [](const std::string& word) {
                    return word.size() == 1 || has_term(word, Term::balance);
                };
                return is_balance_label(text) &&
                       (has_term(text, term) ||
                        (allows_bare_word && std::ranges::all_of(split_words(text), is_bare)));
            })
            .has_value();
    };
    const std::size_t last = rows.size() - 1;
    for (const auto& [first, second] :
         {std::pair{rows[0], rows[last]}, {rows[last - 1], rows[last]}, {rows[0], rows[1]}}) {
        const bool is_around = first == rows[0] && second == rows[last];
        if ((has_label(first, Term::opening_balance, is_around) &&
             has_label(second, Term::closing_balance, is_around)) ||
            (has_label(first, Term::closing_balance, is_around) &&
             has_label(second, Term::opening_balance, is_around))) {
            first->role = second->role = LineRole::balance;
            return;
        }
    }
}

/// Two lines with a balance label are balances if the rows between them add up to their
/// difference.
void mark_chained_balances(std::span<SampleLine> lines, const TableLayout& layout) {
    std::vector<bool> is_labelled;
    is_labelled.reserve(lines.size());
    for (const SampleLine& line : lines) {
        is_labelled.push_back(line.find_label(is_balance_label).has_value());
    }
    for (std::size_t field = 0; field < layout.fields.size(); ++field) {
        if (layout.fields[field].cell_class != CellClass::amount ||
            has_term(layout.fields[field].header, Term::balance)) {
            continue;
        }
        SampleLine* previous = nullptr;
        Decimal previous_balance;
        Decimal movement;
        for (std::size_t index = 0; index < lines.size(); ++index) {
            SampleLine& line = lines[index];
            const auto number = parse_common_number(line.get_text(field));
            if (number && is_labelled[index]) {
                if (previous != nullptr && !movement.is_zero() &&
                    (*number - previous_balance).abs() == movement.abs()) {
                    previous->role = line.role = LineRole::balance;
                }
                previous = &line;
                previous_balance = *number;
                movement = {};
            } else if (number && line.is_row()) {
                movement += *number;
            }
        }
    }
}

} // namespace

void mark_balance_lines(std::span<SampleLine> lines, const TableLayout& layout) {
    mark_enclosing_balances(lines);
    mark_chained_balances(lines, layout);
}

} // namespace rowcall
