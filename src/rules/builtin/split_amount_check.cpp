// An unquoted 1,250.00 in a row that leaves out its last field has the header's width, and would be
// imported as 1.
#include <algorithm>

#include <fmt/format.h>

#include "rules/builtin/builtin_checks.hpp"
#include "text/text.hpp"
#include "value/digits.hpp"
#include "value/spreadsheet.hpp"

namespace rowcall {
namespace {

/// An amount column whose right neighbour is undeclared or free text.
struct AmountField {
    ColumnIndex column;
    std::size_t field;
    NumberFormat joined_format; ///< reads the two cells joined by their comma
};

/// What one such neighbour holds.
struct NeighbourEvidence {
    bool has_own_number = false;
    std::uint64_t whole_count = 0; ///< of the candidates that have no decimals when joined
    struct Candidate {
        PendingFinding finding;
        bool has_decimals;
    };
    std::vector<Candidate> candidates;
};

bool is_number_text(std::string_view text) {
    consume_prefix(text, "-");
    return !text.empty() && is_digit(text.front()) && std::ranges::all_of(text, [](char byte) {
        return is_digit(byte) || byte == '.' || byte == ',';
    });
}

class SplitAmountCheck : public BatchConsumer {
public:
    explicit SplitAmountCheck(const Schema& schema) : schema_(schema) {}

    void start(const TableReader& table) override {
        const auto columns = table.header.map_fields_to_columns();
        for (std::size_t field = 0; table.layout.delimiter == ',' && field < columns.size();
             ++field) {
            const auto index = columns[field];
            const auto next = field + 1 < columns.size() ? columns[field + 1] : std::nullopt;
            if (!index || !is_amount(schema_.columns[*index].type()) ||
                (next ? !is_free_text(schema_.columns[*next])
                      : field + 1 >= table.shape.get_max_fields())) {
                continue;
            }
            NumberFormat format = schema_.columns[*index].format.number;
            format.grouping = format.decimal == "," ? format.grouping : ",";
            amounts_.push_back({*index, field, std::move(format)});
        }
        evidence_.resize(amounts_.size());
    }

    void process_batch(BatchContext& context) const override {
        auto& evidence = context.state.emplace<std::vector<NeighbourEvidence>>(amounts_.size());
        for (std::size_t position = 0; position < amounts_.size(); ++position) {
            const std::size_t next = amounts_[position].field + 1;
            const std::span<const Row> rows = context.rows.batch->rows;
            for (std::size_t index = 0; index < rows.size(); ++index) {
                const std::string_view text =
                    next < rows[index].stored ? rows[index].cell(next).text : "";
                if (!text.empty() && text.front() <= '9' && text.front() >= '-') [[unlikely]] {
                    inspect_row(RowView(context.rows, index), amounts_[position],
                                evidence[position]);
                    if (evidence[position].has_own_number) {
                        break;
                    }
                }
            }
        }
    }

    void merge_batch(BatchContext& context) override {
        constexpr std::size_t max_candidate_count = 100'000;
        auto& later = context.get_state<std::vector<NeighbourEvidence>>();
        for (std::size_t position = 0; position < evidence_.size(); ++position) {
            NeighbourEvidence& evidence = evidence_[position];
            evidence.has_own_number = evidence.has_own_number || later[position].has_own_number;
            evidence.whole_count += later[position].whole_count;
            for (NeighbourEvidence::Candidate& candidate : later[position].candidates) {
                if (!evidence.has_own_number && evidence.candidates.size() < max_candidate_count) {
                    evidence.candidates.push_back(std::move(candidate));
                }
            }
        }
    }

    // Where most rows have three digits and no decimals there, they are the column's own codes.
    void finish(FindingStore& store, Result& result) override {
        for (const NeighbourEvidence& evidence : evidence_) {
            for (const auto& [finding, has_decimals] : evidence.candidates) {
                if (!evidence.has_own_number &&
                    (has_decimals || 2 * evidence.whole_count <= result.rows.in_file)) {
                    store.add(finding);
                }
            }
        }
    }

private:
    static bool is_free_text(const Column& column) {
        return column.type() == Type::text && !column.is_closed() && !column.pattern;
    }

    static void inspect_row(RowView row, const AmountField& amount, NeighbourEvidence& evidence) {
        const Row& source = row.source();
        const std::string_view rest = source.cell(amount.field + 1).text;
        const std::string_view start = source.cell(amount.field).text;
        if (source.parse_error != ParseError::none) {
            return;
        }
        if (!start.empty() && is_digit(start.back()) && !start.contains('.') &&
            is_digit(rest.front())) {
            const std::string joined = fmt::format("{},{}", start, rest);
            const auto number = parse_number(trim(joined), amount.joined_format);
            if (number && source.get_raw_text().contains(joined)) { // so neither cell is quoted
                PendingFinding finding = row.make_finding(FindingCode::field_count, amount.column);
                finding.value = std::string(trim(joined));
                finding.amount = number->abs();
                finding.detail = fmt::format(
                    "The amount is split at its comma: {} is in column {}, which holds no other "
                    "numbers.",
                    rest, format_column_letters(amount.field + 1));
                evidence.candidates.push_back({std::move(finding), number->scale > 0});
                evidence.whole_count += number->scale > 0 ? 0 : 1;
                return;
            }
        }
        evidence.has_own_number = is_number_text(trim(rest));
    }

    const Schema& schema_;
    std::vector<AmountField> amounts_;
    std::vector<NeighbourEvidence> evidence_; ///< for each of `amounts_`
};

} // namespace

std::unique_ptr<BatchConsumer> make_split_amount_check(const Schema& schema) {
    return std::make_unique<SplitAmountCheck>(schema);
}

} // namespace rowcall
