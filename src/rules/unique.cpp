// No two rows of a group share the values of these columns.
#include <algorithm>

#include <fmt/format.h>

#include "rules/keyed_rows.hpp"
#include "rules/registry.hpp"
#include "rules/series_context.hpp"

namespace rowcall {
namespace {

/// A row's number in six bytes. With millions of keys, memory traffic dominates the run time.
class PackedRow {
public:
    explicit PackedRow(std::uint64_t number) { std::memcpy(bytes_.data(), &number, bytes_.size()); }

    std::uint64_t number() const {
        std::uint64_t number = 0;
        std::memcpy(&number, bytes_.data(), bytes_.size());
        return number;
    }

private:
    std::array<char, 6> bytes_{};
};

struct UniqueOptions {
    std::vector<ColumnIndex> columns;
    bool skips_blanks = false;
};

/// The keys of one file, or of all files of a series, whose rows are numbered consecutively.
struct UniqueKeys : SeriesState {
    struct File {
        std::uint64_t row_offset;
        std::size_t index;
    };

    KeyMap<PackedRow> first_rows{LikelyAscending()};
    std::vector<File> files;
    std::uint64_t last_row = 0;
};

class UniqueRule : public Rule {
public:
    UniqueRule(const RuleContext& context, const UniqueOptions& options)
        : Rule(context),
          columns_(options.columns),
          key_columns_(spec().group_columns),
          skips_blanks_(options.skips_blanks),
          keys_(series() != nullptr ? series()->get_state<UniqueKeys>(context.index) : own_keys_),
          row_offset_(keys_.last_row) {
        key_columns_.append_range(columns_);
        keys_.files.push_back({row_offset_, series() != nullptr ? series()->get_file_index() : 0});
    }

private:
    void check_rows(RuleBatch& batch) const override {
        KeyedRows& keyed =
            batch.state.emplace<KeyedRows>(batch.rows, keys_.first_rows.needs_hashes());
        for_each_row(batch, [&](RowView row) {
            if (!row.are_known(key_columns_)) {
                return RowOutcome::unchecked;
            }
            const auto is_blank = [&](ColumnIndex column) { return row.is_blank(column); };
            if (skips_blanks_ ? std::ranges::any_of(columns_, is_blank)
                              : std::ranges::all_of(columns_, is_blank)) {
                return RowOutcome::skipped;
            }
            keyed.add(row, key_columns_);
            return RowOutcome::checked;
        });
    }

    void merge_rows(RuleBatch& batch) override {
        KeyMap<PackedRow>& first_rows = keys_.first_rows;
        batch.get_state<KeyedRows>().for_each(first_rows, [&](RowView row, HashedKey key) {
            const auto [first, is_new] =
                first_rows.insert(key, PackedRow(row_offset_ + row.source().number));
            if (!is_new) [[unlikely]] {
                report_duplicate(row, key.bytes, first, batch.findings);
            }
        });
        if (batch.rows.size() > 0) {
            keys_.last_row = row_offset_ + batch.rows.batch->rows.back().number;
        }
    }

    void report_duplicate(RowView row, std::string_view key, PackedRow& first,
                          PendingFindings& findings) {
        const std::uint64_t first_row = first.number();
        const std::string values = describe_key(schema(), key_columns_, key);
        PendingFinding finding = columns_.size() == 1
                                     ? row.make_finding(FindingCode::duplicate_key, columns_[0])
                                     : row.make_finding(FindingCode::duplicate_key);
        if (first_row > row_offset_) {
            findings.push_back(
                tag_finding(std::move(finding),
                            fmt::format("Row {} has {} too.", first_row - row_offset_, values)));
            return;
        }
        first = PackedRow(row_offset_ + row.source().number); // for a repeat within this file
        const UniqueKeys::File& file =
            *(std::ranges::lower_bound(keys_.files, first_row, {}, &UniqueKeys::File::row_offset) -
              1);
        if (series()->overlaps(file.index)) { // `period-overlap` covers all such rows
            has_overlapping_key_ = true;
            return;
        }
        findings.push_back(
            tag_series_finding(get_context(), std::move(finding),
                               fmt::format("Row {} of {} has {} too.", first_row - file.row_offset,
                                           series()->get_file_name(file.index), values)));
    }

    void complete_result(FindingStore& /*store*/, Result& result) override {
        if (series() != nullptr) {
            RuleOutcome& outcome = result.rules.emplace_back(make_series_outcome(get_context()));
            outcome.rows = get_checked_row_count();
            outcome.held = !has_overlapping_key_ && get_unchecked_row_count() == 0;
        }
    }

    const std::vector<ColumnIndex>& columns_;
    std::vector<ColumnIndex> key_columns_; ///< `per`, then `columns_`
    bool skips_blanks_;
    UniqueKeys own_keys_;
    UniqueKeys& keys_;
    std::uint64_t row_offset_;
    bool has_overlapping_key_ = false;
};

} // namespace

RuleSpec parse_unique_rule(const RuleParser& parser) {
    RuleSpec spec = parser.parse_common_keys({"columns", "skip_blanks", "per"});
    const UniqueOptions options{parser.get_columns("columns"),
                                parser.node.get_bool_or("skip_blanks", false)};
    parser.reject_grouping_by(options.columns);
    spec.label = "unique " + parser.schema.join_names(options.columns);
    spec.make_rule = make_rule_factory<UniqueRule>(options);
    return spec;
}

} // namespace rowcall
