#pragma once

#include <cstdint>
#include <vector>

#include "table/row.hpp"
#include "util/key_map.hpp"

namespace rowcall {

struct Sides {
    Decimal debit;
    Decimal credit;
    bool is_known = true;

    Decimal get_excess() const { return debit - credit; }

    Sides& operator+=(const Sides& other) {
        return *this = {debit + other.debit, credit + other.credit, is_known && other.is_known};
    }
};

/// A group of a balance rule, at its first row.
struct Entry {
    Sides sides;
    std::uint64_t row = 0;
    std::uint64_t line = 0;
};

/// The groups of a balance rule, by key. There may be millions, and memory traffic dominates the
/// run time, so each is kept in 24 bytes for as long as it fits.
class Entries {
public:
    void prefetch(std::uint32_t hash) const { table_.prefetch(hash); }

    bool needs_hashes() const { return table_.needs_hashes(); }

    void add(HashedKey key, const Row& row, const Sides& more) {
        scale_ = table_.size() == 0 ? more.debit.scale : scale_;
        const auto [small, is_new] = table_.insert(
            key,
            {0, 0, static_cast<std::uint32_t>(row.number), static_cast<std::uint32_t>(row.line)});
        if (is_new && row.line > UINT32_MAX) {
            enlarge(small) = {.row = row.number, .line = row.line};
        }
        const Int128 debit = small.debit + more.debit.units;
        const Int128 credit = small.credit + more.credit.units;
        if (!small.is_large() && more.is_known && more.debit.scale == scale_ &&
            more.credit.scale == scale_ && debit == static_cast<std::int64_t>(debit) &&
            credit == static_cast<std::int64_t>(credit)) {
            small.debit = static_cast<std::int64_t>(debit);
            small.credit = static_cast<std::int64_t>(credit);
            return;
        }
        enlarge(small).sides += more;
    }

    /// Returns whether there is such a group.
    bool make_unknown(HashedKey key) {
        table_.make_slots();
        Small* const small = table_.find(key);
        if (small != nullptr) {
            enlarge(*small).sides.is_known = false;
        }
        return small != nullptr;
    }

    /// Calls `visit(key, entry)` for each group whose sides are known to differ, by first row.
    template <class Visit>
    void for_each_unbalanced(Visit visit) const {
        table_.for_each([&](std::string_view key, const Small& small) {
            if (small.is_large() || small.debit != small.credit) {
                if (const Entry entry = get_entry(small);
                    entry.sides.is_known && !entry.sides.get_excess().is_zero()) {
                    visit(key, entry);
                }
            }
        });
    }

private:
    struct Small {
        std::int64_t debit; ///< of a large one, its index in `large_`
        std::int64_t credit;
        std::uint32_t row;
        std::uint32_t line;

        bool is_large() const { return credit == 0 && row == 0 && line == 0 && debit < 0; }
    };

    Entry get_entry(const Small& small) const {
        return small.is_large()
                   ? large_[static_cast<std::size_t>(~small.debit)]
                   : Entry{{{small.debit, scale_}, {small.credit, scale_}}, small.row, small.line};
    }

    Entry& enlarge(Small& small) {
        if (!small.is_large()) {
            large_.push_back(get_entry(small));
            small = {~static_cast<std::int64_t>(large_.size() - 1), 0, 0, 0};
        }
        return large_[static_cast<std::size_t>(~small.debit)];
    }

    KeyMap<Small> table_{LikelyAscending()};
    std::vector<Entry> large_;
    int scale_ = 0; ///< of all small ones
};

} // namespace rowcall
