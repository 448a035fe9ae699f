// The numbers of each group have no gap, in any order. In a text column they follow a fixed prefix.
#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "rules/group_rule.hpp"
#include "rules/number_ranges.hpp"
#include "rules/registry.hpp"
#include "rules/series_context.hpp"
#include "text/text.hpp"
#include "text/unicode.hpp"

namespace rowcall {
namespace {

/// What distinguishes one sequence from the others of its rule.
struct SequenceName {
    std::string group_key;
    std::string prefix;
};

struct SequenceNumberText {
    std::string_view prefix;
    Int128 number = 0;
    std::uint8_t width = 0; ///< 0 if the text does not end in a digit
};

SequenceNumberText split_trailing_digits(std::string_view text) {
    constexpr std::size_t max_width = 36; // further digits belong to the prefix
    const std::size_t digit_count = text.size() - (text.find_last_not_of("0123456789") + 1);
    const std::size_t width = std::min(digit_count, max_width);
    SequenceNumberText parts{text.substr(0, text.size() - width), 0,
                             static_cast<std::uint8_t>(width)};
    for (const char digit : text.substr(parts.prefix.size())) {
        parts.number = parts.number * 10 + (digit - '0');
    }
    return parts;
}

/// The `sequence-gap` between two ranges, at the first row after it. The caller sets its rule.
PendingFinding make_gap_finding(const RuleContext& context, ColumnIndex column, int field,
                                const SequenceName& name, const NumberRange& before,
                                const NumberRange& after) {
    const auto format_number = [&](Int128 number, std::size_t width) {
        return fmt::format("{}{:0>{}}", name.prefix, Decimal{number}.to_string(), width);
    };
    const std::size_t width = std::min(before.high_width, after.low_width);
    const Int128 first = before.high + 1;
    const Int128 last = after.low - 1;
    const std::string missing =
        first == last ? fmt::format("{} is missing.", format_number(first, width))
                      : fmt::format("{} to {} are missing: {} numbers.",
                                    format_number(first, width), format_number(last, width),
                                    Decimal{last - first + 1}.to_grouped_string());
    return {.code = FindingCode::sequence_gap,
            .rejects_row = true,
            .column = static_cast<int>(column),
            .field = field,
            .row = after.row,
            .line = after.line,
            .value = format_number(after.low, after.low_width),
            .detail = describe_group(context, name.group_key) + missing};
}

/// Each file's range of each sequence, from its lowest number to its highest. A gap inside such a
/// range is that file's own finding.
class SequenceSeriesState : public SeriesState {
public:
    SequenceSeriesState(const RuleContext& context, ColumnIndex column)
        : context_(context.series->make_rule_context(context.index)), column_(column) {}

    void add_file(int field, std::uint64_t unreadable_count) {
        fields_[context_.series->get_file_index()] = field;
        unreadable_count_ += unreadable_count;
    }

    void add_range(std::string_view group_key, std::string_view prefix, NumberRange range) {
        key_.clear();
        (key_ += group_key) += prefix;
        const auto [id, is_new] =
            sequence_ids_.insert(hash_key(key_.view()), static_cast<std::uint32_t>(names_.size()));
        if (is_new) {
            names_.push_back({std::string(group_key), std::string(prefix)});
        }
        range.sequence_id = id;
        range.file_index = range.high_file_index =
            static_cast<std::uint32_t>(context_.series->get_file_index());
        ranges_.push_back(range);
    }

    void finish(FindingStore& store, Result& result) override {
        std::ranges::stable_sort(ranges_, {}, &NumberRange::get_sort_key);
        RuleOutcome outcome = make_series_outcome(context_);
        std::map<std::size_t, PendingFindings> findings_by_file;
        NumberRange covered;
        for (const NumberRange& range : ranges_) {
            if (covered.row == 0 || covered.sequence_id != range.sequence_id) {
                covered = range;
                continue;
            }
            const Int128 missing_count = range.low - covered.high - 1;
            ++outcome.rows;
            if (missing_count >=
                0) { // numbers that start again prove nothing about the time between
                context_.series->add_link(context_.index, covered.high_file_index, range.file_index,
                                          missing_count == 0);
            }
            if (missing_count > unreadable_count_) {
                const PendingFinding finding =
                    make_gap_finding(context_, column_, fields_[range.file_index],
                                     names_[range.sequence_id], covered, range);
                findings_by_file[range.file_index].push_back(
                    tag_series_finding(context_, finding, finding.detail));
            } else if (missing_count > 0) {
                outcome.held = false;
            }
            if (!covered.try_merge(range)) {
                covered = range;
            }
        }
        for (auto& [file_index, findings] : findings_by_file) {
            std::ranges::sort(findings, {}, &PendingFinding::row);
            for (const PendingFinding& finding : findings) {
                store.add(finding, file_index);
            }
        }
        result.rules.push_back(std::move(outcome));
    }

private:
    RuleContext context_;
    ColumnIndex column_;
    std::map<std::size_t, int> fields_; ///< the column's position, by file index
    std::uint64_t unreadable_count_ = 0;
    KeyMap<std::uint32_t> sequence_ids_;
    std::vector<SequenceName> names_; ///< by sequence id
    std::vector<NumberRange> ranges_;
    ByteBuffer key_;
};

/// The sequence of one group. Numbers in order only extend `range`, and need no other memory.
struct SequenceGroup {
    NumberRange range;
    std::uint32_t index = 0;
    std::uint32_t prefix_id = 0;
    bool is_first_row_counted = false;
    bool has_stored_ranges = false;
};

class SequenceRule : public GroupRule<SequenceGroup> {
public:
    SequenceRule(const RuleContext& context, ColumnIndex column)
        : GroupRule(context),
          column_(column),
          is_text_(schema().columns[column].type() == Type::text) {}

