// Debits equal credits, in the whole file or in each group.
#include "rules/balance.hpp"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "rules/keyed_rows.hpp"
#include "rules/registry.hpp"
#include "text/text.hpp"
#include "value/digits.hpp"

namespace rowcall {
namespace {

class BalanceRule : public Rule {
public:
    BalanceRule(const RuleContext& context, const BalanceOptions& options)
        : Rule(context), per_(spec().group_columns), amounts_(options.amounts) {}

    void start(const TableReader& table) override { header_ = &table.header; }

private:
    struct BatchKeys {
        KeyedRows keyed;
        std::vector<RowView> unassigned_rows;
    };

    void check_rows(RuleBatch& batch) const override {
        auto& [keyed, unassigned_rows] =
            batch.state.emplace<BatchKeys>(KeyedRows(batch.rows, entries_.needs_hashes()));
        for_each_row(batch, [&](RowView row) {
            if (has_valid_group(row)) {
                keyed.add(row, per_);
                return row.are_known(amounts_) ? RowOutcome::checked : RowOutcome::unchecked;
            }
            unassigned_rows.push_back(row);
            return RowOutcome::unchecked;
        });
    }

    void merge_rows(RuleBatch& batch) override {
        auto& [keyed, unassigned_rows] = batch.get_state<BatchKeys>();
        keyed.for_each(entries_, [&](RowView row, HashedKey key) {
            entries_.add(key, row.source(), get_sides(row, amounts_));
        });
        std::ranges::for_each(unassigned_rows, [&](RowView row) { add_unassigned_row(row); });
    }

    /// A row whose group is unknown: its key is bad, or its cells may have shifted.
    struct UnassignedRow {
        std::vector<std::string> likely_keys;
        Sides sides;
    };
    static constexpr std::size_t max_unassigned_rows = 10'000;

    void add_unassigned_row(RowView row) {
        if (unassigned_rows_.size() > max_unassigned_rows) {
            return;
        }
        UnassignedRow& unassigned =
            unassigned_rows_.emplace_back(UnassignedRow{.sides = get_sides(row, amounts_)});
        ByteBuffer key;
        row.append_key(key, per_);
        unassigned.likely_keys.emplace_back(key.view());

        const Row& source = row.source(); // if a cell was split or lost, count from the right too
        std::string from_right;
        for (const ColumnIndex column : per_) {
            const std::size_t field =
                header_->fields[column].value_or(0) + source.fields - header_->width();
            const std::string_view text =
                field < source.fields ? trim(source.cell(field).text) : "";
            from_right += make_declared_key(text, schema().columns[column].format).value_or("");
        }
        unassigned.likely_keys.push_back(from_right);
    }

    /// Marks the groups that unassigned rows belong to, by key or else by the amount that they
    /// lack. Returns whether every such row has a group.
    bool assign_rows_to_groups() {
        std::map<Decimal, bool> missing_amounts;
        bool are_all_assigned = unassigned_rows_.size() <= max_unassigned_rows;
        for (const UnassignedRow& unassigned : unassigned_rows_) {
            bool is_assigned = false;
            for (const std::string& key : unassigned.likely_keys) {
                is_assigned = entries_.make_unknown(hash_key(key)) || is_assigned;
            }
            if (!is_assigned && !unassigned.sides.is_known) {
                are_all_assigned = false;
            } else if (!is_assigned) {
                missing_amounts.emplace(-unassigned.sides.get_excess(),
                                        unassigned.sides.get_excess().is_zero());
            }
        }
        if (!missing_amounts.empty()) {
            entries_.for_each_unbalanced([&](std::string_view key, const Entry& entry) {
                if (const auto found = missing_amounts.find(entry.sides.get_excess());
                    found != missing_amounts.end()) {
                    found->second = entries_.make_unknown(hash_key(key));
                }
            });
        }
        return are_all_assigned &&
               std::ranges::all_of(missing_amounts, [](const auto& entry) { return entry.second; });
    }

    void report_final_findings(FindingStore& store) override {
        if (!assign_rows_to_groups()) {
            return; // any difference might be that row's
        }
        entries_.for_each_unbalanced([&](std::string_view key, const Entry& entry) {
            const PendingFinding finding = make_unbalanced_finding(
                spec(), key, entry, per_.empty() ? "The file" : describe_key(schema(), per_, key));
            store.add(tag_finding(finding, finding.detail));
        });
    }

    std::vector<ColumnIndex> per_;
    std::vector<ColumnIndex> amounts_; ///< debit and credit, or the signed one
    const Header* header_ = nullptr;
    Entries entries_;
    std::vector<UnassignedRow> unassigned_rows_;
};

} // namespace

PendingFinding make_unbalanced_finding(const RuleSpec& spec, std::string_view key,
                                       const Entry& entry, std::string_view subject) {
    const Decimal difference = entry.sides.get_excess().abs();
    return {.code = FindingCode::unbalanced,
            .rejects_row = true,
            .row = entry.row,
            .line = entry.line,
            .amount = difference,
            .currency = find_currency(spec, spec.group_columns, key),
            .detail = fmt::format("{} has debits of {} and credits of {}: a difference of {}.",
                                  subject, entry.sides.debit.to_grouped_string(),
                                  entry.sides.credit.to_grouped_string(),
                                  difference.to_grouped_string())};
}

RuleSpec parse_balance_rule(const RuleParser& parser) {
    RuleSpec spec = parser.parse_common_keys({"debit", "credit", "amount", "per", "adjacent"});
    const ConfigNode& node = parser.node;
    const bool is_signed = node.find("amount") != nullptr;
    if (is_signed == (node.find("debit") != nullptr || node.find("credit") != nullptr)) {
        node.fail("a balance rule needs either debit and credit, or one signed amount");
    }
    const auto get_amount = [&](std::string_view key) {
        return parser.get_column(key, ColumnKind::number);
    };
    const BalanceOptions options{is_signed ? std::vector{get_amount("amount")}
                                           : std::vector{get_amount("debit"), get_amount("credit")},
                                 spec.group_columns};
    if (!is_signed && options.amounts[0] == options.amounts[1]) {
        node.fail("debit and credit must be two different columns");
    }
    parser.group_by_currency(options.amounts, spec);
    const bool is_adjacent = node.get_bool_or("adjacent", false);
    spec.has_adjacent_groups = is_adjacent;
    spec.label = fmt::format("balance of {}{}", parser.schema.join_names(options.amounts),
                             is_adjacent ? " in adjacent rows" : "");
    spec.make_rule = is_adjacent ? make_adjacent_balance_factory(options)
                                 : make_rule_factory<BalanceRule>(options);
    return spec;
}

} // namespace rowcall
