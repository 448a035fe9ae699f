#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include <pugixml.hpp>

#include "input/archive/zip_archive.hpp"
#include "table/text_source.hpp"

namespace rowcall {

struct Relationship {
    std::string kind; ///< the last word of its type, which Strict and Transitional files share
    std::string part;
};
/// By id.
using Relationships = std::map<std::string, Relationship, std::less<>>;

/// The XML parts of a workbook's zip archive (Open Packaging Conventions).
class Package {
public:
    /// Throws a FatalInputError if the archive is damaged, or unpacks to more than the limit.
    explicit Package(InputPtr input);

    const ZipArchive& archive() const { return archive_; }
    bool has_part(std::string_view part) const { return archive_.find_entry(part) != nullptr; }
    /// Streams a part as UTF-8. The last read verifies its checksum.
    std::unique_ptr<TextSource> open_part(std::string_view part,
                                          const ProgressCallback& on_progress = {}) const;
    /// Parses the whole of a part that describes the workbook.
    pugi::xml_document parse_part(std::string_view part) const;
    /// Those of the package itself belong to the part "".
    Relationships read_relationships(std::string_view part) const;

private:
    const ZipArchive::Entry& get_entry(std::string_view part) const;

    ZipArchive archive_;
};

} // namespace rowcall
