// No row is out of order against the previous row of its group.
#include <algorithm>
#include <deque>

#include <fmt/format.h>

#include "rules/cell_location.hpp"
#include "rules/group_rule.hpp"
#include "rules/packed_decimal.hpp"
#include "rules/registry.hpp"
#include "rules/series_context.hpp"
#include "text/text.hpp"
#include "text/unicode.hpp"

namespace rowcall {
namespace {

struct SortedOptions {
    ColumnIndex column;
    bool descending = false;
};

struct SortedGroup {
    std::uint64_t last_row = 0; ///< 0 until the group has a value
    std::uint32_t index = 0;
    PackedDecimal last_number;
    bool is_first_row_counted = false;
};

/// A cell's value, in the member that suits its column. The other member stays empty.
struct SortValue {
    Decimal number;
    std::string text;

    auto operator<=>(const SortValue&) const = default;
};

/// The value in each group's newest row so far.
struct SortedSeriesState : SeriesState {
    struct Entry {
        SortValue value;
        std::uint64_t row = 0;
        std::size_t file_index = 0;
    };

    KeyMap<std::uint32_t> entry_indexes;
    std::deque<Entry> entries;
};

class SortedRule : public GroupRule<SortedGroup> {
public:
    SortedRule(const RuleContext& context, const SortedOptions& options)
        : GroupRule(context),
          column_(options.column),
          format_(schema().columns[column_].format),
          is_text_(format_.type == Type::text),
          descending_(options.descending) {}

    void start(const TableReader& table) override { header_ = &table.header; }

private:
    struct SortedCell {
        SortValue value;
        CellLocation location;
    };
    /// The first and the last cell of a group that have a value.
    struct GroupEnds {
        SortedCell first;
        SortedCell last;
    };

    void add_group(SortedGroup& /*group*/, RowView /*first_row*/) override {
        if (is_text_) {
            last_texts_.emplace_back();
        }
        if (series() != nullptr) {
            group_ends_.emplace_back();
        }
    }

    void add_rows(SortedGroup& group, HashedKey key, std::span<const RowView> rows,
                  PendingFindings& findings) override {
        const RowView* last_row = nullptr;
        for (const RowView& row : rows) {
            if (!row.is_known(column_) || row.is_blank(column_)) {
                count_unchecked_rows(row.is_known(column_) ? 0 : 1);
                continue;
            }
            const std::string_view text =
                is_text_ ? normalize_nfc(row.text(column_), scratch_) : std::string_view();
            if (group.last_row != 0) {
                count_checked_rows(std::exchange(group.is_first_row_counted, true) ? 1 : 2);
                if (is_text_ ? is_out_of_order(last_texts_[group.index], text)
                             : is_out_of_order(group.last_number.unpack(), row.number(column_))) {
                    findings.push_back(tag_finding(
                        row.make_finding(FindingCode::out_of_order, column_),
                        fmt::format("{}It follows {} in row {}.", describe_group(key.bytes),
                                    format_value(get_last_value(group)), group.last_row)));
                }
            }
            if (is_text_) {
                last_texts_[group.index] = text;
            } else {
                group.last_number = row.number(column_);
            }
            if (std::exchange(group.last_row, row.source().number) == 0 && series() != nullptr) {
                group_ends_[group.index].first = {get_last_value(group), locate_cell(row, column_)};
            }
            last_row = &row;
        }
        if (last_row != nullptr && series() != nullptr) {
            group_ends_[group.index].last = {get_last_value(group),
                                             locate_cell(*last_row, column_)};
        }
    }

    template <class Previous, class Next>
    bool is_out_of_order(const Previous& previous, const Next& next) const {
        return descending_ ? next > previous : next < previous;
    }

    SortValue get_last_value(const SortedGroup& group) const {
        return {group.last_number.unpack(), is_text_ ? last_texts_[group.index] : std::string()};
    }

    std::string format_value(const SortValue& value) const {
        return is_text_ ? quote_text(value.text) : format_canonical(value.number, format_);
    }

    /// Compares the oldest row of each group with its newest row in the earlier files.
    void complete_result(FindingStore& store, Result& result) override {
        if (series() == nullptr) {
            return;
        }
        auto& state = series()->get_state<SortedSeriesState>(get_context().index);
        const bool is_newest_first = series()->is_newest_first();
        RuleOutcome outcome = make_series_outcome(get_context());
        PendingFindings findings;
        groups().for_each([&](std::string_view key, const SortedGroup& group) {
            if (group.last_row == 0) {
                return;
            }
            const auto& [first, last] = group_ends_[group.index];
            const SortedCell& oldest = is_newest_first ? last : first;
            const SortedCell& newest = is_newest_first ? first : last;
            const auto [entry_index, is_new] = state.entry_indexes.insert(
                hash_key(key), static_cast<std::uint32_t>(state.entries.size()));
            auto& entry = is_new ? state.entries.emplace_back() : state.entries[entry_index];
            if (!is_new && !series()->should_continue(entry.file_index)) {
                outcome.held = false;
            } else if (!is_new) {
                ++outcome.rows;
                if (is_newest_first ? is_out_of_order(oldest.value, entry.value)
                                    : is_out_of_order(entry.value, oldest.value)) {
                    findings.push_back(tag_series_finding(
                        get_context(),
                        oldest.location.make_finding(FindingCode::out_of_order, column_, *header_),
                        fmt::format("{}It {} {} in row {} of {}.", describe_group(key),
                                    is_newest_first ? "precedes" : "follows",
                                    format_value(entry.value), entry.row,
                                    series()->get_file_name(entry.file_index))));
                }
            }
            entry = {newest.value, newest.location.row, series()->get_file_index()};
        });
        add_in_file_order(std::move(findings), store);
        result.rules.push_back(std::move(outcome));
    }

    ColumnIndex column_;
    const ValueFormat& format_;
    bool is_text_;
    bool descending_;
    const Header* header_ = nullptr;

    std::deque<std::string> last_texts_; ///< by group, for a text column
    std::deque<GroupEnds> group_ends_;   ///< by group, in a series
    std::string scratch_;
};

RowOrder infer_row_order(Type type, bool descending) {
    if (is_date(type)) {
        return descending ? RowOrder::newest_first : RowOrder::oldest_first;
    }
    return descending && !is_amount(type) ? RowOrder::likely_newest_first : RowOrder::unknown;
}

} // namespace

RuleSpec parse_sorted_rule(const RuleParser& parser) {
    RuleSpec spec = parser.parse_common_keys({"column", "descending", "per"});
    const SortedOptions options{parser.get_column("column"),
                                parser.node.get_bool_or("descending", false)};
    parser.reject_grouping_by({&options.column, 1});
    const Column& column = parser.schema.columns[options.column];
    spec.label =
        column.name + (options.descending ? " in descending order" : " in ascending order");
    spec.row_order = infer_row_order(column.type(), options.descending);
    spec.make_rule = make_rule_factory<SortedRule>(options);
    return spec;
}

} // namespace rowcall
