#include "input/xlsx/package.hpp"

#include <algorithm>
#include <ranges>
#include <utility>
#include <vector>

#include "input/file_kind.hpp"
#include "input/xlsx/xml.hpp"
#include "table/limits.hpp"

namespace rowcall {
namespace {

/// The part that `target` names, relative to `directory` unless it starts with a slash.
std::string resolve_target(std::string_view directory, std::string_view target) {
    const std::string path = std::string(target.starts_with('/') ? "" : directory).append(target);
    std::string part;
    for (const auto item : path | std::views::split('/')) {
        const std::string_view segment(item);
        if (segment == "..") {
            part.erase(part.contains('/') ? part.rfind('/') : 0);
        } else if (!segment.empty() && segment != ".") {
            part.append(part.empty() ? "" : "/").append(segment);
        }
    }
    return part;
}

} // namespace

Package::Package(InputPtr input) : archive_(std::move(input)) {
    std::uint64_t unpacked_size = 0;
    for (const ZipArchive::Entry& entry : archive_.entries() | std::views::values) {
        unpacked_size += std::min(entry.size, max_unpacked_size + 1);
        if (unpacked_size > max_unpacked_size) {
            refuse_unpacked_size();
        }
    }
}

const ZipArchive::Entry& Package::get_entry(std::string_view part) const {
    const ZipArchive::Entry* entry = archive_.find_entry(part);
    if (entry == nullptr) {
        refuse_damaged("one of its parts is missing");
    }
    return *entry;
}

std::unique_ptr<TextSource> Package::open_part(std::string_view part,
                                               const ProgressCallback& on_progress) const {
    const ZipArchive::Entry& entry = get_entry(part);
    const InputPtr stream = archive_.open(entry);
    constexpr std::size_t prefix_size = 8;
    std::string prefix(prefix_size, '\0');
    prefix.resize(stream->read_at(0, prefix));
    const std::string encoding(detect_wide_encoding(prefix));
    ProgressCallback report_progress;
    if (on_progress) { // a stream does not know its size
        report_progress = [on_progress, size = entry.size](std::uint64_t bytes_read,
                                                           std::uint64_t) {
            on_progress(bytes_read, size);
        };
    }
    auto source = make_file_source(stream, std::move(prefix), report_progress);
    return encoding.empty() ? std::move(source) : make_decoded_source(std::move(source), encoding);
}

pugi::xml_document Package::parse_part(std::string_view part) const {
    constexpr std::size_t max_part_size = 32 << 20;
    const std::uint64_t size = get_entry(part).size;
    if (size > max_part_size) {
        throw FatalInputError(
            FindingCode::too_large,
            "The workbook's list of sheets or styles is over the limit of 32 MiB.");
    }
    TextBuffer text;
    open_part(part)->read(0, static_cast<std::size_t>(size) + 1, text);
    return xml::parse_document(text.view());
}

Relationships Package::read_relationships(std::string_view part) const {
    const std::string_view directory = part.substr(0, part.rfind('/') + 1);
    const std::string list = std::string(directory)
                                 .append("_rels/")
                                 .append(part.substr(directory.size()))
                                 .append(".rels");
    Relationships relationships;
    if (!has_part(list)) {
        return relationships;
    }
    const pugi::xml_document document = parse_part(list);
    for (const pugi::xml_node element : document.document_element()) {
        const std::string_view type = xml::get_attribute(element, "Type");
        relationships[std::string(xml::get_attribute(element, "Id"))] = {
            std::string(type.substr(type.rfind('/') + 1)),
            resolve_target(directory, xml::get_attribute(element, "Target"))};
    }
    return relationships;
}

} // namespace rowcall
