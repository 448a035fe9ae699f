#pragma once

#include <algorithm>
#include <array>

#include <cstdint>
#include <cstring>
#include <new>
#include <span>
#include <string_view>
#include <type_traits>
#include <utility>

#include "platform/virtual_buffer.hpp"
#include "util/byte_buffer.hpp"

namespace rowcall {

/// A key with its hash, which workers compute before the ordered step.
struct HashedKey {
    std::string_view bytes;
    std::uint32_t hash;
};

/// The seed is new in every run, so no file can be made to collide. No result depends on it.
std::uint32_t compute_hash(std::string_view key);
inline HashedKey hash_key(std::string_view key) {
    return {key, compute_hash(key)};
}

struct LikelyAscending {};

/// Maps keys, compared in full, to small payloads, and lists them in the order first seen.
///
/// A general hash map spends 32 bytes or more on each string and hashes it again to grow. Here an
/// entry is just the payload and the key's bytes, and a slot is the hash and the entry's offset.
///
/// References and entry numbers mostly ascend. As long as they do, a new key cannot be any earlier
/// one but the last, so a table that expects this makes no slots until a key is out of order.
template <class Payload>
class KeyMap {
    static_assert(std::is_trivially_copyable_v<Payload>);

public:
    KeyMap() = default;
    explicit KeyMap(LikelyAscending /*tag*/) : has_slots_{false} {}

    std::size_t size() const { return size_; }
    /// Until this is true, `insert` ignores the hash that it is given. Any thread may ask.
    bool needs_hashes() const { return has_slots_.load(); }

    /// A table that expects ascending keys needs this before `find`.
    void make_slots() {
        if (has_slots_.load()) {
            return;
        }
        has_slots_.store();
        while (size_ >= get_max_keys()) {
            --shift_;
        }
        slots_ = platform::VirtualBuffer(capacity() * sizeof(Slot));
        for (std::size_t offset = 1; offset < next_offset_;
             offset += count_units(get_key_at(offset).size())) {
            const HashedKey key = hash_key(get_key_at(offset));
            find_slot(key) = {key.hash, static_cast<std::uint32_t>(offset)};
        }
    }

    /// Call a few keys ahead: in a large table, the time is all spent waiting for memory.
    void prefetch(std::uint32_t hash) const { __builtin_prefetch(slots() + (hash >> shift_)); }

    /// The pointer is valid until the next `insert`.
    Payload* find(HashedKey key) const {
        const Slot& slot = find_slot(key);
        return slot.offset == 0 ? nullptr : &get_payload_at(slot.offset);
    }

    /// The key's payload, and whether it is new and so a copy of `initial`.
    std::pair<Payload&, bool> insert(HashedKey key, const Payload& initial) {
        if (!has_slots_.load()) {
            const int order = size_ == 0 ? 1 : compare_bytes(key.bytes, get_key_at(last_offset_));
            if (order > 0) {
                last_offset_ = append(key.bytes, initial);
            }
            if (order >= 0) {
                return {get_payload_at(last_offset_), order > 0};
            }
            make_slots();
            key = hash_key(key.bytes);
        }
        if (size_ >= get_max_keys()) {
            double_slots();
        }
        Slot& slot = find_slot(key);
        const bool is_new = slot.offset == 0;
        if (is_new) {
            slot = {key.hash, append(key.bytes, initial)};
        }
        return {get_payload_at(slot.offset), is_new};
    }

    /// Calls `visit(key, payload)` in the order of insertion.
    template <class Visit>
    void for_each(Visit visit) const {
        for (std::size_t offset = 1; offset < next_offset_;
             offset += count_units(get_key_at(offset).size())) {
            visit(get_key_at(offset), get_payload_at(offset));
        }
    }

private:
    /// A copyable flag that one thread sets while others read it as a hint.
    struct SharedFlag {
        bool value;

        bool load() const { return __atomic_load_n(&value, __ATOMIC_RELAXED); }
        void store() { __atomic_store_n(&value, true, __ATOMIC_RELAXED); }
    };

