// Each of these columns has one value in each group. A blank cell is not a value.
#include <algorithm>
#include <deque>

#include <fmt/format.h>

#include "rules/group_rule.hpp"
#include "rules/registry.hpp"
#include "text/unicode.hpp"

namespace rowcall {
namespace {

struct ConstantGroup {
    std::uint32_t index = 0;
    bool is_first_row_counted = false;
};

class ConstantRule : public GroupRule<ConstantGroup> {
public:
    ConstantRule(const RuleContext& context, std::vector<ColumnIndex> columns)
        : GroupRule(context), columns_(std::move(columns)) {}

    void start(const TableReader& table) override { // findings must be in file order
        std::ranges::sort(columns_, {},
                          [&](ColumnIndex column) { return table.header.fields[column]; });
    }

private:
    /// The first value of one column in one group.
    struct FirstValue {
        std::uint64_t row = 0;      ///< 0 until there is one
        std::size_t key_offset = 0; ///< in `value_keys_`
    };

    void add_group(ConstantGroup& /*group*/, RowView /*first_row*/) override {
        first_values_.resize(first_values_.size() + columns_.size());
    }

    void add_rows(ConstantGroup& group, HashedKey key, std::span<const RowView> rows,
                  PendingFindings& findings) override {
        for (const RowView row : rows) {
            bool is_compared = false;
            for (std::size_t index = 0; index < columns_.size(); ++index) {
                const ColumnIndex column = columns_[index];
                if (!row.is_known(column) || row.is_blank(column)) {
                    continue;
                }
                FirstValue& first = first_values_[group.index * columns_.size() + index];
                if (first.row == 0) {
                    first = {row.source().number, value_keys_.size()};
                    row.append_key(value_keys_, column);
                } else {
                    is_compared = true;
                    compare_value(row, column, first, key.bytes, findings);
                }
            }
            if (!row.are_known(columns_)) {
                count_unchecked_rows(1);
            } else if (is_compared) {
                count_checked_rows(std::exchange(group.is_first_row_counted, true) ? 1 : 2);
            }
        }
    }

    void compare_value(RowView row, ColumnIndex column, const FirstValue& first,
                       std::string_view group_key, PendingFindings& findings) {
        scratch_.clear();
        row.append_key(scratch_, column);
        std::string_view stored = value_keys_.view().substr(first.key_offset);
        if (!stored.starts_with(scratch_.view())) { // no key is a prefix of another
            const std::string expected =
                format_canonical(consume_key_part(stored), schema().columns[column].format);
            findings.push_back(
                tag_finding(row.make_finding(FindingCode::not_constant, column),
                            fmt::format("{}{} is {} in row {}.", describe_group(group_key),
                                        get_column_name(column), quote_text(expected), first.row)));
        }
    }

    std::vector<ColumnIndex> columns_;
    std::deque<FirstValue> first_values_; ///< by group, then by column
    ByteBuffer value_keys_;
    ByteBuffer scratch_;
};

} // namespace

RuleSpec parse_constant_rule(const RuleParser& parser) {
    RuleSpec spec = parser.parse_common_keys({"columns", "per"});
    const std::vector<ColumnIndex> columns = parser.get_columns("columns");
    parser.reject_grouping_by(columns);
    spec.label = "constant " + parser.schema.join_names(columns);
    spec.make_rule = make_rule_factory<ConstantRule>(columns);
    return spec;
}

} // namespace rowcall