    void start(const TableReader& table) override {
        field_ = static_cast<int>(table.header.fields[column_].value_or(0));
    }

private:
    void add_unassigned_rows(HashedKey /*written_key*/, std::span<const RowView> rows) override {
        unreadable_count_ += rows.size();
    }

    void add_rows(SequenceGroup& group, HashedKey key, std::span<const RowView> rows,
                  PendingFindings& /*findings*/) override {
        for (const RowView row : rows) {
            if (!row.is_known(column_)) {
                ++unreadable_count_;
                count_unchecked_rows(1);
            } else if (!row.is_blank(column_) && is_text_) {
                add_text(group, key.bytes, row);
            } else if (!row.is_blank(column_)) {
                add_number(group, row, row.number(column_).units, 0);
            }
        }
    }

    void add_text(SequenceGroup& group, std::string_view key, RowView row) {
        const SequenceNumberText parts = split_trailing_digits(row.text(column_));
        if (parts.width > 0 && group.range.row == 0) {
            group.prefix_id = intern_prefix(parts.prefix);
        }
        if (parts.width > 0 && parts.prefix == prefixes_[group.prefix_id]) {
            add_number(group, row, parts.number, parts.width);
            return;
        }
        // One finding for each other prefix of a group, since a second series has many rows.
        const std::string other_key = std::string(key).append(parts.prefix);
        if (parts.width > 0 && !other_prefixes_.insert(hash_key(other_key), true).second) {
            return;
        }
        findings_.push_back(tag_finding(
            row.make_finding(FindingCode::sequence_gap, column_),
            parts.width == 0
                ? "The value does not end in digits, so it is not part of the sequence."
                : fmt::format("{}The prefix is {}, but {} in row {}. For several sequences, give "
                              "the rule a per or a when.",
                              describe_group(key), quote_text(parts.prefix),
                              quote_text(prefixes_[group.prefix_id]), group.range.row)));
    }

    std::uint32_t intern_prefix(std::string_view prefix) {
        const auto [id, is_new] =
            prefix_ids_.insert(hash_key(prefix), static_cast<std::uint32_t>(prefixes_.size()));
        if (is_new) {
            prefixes_.emplace_back(prefix);
        }
        return id;
    }

    void add_number(SequenceGroup& group, RowView row, Int128 number, std::uint8_t width) {
        if (group.range.row != 0) {
            count_checked_rows(std::exchange(group.is_first_row_counted, true) ? 1 : 2);
            if (number == group.range.high + 1) [[likely]] {
                group.range.high = number;
                group.range.high_width = width;
                return;
            }
        }
        const NumberRange range{.low = number,
                                .high = number,
                                .row = row.source().number,
                                .line = row.source().line,
                                .sequence_id = group.index,
                                .low_width = width,
                                .high_width = width};
        if (group.range.row == 0) {
            group.range = range;
        } else if (!group.range.try_merge(range)) {
            stored_ranges_.add(std::exchange(group.range, range));
            group.has_stored_ranges = true;
        }
    }

    void report_final_findings(FindingStore& store) override {
        groups().for_each([&](std::string_view /*key*/, const SequenceGroup& group) {
            if (group.has_stored_ranges) {
                stored_ranges_.add(group.range);
            }
        });
        SequenceSeriesState* state = nullptr;
        if (series() != nullptr) {
            state = &series()->get_state<SequenceSeriesState>(get_context().index, get_context(),
                                                              column_);
            state->add_file(field_, unreadable_count_);
        }
        const std::vector<NumberRange>& ranges = stored_ranges_.merge();
        auto next = ranges.begin(); // both the groups and the ranges are in the order of `index`
        groups().for_each([&](std::string_view key, const SequenceGroup& group) {
            if (group.range.row == 0) {
                return;
            }
            const std::string_view prefix =
                is_text_ ? std::string_view(prefixes_[group.prefix_id]) : std::string_view();
            NumberRange whole = group.has_stored_ranges ? *next : group.range;
            const NumberRange* previous = nullptr;
            for (; next != ranges.end() && next->sequence_id == group.index; previous = &*next++) {
                // A smaller gap may consist of the unreadable cells.
                if (previous != nullptr && next->low - previous->high - 1 > unreadable_count_) {
                    const PendingFinding finding =
                        make_gap_finding(get_context(), column_, field_,
                                         {std::string(key), std::string(prefix)}, *previous, *next);
                    findings_.push_back(tag_finding(finding, finding.detail));
                }
                whole.high = next->high;
                whole.high_width = next->high_width;
            }
            if (state != nullptr) {
                state->add_range(key, prefix, whole);
            }
        });
        add_in_file_order(std::move(findings_), store);
    }

    ColumnIndex column_;
    bool is_text_;
    int field_ = 0;
    NumberRangeSet stored_ranges_;
    std::uint64_t unreadable_count_ = 0;
    KeyMap<std::uint32_t> prefix_ids_;
    std::vector<std::string> prefixes_;
    KeyMap<bool> other_prefixes_; ///< those reported, each after its group's key
    PendingFindings findings_;
};

} // namespace

RuleSpec parse_sequence_rule(const RuleParser& parser) {
    RuleSpec spec = parser.parse_common_keys({"column", "per"});
    const ColumnIndex column = parser.get_column("column", ColumnKind::integer_or_text);
    parser.reject_grouping_by({&column, 1});
    spec.label = "unbroken sequence of " + parser.schema.columns[column].name;
    spec.make_rule = make_rule_factory<SequenceRule>(column);
    return spec;
}

} // namespace rowcall
