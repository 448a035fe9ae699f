#include "finding/finding_store.hpp"

#include <algorithm>

#include "finding/catalogue.hpp"
#include "util/merging_reader.hpp"

namespace rowcall {
namespace {

std::uint64_t stored(int index) {
    return static_cast<std::uint64_t>(index - PendingFinding::none);
}

/// Copies one finding, as `FindingStore::add_record` wrote it, with another `file_number`.
void copy_record(RecordLog::Reader& reader, RecordLog& log, std::size_t file_number) {
    constexpr int location_field_count = 4;
    for (int field = 0; field < location_field_count; ++field) {
        log.put(reader.number());
    }
    const std::uint64_t has_value = reader.number();
    log.put(has_value);
    if (has_value != 0) {
        log.put(reader.text());
    }
    log.put(reader.text());
    reader.number();
    log.put(file_number);
    log.end_record();
}

} // namespace

/// Reads one cause's findings in order.
class FindingStore::Cursor {
public:
    Cursor(const FindingStore& store, const FindingGroup& cause,
           std::optional<std::size_t> page = {})
        : store_(&store),
          reader_(store.causes_[cause.id].findings, page),
          finding_{.cause = &cause} {}

    bool advance() {
        if (!reader_.next_record()) {
            return false;
        }
        finding_.row = reader_.number();
        finding_.line = finding_.row + reader_.number();
        const std::uint64_t field = reader_.number();
        const std::uint64_t column = reader_.number();
        finding_.field = field == 0 ? std::nullopt : std::optional(field - 1);
        finding_.column = column == 0
                              ? std::nullopt
                              : std::optional<std::string_view>(store_->column_names_[column - 1]);
        finding_.value = reader_.number() == 0 ? std::nullopt : std::optional(reader_.text());
        finding_.detail = reader_.text();
        const auto file = static_cast<std::size_t>(reader_.number());
        finding_.file_index = file == 0 ? std::nullopt : std::optional(file - 1);
        finding_.file = file == 0 ? std::nullopt
                                  : std::optional<std::string_view>(store_->files_[file - 1].name);
        return true;
    }

    const Finding& finding() const { return finding_; }
    auto get_sort_key() const {
        return std::tuple(finding_.file_index, finding_.line, finding_.field, finding_.cause);
    }

private:
    const FindingStore* store_;
    RecordLog::Reader reader_;
    Finding finding_;
};

FindingStore::FindingStore(std::vector<std::string> column_names, bool strict)
    : column_names_(std::move(column_names)), strict_(strict) {}

std::size_t FindingStore::find_or_add_group(const PendingFinding& finding) {
    const Key key{finding.code, finding.severity, finding.rule,
                  finding.rule == PendingFinding::none ? finding.column : PendingFinding::none};
    if (causes_.empty() || causes_[last_id_].key != key) {
        const auto [found, is_new] = ids_.try_emplace(key, causes_.size());
        last_id_ = found->second;
        if (is_new) {
            const Severity severity = strict_ ? Severity::error : finding.severity;
            causes_.push_back({key,
                               {finding.code, severity, finding.column, finding.rule, 0, Decimal{},
                                finding.severity == Severity::warning},
                               RecordLog(spill_)});
        }
    }
    return last_id_;
}

void FindingStore::mark_bad(std::uint64_t row) {
    if (row >= is_bad_.size()) {
        is_bad_.resize(std::max<std::size_t>(row + 1, 2 * is_bad_.size()));
    }
    bad_rows_ += is_bad_[row] ? 0 : 1;
    is_bad_[row] = true;
}

std::size_t FindingStore::add(const PendingFinding& finding) {
    return add_record(finding, 0);
}

std::size_t FindingStore::add(const PendingFinding& finding, std::size_t file_index) {
    return add_record(finding, file_index + 1);
}

std::size_t FindingStore::add_record(const PendingFinding& finding, std::size_t file_number) {
    const std::size_t id = find_or_add_group(finding);
    Entry& entry = causes_[id];
    Summary& summary = entry.summary;
    ++summary.count;
    if (summary.column != finding.column) {
        summary.column = PendingFinding::none;
    }
    if (!finding.amount) {
        summary.impact.reset();
    } else if (summary.impact && (finding.row != entry.last_row ||
                                  get_entry(finding.code).properties.has_own_amount)) {
        (finding.currency.empty() ? *summary.impact
                                  : summary.impact_by_currency[finding.currency]) +=
            *finding.amount;
    }
    entry.last_row = finding.row;
    if (finding.rejects_row && summary.severity == Severity::error) {
        mark_bad(finding.row + (file_number == 0 ? 0 : files_[file_number - 1].row_offset));
    }

    RecordLog& log = entry.findings;
    log.put(finding.row);
    log.put(finding.line - finding.row);
    log.put(stored(finding.field));
    log.put(stored(finding.column));
    log.put(finding.value ? 1 : 0);
    if (finding.value) {
        log.put(finding.value->text());
    }
    log.put(finding.detail);
    log.put(file_number);
    log.end_record();
    return id;
}

std::vector<std::size_t> FindingStore::append_file(std::string name, const FindingStore& other,
                                                   std::uint64_t row_count) {
    files_.push_back({std::move(name), file_row_count_});
    for (std::size_t row = 0; row < other.is_bad_.size(); ++row) {
        if (other.is_bad_[row]) {
            mark_bad(file_row_count_ + row);
        }
    }
    file_row_count_ += row_count;
    other.read_skipped(std::bind_front(&FindingStore::add_skipped, this));

    std::vector<std::size_t> ids;
    for (const Entry& source : other.causes_) {
        const Summary& added = source.summary;
        ids.push_back(find_or_add_group({.code = added.code,
                                         .severity = std::get<Severity>(source.key),
                                         .column = added.column,
                                         .rule = added.rule}));
        Entry& entry = causes_[ids.back()];
        entry.summary.add(added);
        for (RecordLog::Reader reader(source.findings); reader.next_record();) {
            copy_record(reader, entry.findings, files_.size());
        }
    }
    return ids;
}

void FindingStore::Summary::add(const Summary& other) {
    count += other.count;
    column = column == other.column ? column : PendingFinding::none;
    impact = impact && other.impact ? std::optional(*impact + *other.impact) : std::nullopt;
    for (const auto& [currency, amount] : other.impact_by_currency) {
        impact_by_currency[currency] += amount;
    }
}

void FindingStore::add_skipped(std::uint64_t line, std::string_view text) {
    skipped_.put(line);
    skipped_.put(text);
    skipped_.end_record();
}

void FindingStore::read(std::span<const FindingGroup> causes,
                        const std::function<bool(const Finding&)>& visit) const {
    MergingReader<Cursor> reader;
    for (const FindingGroup& cause : causes) {
        reader.add_cursor(*this, cause);
    }
    while (!reader.at_end() && visit(reader.get_current().finding())) {
        reader.advance();
    }
}

void FindingStore::read_page(const FindingGroup& cause, std::size_t page,
                             const std::function<void(const Finding&)>& visit) const {
    for (Cursor cursor(*this, cause, page); cursor.advance();) {
        visit(cursor.finding());
    }
}

void FindingStore::read_skipped(
    const std::function<void(std::uint64_t, std::string_view)>& visit) const {
    for (RecordLog::Reader reader(skipped_); reader.next_record();) {
        const std::uint64_t line = reader.number();
        visit(line, reader.text());
    }
}

} // namespace rowcall
