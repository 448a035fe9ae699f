#pragma once

#include <algorithm>
#include <deque>
#include <functional>
#include <utility>
#include <vector>

namespace rowcall {

/// Reads several sorted sequences as one.
///
/// A `Cursor` starts before its first item. It has `bool advance()`, which returns false past the
/// last item, and `get_sort_key()` for the current item. Cursors are never moved.
template <class Cursor>
class MergingReader {
public:
    /// Adds the sequence of `Cursor(arguments...)`.
    template <class... Arguments>
    void add_cursor(Arguments&&... arguments) {
        heap_.push_back(&cursors_.emplace_back(std::forward<Arguments>(arguments)...));
        advance_last();
    }

    bool at_end() const { return heap_.empty(); }
    /// The cursor with the lowest sort key.
    const Cursor& get_current() const { return *heap_.front(); }

    void advance() {
        std::ranges::pop_heap(heap_, std::greater(), &Cursor::get_sort_key);
        advance_last();
    }

private:
    void advance_last() {
        if (heap_.back()->advance()) {
            std::ranges::push_heap(heap_, std::greater(), &Cursor::get_sort_key);
        } else {
            heap_.pop_back();
        }
    }

    std::deque<Cursor> cursors_;
    std::vector<Cursor*> heap_;
};

} // namespace rowcall
