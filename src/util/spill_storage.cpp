#include "util/spill_storage.hpp"

#include "rowcall/error.hpp"

namespace rowcall {
namespace {

constexpr std::size_t memory_limit = 8 << 20;
// A log's pages start small, because a file can have thousands of logs open, one for each cause.
constexpr std::size_t first_page_size = 8 << 10;
constexpr std::size_t last_page_size = 128 << 10;

} // namespace

SpillStorage::Page SpillStorage::store(std::string_view bytes) {
    if (!file_ && memory_.size() + bytes.size() > memory_limit) {
        file_ = platform::File::create_temporary();
    }
    if (file_) {
        file_->write(bytes);
    } else {
        memory_.reserve(memory_limit);
        memory_ += bytes;
    }
    size_ += bytes.size();
    return {size_ - bytes.size(), bytes.size()};
}

void SpillStorage::load(Page page, std::string& into) const {
    if (page.offset < memory_.size()) {
        into.assign(memory_, page.offset, page.size);
        return;
    }
    into.resize(page.size);
    if (file_->read_at(page.offset - memory_.size(), into) != page.size) {
        throw Error(file_->name() + " was cut short");
    }
}

void RecordLog::end_record() {
    if (tail_size_ >= std::min(first_page_size + 256 * pages_.size(), last_page_size)) {
        pages_.push_back(spill_->store({tail_.data(), tail_size_}));
        tail_size_ = 0;
    }
}

bool RecordLog::Reader::next_record() {
    if (at_ == page_.size() && next_page_ < end_page_) {
        if (next_page_ < log_->pages_.size()) {
            log_->spill_->load(log_->pages_[next_page_], page_);
        } else {
            page_.assign(log_->tail_, 0, log_->tail_size_);
        }
        ++next_page_;
        at_ = 0;
    }
    return at_ < page_.size();
}

} // namespace rowcall
