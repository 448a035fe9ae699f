#include "reconcile/reconcile.hpp"

#include <algorithm>
#include <map>
#include <ranges>

#include "reconcile/column_pairs.hpp"
#include "reconcile/input_table.hpp"
#include "reconcile/matcher.hpp"
#include "rules/tally.hpp"
#include "text/text.hpp"
#include "text/unicode.hpp"

namespace rowcall {
namespace {

/// The index of `column` among the compared columns of `table`.
std::optional<std::size_t> find_compared_index(const InputTable& table, ColumnIndex column) {
    const std::vector<ColumnIndex>& columns = table.get_compared_columns();
    const auto found = std::ranges::find(columns, column);
    return found == columns.end()
               ? std::nullopt
               : std::optional(static_cast<std::size_t>(found - columns.begin()));
}

std::vector<std::size_t> find_key_indexes(const InputTable& source,
                                          const std::vector<std::string>& key_columns) {
    const ConfigNode option{.location = "--key"};
    std::vector<std::size_t> indexes;
    for (const std::string& name : key_columns) {
        const auto index =
            find_compared_index(source, source.get_schema().get_column_index(name, option));
        if (!index) {
            option.fail(
                fmt::format("the column {} is ignored, or not in both schemas", quote_text(name)));
        }
        indexes.push_back(*index);
    }
    return indexes;
}

/// Throws an Error if one of `ignored_columns` is a column of neither schema nor file.
std::vector<std::string> find_uncompared_columns(const InputTable& source,
                                                 const InputTable& imported,
                                                 const std::vector<std::string>& ignored_columns) {
    std::vector<std::string> names = source.find_uncompared_columns();
    const std::vector<std::string> source_names = names;
    for (std::string& name : imported.find_uncompared_columns()) {
        if (!contains_name(source_names, name)) {
            names.push_back(std::move(name));
        }
    }
    for (const std::string& name : ignored_columns) {
        if (!contains_name(names, name)) { // this fails with the nearest name
            source.get_schema().get_column_index(name, {.location = "--ignore-column"});
        }
    }
    return names;
}

/// A zero for each of `compared_columns` that has a single total.
Totals make_zero_totals(const Schema& schema, const std::vector<ColumnIndex>& compared_columns) {
    Totals totals;
    for (const ColumnIndex index : compared_columns) {
        if (const Column& column = schema.columns[index];
            column.type() == Type::money && !column.currency && !schema.is_balance_column(index)) {
            totals.push_back({column.name, {0, column.format.number.scale.value_or(0)}});
        }
    }
    return totals;
}

/// The sum of each compared money column that `is_summed` selects. One with a `currency` key has a
/// sum for each currency, named like "amount (EUR)", if that column is compared too.
Totals sum_unmatched_rows(InputTable& table, const std::vector<bool>& is_summed) {
    struct MoneyColumn {
        const Column* column;
        std::size_t index;
        std::optional<std::size_t> currency_index;
        std::map<std::string, Decimal, std::less<>> sums;
    };
    std::vector<MoneyColumn> money_columns;
    for (std::size_t index = 0; index < table.get_compared_columns().size(); ++index) {
        const Column& column = table.get_schema().columns[table.get_compared_columns()[index]];
        if (column.type() != Type::money || !is_summed[index]) {
            continue;
        }
        const auto currency_index =
            column.currency ? find_compared_index(table, *column.currency) : std::nullopt;
        if (currency_index) {
            money_columns.push_back({&column, index, currency_index});
        } else if (!column.currency) {
            money_columns.push_back(
                {&column, index, {}, {{"", {0, column.format.number.scale.value_or(0)}}}});
        }
    }
    table.get_unmatched_rows().for_each([&](const UnmatchedRow& row) {
        const std::vector<KeyPart> parts = split_key(row.key);
        for (MoneyColumn& money : money_columns) {
            if (const auto amount = parts.empty() ? std::nullopt : parts[money.index].number) {
                const std::string currency(money.currency_index ? parts[*money.currency_index].text
                                                                : "");
                money.sums[currency] += *amount;
            }
        }
    });
    Totals totals;
    for (const MoneyColumn& money : money_columns) {
        for (const auto& [currency, sum] : money.sums) {
            totals.push_back({currency.empty()
                                  ? money.column->name
                                  : fmt::format("{} ({})", money.column->name, currency),
                              sum});
        }
    }
    return totals;
}

Reconciliation::FileSummary extract_summary(InputTable& table, const std::vector<bool>& is_summed) {
    Totals totals = sum_unmatched_rows(table, is_summed);
    Result skipped_row_result = table.check_skipped_rows();
    return {std::move(table.get_result()), std::move(table.get_unmatched_rows()), std::move(totals),
            std::move(skipped_row_result)};
}

/// Gives both schemas the tallies of `source` whose columns are compared, and no others.
void align_tallies(Schema& source, Schema& imported, const ColumnPairs& pairs) {
    const auto is_tally = [](const RuleSpec& rule) { return rule.kind == "tally"; };
    std::erase_if(imported.rules, is_tally);
    std::erase_if(source.rules, [&](const RuleSpec& rule) {
        return is_tally(rule) && !std::ranges::all_of(rule.group_columns, [&](ColumnIndex column) {
                   return std::ranges::binary_search(pairs.source, column);
               });
    });
    for (const RuleSpec& rule : source.rules) {
        if (is_tally(rule)) {
            RuleSpec& copy = imported.rules.emplace_back(rule);
            for (ColumnIndex& column : copy.group_columns) {
                const auto pair =
                    std::ranges::lower_bound(pairs.source, column) - pairs.source.begin();
                column = pairs.imported[static_cast<std::size_t>(pair)];
            }
            copy = make_tally_spec(copy.group_columns);
        }
    }
}

/// Moves the tallies of one file from `result` into `pairs`, to free their memory.
void extract_tallies(Result& result, TallyPair::File file, std::vector<TallyPair>& pairs) {
    for (TallyPair& pair : pairs) {
        const auto tally =
            std::ranges::find(result.tallies, fold_name(pair.get_column()),
                              [](const Tally& other) { return fold_name(other.column); });
        if (tally != result.tallies.end()) {
            pair.add_groups(file, tally->groups);
        }
    }
    result.tallies.clear();
}

std::vector<TallyPair> make_tally_pairs(const Schema& source, const Totals& zero_totals) {
    std::vector<TallyPair> pairs;
    for (const RuleSpec& rule : source.rules) {
        if (rule.kind == "tally") {
            const std::string name = format_tally_name(source, rule.group_columns);
            if (!std::ranges::contains(pairs, name, &TallyPair::get_column)) {
                pairs.emplace_back(name, zero_totals);
            }
        }
    }
    return pairs;
}

/// Returns nullopt unless both files have their months from the same compared column.
std::optional<TallyPair> pair_months(const Result& source, const Result& imported,
                                     const Totals& zero_totals,
                                     const std::vector<std::string>& ignored_columns) {
    if (!source.months || contains_name(ignored_columns, source.months->column) ||
        (imported.months ? fold_name(imported.months->column) != fold_name(source.months->column)
                         : imported.rows.in_file > 0)) {
        return std::nullopt;
    }
    TallyPair pair(source.months->column, zero_totals);
    pair.add_groups(TallyPair::File::source, source.months->groups);
    pair.add_groups(TallyPair::File::imported, imported.months.value_or(Tally()).groups);
    return pair;
}

} // namespace

void Reconciliation::FileSummary::for_each_skipped_row(const Result::FindingVisitor& visit) const {
    for (const FindingGroup& cause : skipped_row_result.causes) {
        if (cause.code == FindingCode::skipped_row) {
            skipped_row_result.for_each_finding(cause, visit);
        }
    }
}

Reconciliation reconcile(const ReconcileInput& source_file, const ReconcileInput& imported_file,
                         const ReconcileOptions& options, const ExecutionOptions& execution) {
    Schema source_schema = *source_file.schema;
    Schema imported_schema = *imported_file.schema;
    const std::vector<std::string>& ignored = options.ignored_columns;
    const ColumnPairs pairs = pair_columns(source_schema, imported_schema, ignored);
    align_tallies(source_schema, imported_schema, pairs);
    InputTable source(source_file.input, source_schema, pairs.source, ignored, execution);
    InputTable imported(imported_file.input, imported_schema, pairs.imported, ignored, execution);
    const std::vector<std::size_t> key_indexes = find_key_indexes(source, options.key_columns);
    const Totals zero_totals = make_zero_totals(source_schema, pairs.source);
    std::vector<TallyPair> tallies = make_tally_pairs(source_schema, zero_totals);
    {
        Matcher matcher;
        imported.read(matcher, InputTable::MatchStep::add);
        extract_tallies(imported.get_result(), TallyPair::File::imported, tallies);
        source.read(matcher, InputTable::MatchStep::match);
        extract_tallies(source.get_result(), TallyPair::File::source, tallies);
        if (const std::vector<bool> is_unmatched_row = matcher.extract_unmatched();
            !is_unmatched_row.empty()) {
            imported.store_rows(is_unmatched_row);
        }
    }

    // These may throw, and GCC 16 destroys a partly initialised Reconciliation incorrectly.
    ChangedRows changed(source, imported, key_indexes);
    auto uncompared_columns = find_uncompared_columns(source, imported, ignored);
    auto months = pair_months(source.get_result(), imported.get_result(), zero_totals, ignored);
    Reconciliation reconciliation{.source_head_lines = source.get_head_lines(),
                                  .source_file_options = source_schema.file,
                                  .changed = std::move(changed),
                                  .uncompared_columns = std::move(uncompared_columns),
                                  .tallies = std::move(tallies),
                                  .months = std::move(months)};
    const auto is_summed = pairs.source | std::views::transform([&](ColumnIndex column) {
                               return !source_schema.is_balance_column(column);
                           }) |
                           std::ranges::to<std::vector>();
    reconciliation.source = extract_summary(source, is_summed);
    reconciliation.imported = extract_summary(imported, is_summed);
    return reconciliation;
}

} // namespace rowcall
