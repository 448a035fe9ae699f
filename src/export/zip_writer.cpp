#include "export/zip_writer.hpp"

#include <minizip/zip.h>

#include <algorithm>
#include <atomic>
#include <utility>

#include <fmt/format.h>

#include "rowcall/error.hpp"
#include "table/limits.hpp"
#include "util/ordered_execution.hpp"

namespace rowcall {
namespace {

/// Deflate blocks that end on a byte boundary, so that the pages of an entry can be concatenated.
std::string deflate_page(std::string& content, bool is_last) {
    z_stream stream{};
    if (deflateInit2(&stream, Z_BEST_SPEED, Z_DEFLATED, -MAX_WBITS, DEF_MEM_LEVEL,
                     Z_DEFAULT_STRATEGY) != Z_OK) {
        throw std::bad_alloc();
    }
    const std::unique_ptr<z_stream, decltype(&deflateEnd)> guard(&stream, &deflateEnd);
    constexpr std::size_t flush_size = 64;
    std::string compressed(deflateBound(&stream, static_cast<uLong>(content.size())) + flush_size,
                           '\0');
    stream.next_in = reinterpret_cast<Bytef*>(content.data());
    stream.avail_in = static_cast<uInt>(content.size());
    stream.next_out = reinterpret_cast<Bytef*>(compressed.data());
    stream.avail_out = static_cast<uInt>(compressed.size());
    if (deflate(&stream, is_last ? Z_FINISH : Z_SYNC_FLUSH) != (is_last ? Z_STREAM_END : Z_OK) ||
        stream.avail_out == 0) {
        throw Error("zlib could not compress a part of the workbook");
    }
    compressed.resize(stream.total_out);
    return compressed;
}

} // namespace

ZipWriter::ZipWriter(std::string name, unsigned thread_count)
    : name_(std::move(name)),
      thread_count_(thread_count),
      zip_(zipOpen(file_.path().c_str(), APPEND_STATUS_CREATE)) {
    require_success(zip_ != nullptr ? ZIP_OK : ZIP_ERRNO);
}

ZipWriter::~ZipWriter() {
    if (zip_ != nullptr) {
        zipClose(zip_, nullptr);
    }
}

void ZipWriter::require_success(int status) const {
    if (status != ZIP_OK) {
        throw Error(fmt::format(
            "cannot write {}: there is not enough disk space for its temporary files in {}", name_,
            platform::get_temporary_directory()));
    }
}

void ZipWriter::add_entry(const std::string& entry_name, std::size_t page_count,
                          const PageLoader& load_page) {
    zip_fileinfo info{};
    info.tmz_date.tm_year = 1980;
    info.tmz_date.tm_mday = 1;
    constexpr int is_precompressed = 1;
    require_success(zipOpenNewFileInZip2(zip_, entry_name.c_str(), &info, nullptr, 0, nullptr, 0,
                                         nullptr, Z_DEFLATED, Z_DEFAULT_COMPRESSION,
                                         is_precompressed));
    std::uint64_t size = 0;
    uLong checksum = 0;
    std::atomic<std::size_t> next_page = 0;
    std::stop_source stop_source;
    OrderedSection ordered_section;
    run_parallel(
        static_cast<unsigned>(std::min<std::size_t>(thread_count_, page_count)), stop_source, [&] {
            std::string content;
            for (std::size_t page = next_page++; page < page_count; page = next_page++) {
                load_page(page, content);
                const std::string compressed = deflate_page(content, page + 1 == page_count);
                ordered_section.run_in_order({page, &stop_source}, [&] {
                    size += content.size();
                    if (size >= max_unpacked_size - 1) {
                        throw Error(fmt::format(
                            "cannot write {}: a sheet would unpack to more than 4 GiB; use "
                            "an HTML or JSON report instead",
                            name_));
                    }
                    checksum = crc32(checksum, reinterpret_cast<const Bytef*>(content.data()),
                                     static_cast<uInt>(content.size()));
                    require_success(zipWriteInFileInZip(zip_, compressed.data(),
                                                        static_cast<unsigned>(compressed.size())));
                });
            }
        });
    require_success(zipCloseFileInZipRaw(zip_, static_cast<uLong>(size), checksum));
}

void ZipWriter::finish(Output& output) {
    require_success(zipClose(std::exchange(zip_, nullptr), nullptr));
    std::string block(64 << 10, '\0');
    while (const std::size_t size = file_.read(block)) {
        output.write({block.data(), size});
    }
}

} // namespace rowcall
