#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <tuple>
#include <vector>

#include "finding/pending_finding.hpp"
#include "util/spill_storage.hpp"

namespace rowcall {

/// Every finding of one file, kept by cause, however many there are.
class FindingStore {
public:
    /// What is known of a cause from its findings alone.
    struct Summary {
        FindingCode code{};
        Severity severity{};
        int column = PendingFinding::none; ///< none also if its findings are in several
        int rule = PendingFinding::none;
        std::uint64_t count = 0;
        std::optional<Decimal>
            impact;               ///< of the findings without a currency; nullopt if any is unknown
        bool was_warning = false; ///< before `strict`
        std::map<std::string, Decimal> impact_by_currency;

        /// Adds the findings of the same cause in another file.
        void add(const Summary& other);
    };

    /// With `strict`, warnings become errors.
    FindingStore(std::vector<std::string> column_names, bool strict);

    /// The findings of one cause must come in file order. Returns the cause's id.
    std::size_t add(const PendingFinding& finding);
    /// The same in the store of a series, for a finding in the file with `file_index`.
    std::size_t add(const PendingFinding& finding, std::size_t file_index);
    /// Adds the next file of a series, with all findings of `other`. Its rows follow those of the
    /// earlier files in `bad_row_map`, and number `row_count`. Returns the new id of each cause.
    std::vector<std::size_t> append_file(std::string name, const FindingStore& other,
                                         std::uint64_t row_count);
    void add_skipped(std::uint64_t line, std::string_view text);

    std::size_t get_group_count() const { return causes_.size(); }
    const Summary& summary(std::size_t id) const { return causes_[id].summary; }
    std::uint64_t bad_rows() const { return bad_rows_; }
    /// Bit n is set if row n is bad.
    const std::vector<bool>& bad_row_map() const { return is_bad_; }

    /// Visits the findings of these causes in file order, until `visit` returns false.
    void read(std::span<const FindingGroup> causes,
              const std::function<bool(const Finding&)>& visit) const;
    /// A cause's findings are stored in pages, which threads may read concurrently.
    std::size_t page_count(const FindingGroup& cause) const {
        return causes_[cause.id].findings.page_count();
    }
    void read_page(const FindingGroup& cause, std::size_t page,
                   const std::function<void(const Finding&)>& visit) const;
    void read_skipped(const std::function<void(std::uint64_t, std::string_view)>& visit) const;

private:
    using Key = std::tuple<FindingCode, Severity, int, int>;
    struct Entry {
        Key key;
        Summary summary;
        RecordLog findings;
        std::uint64_t last_row = 0;
    };
    struct File {
        std::string name;
        std::uint64_t row_offset = 0;
    };
    class Cursor;

    std::size_t find_or_add_group(const PendingFinding& finding);
    void mark_bad(std::uint64_t row);
    /// `file_number` is the index in `files_` plus one, or 0.
    std::size_t add_record(const PendingFinding& finding, std::size_t file_number);

    std::vector<std::string> column_names_;
    bool strict_;
    SpillStorage spill_;
    std::deque<Entry> causes_;
    std::map<Key, std::size_t> ids_;
    std::size_t last_id_ = 0;
    RecordLog skipped_{spill_};
    std::vector<bool> is_bad_;
    std::uint64_t bad_rows_ = 0;
    std::vector<File> files_; ///< of a series
    std::uint64_t file_row_count_ = 0;
};

} // namespace rowcall
