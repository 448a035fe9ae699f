#include "input/file_kind.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "finding/pending_finding.hpp"
#include "input/archive/decompression.hpp"
#include "text/text.hpp"

namespace rowcall {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view compound_signature = "\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1";

[[noreturn]] void reject_as(std::string_view description) {
    throw FatalInputError(FindingCode::not_a_table, fmt::format("This is {}.", description));
}

/// An old .xls and an encrypted .xlsx share one container; only the latter has this stream.
bool is_encrypted(const InputSource& file) {
    constexpr auto stream_name = "E\0n\0c\0r\0y\0p\0t\0e\0d\0P\0a\0c\0k\0a\0g\0e"sv;
    std::string block(1 << 20, '\0'); // directory entries are aligned, so no name spans two blocks
    for (std::uint64_t offset = 0;; offset += block.size()) {
        const std::string_view part(block.data(), file.read_at(offset, block));
        if (part.empty() || part.contains(stream_name)) {
            return !part.empty();
        }
    }
}

} // namespace

std::string_view detect_wide_encoding(std::string_view prefix) {
    if (prefix.starts_with("\xFF\xFE\0\0"sv) || prefix.starts_with("\0\0\xFE\xFF"sv)) {
        return "utf-32";
    }
    if (prefix.starts_with("\xFF\xFE") || prefix.starts_with("\xFE\xFF")) {
        return "utf-16";
    }
    const auto is_letter_and_zero = [&](std::size_t letter, std::size_t zero) {
        return prefix.size() >= 6 &&
               std::ranges::all_of(std::array{0U, 2U, 4U}, [&](std::size_t offset) {
                   return prefix[offset + letter] != 0 && prefix[offset + zero] == 0;
               });
    };
    if (is_letter_and_zero(0, 1)) {
        return "utf-16le";
    }
    return is_letter_and_zero(1, 0) ? "utf-16be" : "";
}

bool is_container(std::string_view prefix) {
    return prefix.starts_with(zip_signature) || prefix.starts_with(compound_signature);
}

void reject_unsupported_file(const InputSource& file, std::string_view prefix,
                             const std::string& encoding) {
    static constexpr std::pair<std::string_view, std::string_view> signatures[] = {
        {"%PDF-", "a PDF document, not a table. Ask for the same data as CSV or .xlsx"},
        {gzip_signature, "a gzip file inside another compressed file. Unpack the outer one first"},
        {"PK\x05\x06", "an empty zip archive"},
        {"\x89PNG", "a picture (PNG), not a table"},
        {"\xFF\xD8\xFF", "a picture (JPEG), not a table"},
        {"{\\rtf", "a text document (RTF), not a table"}};
    for (const auto& [signature, description] : signatures) {
        if (prefix.starts_with(signature)) {
            reject_as(description);
        }
    }
    constexpr std::size_t tar_signature_offset = 257;
    const std::string_view tar_signature =
        prefix.substr(std::min(tar_signature_offset, prefix.size()));
    if (tar_signature.starts_with("ustar\0"sv) || tar_signature.starts_with("ustar  \0"sv)) {
        reject_as("a tar archive. Unpack it, and check the table inside");
    }
    if (prefix.starts_with(compound_signature)) {
        reject_as(is_encrypted(file) ? "a workbook that is encrypted with a password. Open it, and "
                                       "save a copy without the password"
                                     : "an old Excel workbook (.xls) or another old Office file. "
                                       "Open it, and save it as .xlsx");
    }
    if (const std::string_view wide = detect_wide_encoding(prefix);
        !wide.empty() && encoding.empty()) {
        throw FatalInputError(
            FindingCode::bad_encoding,
            fmt::format("The file is in {}, not UTF-8. Add --encoding {}, or encoding = "
                        "\"{}\" under [file].",
                        to_upper_case(wide), wide, wide));
    }
    if (prefix.starts_with(byte_order_mark) && !encoding.empty()) {
        throw FatalInputError(FindingCode::bad_encoding,
                              fmt::format("The file marks itself as UTF-8, but {} is "
                                          "declared. Check it with --encoding utf-8.",
                                          encoding));
    }
}

void reject_markup(std::string_view text) {
    const std::size_t first = text.find_first_not_of(" \t\r\n");
    const auto starts_with = [&](std::string_view tag) {
        return equal_ignoring_ascii_case(text.substr(first, tag.size()), tag);
    };
    if (first == std::string_view::npos) {
        return;
    }
    if (std::ranges::any_of(std::array{"<!doctype", "<html", "<head>", "<body", "<table", "<meta ",
                                       "<style", "<div"},
                            starts_with)) {
        reject_as(
            "a web page (HTML), whatever its name says. If it shows the table, open it in a "
            "spreadsheet and save it as .xlsx");
    }
    if (starts_with("<?xml")) {
        reject_as("an XML document. If it is a spreadsheet, open it and save it as .xlsx");
    }
}

} // namespace rowcall
