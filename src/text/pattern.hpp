#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace re2 {
class RE2;
}

namespace rowcall {

/// A regular expression in RE2's syntax, matched in linear time.
class Pattern {
public:
    /// Throws std::invalid_argument, with the reason.
    explicit Pattern(const std::string& source) : Pattern(source, {source}) {}
    /// A whole text must match each of `expressions`; searches use only the first. `source` is
    /// what messages show.
    Pattern(std::string source, const std::vector<std::string>& expressions);

    /// A copy with a cache of its own. Threads that share one slow each other down.
    Pattern clone_unshared() const;
    const std::string& source() const { return source_; }
    int group_count() const;

    bool matches_whole(std::string_view text) const;
    bool occurs_in(std::string_view text) const;
    /// The first group of the first match.
    std::optional<std::string_view> capture(std::string_view text) const;

    /// A pattern whose `matches_whole` takes many texts at once, each followed by its only LF. It
    /// matches only if this one matches each, and may fail although that is so.
    std::optional<Pattern> make_line_list_pattern() const;

    /// A pattern's source that matches just this text.
    static std::string literal(std::string_view text);

private:
    std::string source_;
    std::vector<std::shared_ptr<const re2::RE2>> compiled_;
};

} // namespace rowcall
