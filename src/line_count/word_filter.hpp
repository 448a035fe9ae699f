#pragma once

#include <cstdint>
#include <span>
#include <string_view>

namespace rowcall {

constexpr std::size_t filter_word_size = 4;
/// A WordFilter may write this many words past its result.
constexpr std::size_t filter_word_margin = 16;

/// Copies to `words` those four-byte words of `text` that hold a line end, and their offsets to
/// `offsets`. A CR that no LF follows becomes an LF, and zeros complete the last word. Returns the
/// word count.
using WordFilter = std::size_t (*)(std::string_view text, char* words, std::uint32_t* offsets);

/// The filter for each instruction set that this processor can run, the fastest first.
std::span<const WordFilter> get_word_filters();

} // namespace rowcall
