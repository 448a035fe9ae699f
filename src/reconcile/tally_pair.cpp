#include "reconcile/tally_pair.hpp"

#include <algorithm>

#include "text/text.hpp"
#include "util/byte_buffer.hpp"
#include "util/merging_reader.hpp"

namespace rowcall {
namespace {

/// Reads one file's groups, for MergingReader.
struct GroupCursor {
    RecordLog::Reader reader;
    TallyPair::File file;
    std::string_view value;
    std::uint64_t row_count = 0;
    std::string_view packed_totals;

    GroupCursor(const RecordLog& log, TallyPair::File owner) : reader(log), file(owner) {}

    std::string_view get_sort_key() const { return value; }

    bool advance() {
        if (!reader.next_record()) {
            return false;
        }
        value = reader.text();
        row_count = reader.number();
        packed_totals = reader.text();
        return true;
    }

    void add_to(Group& group) const {
        group.rows += row_count;
        std::string_view rest = packed_totals;
        for (auto& total : group.totals) {
            total.figure += {consume_raw<Int128>(rest), consume_raw<int>(rest)};
        }
    }
};

} // namespace

TallyPair::TallyPair(std::string column, Totals zero_totals)
    : column_(std::move(column)), zero_totals_(std::move(zero_totals)) {}

void TallyPair::add_groups(File file, const std::vector<Group>& groups) {
    if (groups.empty()) {
        return;
    }
    // All groups of a tally have the same columns.
    const Totals& first_totals = groups.front().totals;
    std::vector<std::size_t> indexes;
    for (const auto& zero : zero_totals_) {
        const auto found =
            std::ranges::find(first_totals, fold_name(zero.column),
                              [](const auto& total) { return fold_name(total.column); });
        indexes.push_back(static_cast<std::size_t>(found - first_totals.begin()));
    }
    RecordLog& log = file == File::source ? source_log_ : imported_log_;
    ByteBuffer packed_totals;
    for (const Group& group : groups) {
        packed_totals.clear();
        for (const std::size_t index : indexes) {
            const Decimal figure =
                index < group.totals.size() ? group.totals[index].figure : Decimal{};
            packed_totals.append_raw(figure.units);
            packed_totals.append_raw(figure.scale);
        }
        log.put(group.value);
        log.put(group.rows);
        log.put(packed_totals.view());
        log.end_record();
    }
}

void TallyPair::for_each(const Visitor& visit) const {
    MergingReader<GroupCursor> reader;
    reader.add_cursor(source_log_, File::source);
    reader.add_cursor(imported_log_, File::imported);
    Group source;
    Group imported;
    while (!reader.at_end()) {
        for (Group* group : {&source, &imported}) {
            group->value = reader.get_current().value;
            group->rows = 0;
            group->totals = zero_totals_;
        }
        for (; !reader.at_end() && reader.get_current().value == source.value; reader.advance()) {
            reader.get_current().add_to(reader.get_current().file == File::source ? source
                                                                                  : imported);
        }
        visit(source, imported);
    }
}

} // namespace rowcall
