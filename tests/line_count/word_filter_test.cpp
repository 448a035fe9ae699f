#include "line_count/word_filter.hpp"

#include <random>

#include "support/catch.hpp"

namespace rowcall {

TEST_CASE("every word filter keeps exactly the words with a line end", "[line_count]") {
    constexpr std::string_view alphabet = "\n\r\x0B\x8A\x09 aaaaaaaaaaaa";
    for (unsigned size = 0; size < 300; ++size) {
        std::minstd_rand random(size + 1);
        std::string text(size, ' ');
        std::ranges::generate(text, [&] { return alphabet[random() % alphabet.size()]; });
        std::string normalized = text;
        for (std::size_t index = 0; index < size; ++index) {
            if (text[index] == '\r' && text[index + 1] != '\n') {
                normalized[index] = '\n';
            }
        }
        std::string expected_words;
        std::vector<std::uint32_t> expected_offsets;
        for (std::uint32_t offset = 0; offset < size; offset += filter_word_size) {
            if (std::string word = normalized.substr(offset, filter_word_size);
                word.contains('\n')) {
                word.resize(filter_word_size);
                expected_words += word;
                expected_offsets.push_back(offset);
            }
        }
        for (const WordFilter filter : get_word_filters()) {
            std::string words(size + filter_word_margin * filter_word_size, ' ');
            std::vector<std::uint32_t> offsets(size / filter_word_size + filter_word_margin);
            offsets.resize(filter(text, words.data(), offsets.data()));
            CHECK(offsets == expected_offsets);
            CHECK(words.substr(0, offsets.size() * filter_word_size) == expected_words);
        }
    }
}

} // namespace rowcall
