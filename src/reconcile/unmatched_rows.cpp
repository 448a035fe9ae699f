#include "reconcile/unmatched_rows.hpp"

#include <algorithm>

#include "util/merging_reader.hpp"

namespace rowcall {
namespace {

struct RunCursor {
    RecordLog::Reader reader;
    UnmatchedRow row;

    explicit RunCursor(const RecordLog& log) : reader(log) {}

    std::uint64_t get_sort_key() const { return row.number; }

    bool advance() {
        if (!reader.next_record()) {
            return false;
        }
        row = {reader.number(), reader.text(), reader.text(), reader.text(), reader.text()};
        return true;
    }
};

std::string_view consume_packed_cell(std::string_view& packed) {
    const auto size = consume_raw<std::uint32_t>(packed);
    const std::string_view cell = packed.substr(0, size);
    packed.remove_prefix(size);
    return cell;
}

} // namespace

void pack_cells(ByteBuffer& packed, const Row& row) {
    for (std::size_t field = 0; field < row.fields; ++field) {
        const std::string_view text = row.cell(field).text;
        packed.append_raw(static_cast<std::uint32_t>(text.size()));
        packed += text;
    }
}

std::vector<std::string_view> unpack_cells(std::string_view packed) {
    std::vector<std::string_view> cells;
    cells.reserve(packed.size() / sizeof(std::uint32_t));
    while (!packed.empty()) {
        cells.push_back(consume_packed_cell(packed));
    }
    return cells;
}

std::string_view find_packed_cell(std::string_view packed, std::size_t field) {
    for (; field > 0 && !packed.empty(); --field) {
        consume_packed_cell(packed);
    }
    return packed.empty() ? "" : consume_packed_cell(packed);
}

void UnmatchedRows::add(const UnmatchedRow& row) {
    const auto found =
        std::ranges::find_if(runs_, [&](const Run& run) { return run.last_number < row.number; });
    Run& run = found != runs_.end() ? *found : runs_.emplace_back(Run{RecordLog(*spill_)});
    run.log.put(row.number);
    for (const std::string_view text : {row.problem, row.csv_line, row.key, row.cells}) {
        run.log.put(text);
    }
    run.log.end_record();
    run.last_number = row.number;
    ++size_;
}

void UnmatchedRows::remove(std::uint64_t number) {
    is_removed_.resize(
        std::max<std::size_t>(is_removed_.size(), static_cast<std::size_t>(number) + 1));
    is_removed_[number] = true;
    --size_;
}

void UnmatchedRows::for_each(const std::function<void(const UnmatchedRow&)>& visit) const {
    MergingReader<RunCursor> reader;
    for (const Run& run : runs_) {
        reader.add_cursor(run.log);
    }
    for (; size_ > 0 && !reader.at_end(); reader.advance()) {
        const UnmatchedRow& row = reader.get_current().row;
        if (row.number >= is_removed_.size() || !is_removed_[row.number]) {
            visit(row);
        }
    }
}

} // namespace rowcall