    struct Slot {
        std::uint32_t hash;
        std::uint32_t offset; ///< in units of `unit_size`; 0 for an empty slot
    };
    // An entry is the payload, the key's size in one byte (or that byte full, and four more), the
    // key.
    static constexpr std::size_t unit_size = std::max<std::size_t>(alignof(Payload), 4);
    static constexpr std::uint8_t long_key = 255;
    static constexpr unsigned first_shift = 23;

    static std::size_t count_units(std::size_t key_size) {
        return (sizeof(Payload) + (key_size < long_key ? 1 : 5) + key_size + unit_size - 1) /
               unit_size;
    }
    std::size_t capacity() const { return std::size_t{1} << (32 - shift_); }
    std::size_t get_max_keys() const { return capacity() / 8 * 5; }
    Slot* slots() const { return reinterpret_cast<Slot*>(slots_.data()); }
    char* entry(std::size_t offset) const { return entries_.data() + offset * unit_size; }
    Payload& get_payload_at(std::size_t offset) const {
        return *reinterpret_cast<Payload*>(entry(offset));
    }

    std::string_view get_key_at(std::size_t offset) const {
        const char* at = entry(offset) + sizeof(Payload);
        std::uint32_t size = static_cast<std::uint8_t>(*at++);
        if (size == long_key) {
            std::memcpy(&size, at, sizeof size);
            at += sizeof size;
        }
        return {at, size};
    }

    Slot& find_slot(HashedKey key) const {
        for (std::size_t at = key.hash >> shift_;; at = (at + 1) & (capacity() - 1)) {
            Slot& slot = slots()[at];
            if (slot.offset == 0 ||
                (slot.hash == key.hash && get_key_at(slot.offset) == key.bytes)) {
                return slot;
            }
        }
    }

    std::uint32_t append(std::string_view key, const Payload& payload) {
        const std::size_t offset = next_offset_;
        next_offset_ += count_units(key.size());
        if (next_offset_ > UINT32_MAX) {
            throw std::bad_alloc();
        }
        entries_.reserve(next_offset_ * unit_size);
        get_payload_at(offset) = payload;
        char* at = entry(offset) + sizeof(Payload);
        *at++ = static_cast<char>(std::min<std::size_t>(key.size(), long_key));
        if (key.size() >= long_key) {
            const auto size = static_cast<std::uint32_t>(key.size());
            std::memcpy(at, &size, sizeof size);
            at += sizeof size;
        }
        copy_bytes(at, key);
        ++size_;
        return static_cast<std::uint32_t>(offset);
    }

    /// Slots lie in the order of their hashes, so this reads and writes memory front to back.
    void double_slots() {
        const platform::VirtualBuffer old =
            std::exchange(slots_, platform::VirtualBuffer(2 * capacity() * sizeof(Slot)));
        const std::size_t old_capacity = capacity();
        --shift_;
        Slot* const table = slots();
        const std::size_t last = capacity() - 1;
        const unsigned shift = shift_;
        std::array<Slot, 64> taken{};
        for (std::size_t group = 0; group < old_capacity; group += taken.size()) {
            std::size_t count = 0; // sifted without a branch, since any slot may be empty
            for (const Slot& slot :
                 std::span(reinterpret_cast<const Slot*>(old.data()) + group, taken.size())) {
                taken[count] = slot;
                count += slot.offset != 0 ? 1 : 0;
            }
            for (const Slot& slot : std::span(taken).first(count)) {
                std::size_t at = slot.hash >> shift;
                at += table[at].offset != 0 ? 1 : 0;
                while (table[at & last].offset != 0) {
                    ++at;
                }
                table[at & last] = slot;
            }
        }
    }

    unsigned shift_ = first_shift;
    platform::VirtualBuffer slots_{capacity() * sizeof(Slot)};
    platform::VirtualBuffer entries_{capacity() * sizeof(Slot)};
    SharedFlag has_slots_{true};
    std::size_t last_offset_ = 0;
    std::size_t next_offset_ = 1;
    std::size_t size_ = 0;
};

} // namespace rowcall
