#pragma once

#include <cstddef>
#include <utility>

namespace rowcall::platform {

/// Zeroed memory for large tables. On Linux it grows without being copied.
class VirtualBuffer {
public:
    explicit VirtualBuffer(std::size_t size) { grow(size); }
    VirtualBuffer(VirtualBuffer&& other) noexcept { *this = std::move(other); }
    VirtualBuffer& operator=(VirtualBuffer&& other) noexcept {
        std::swap(data_, other.data_);
        std::swap(capacity_, other.capacity_);
        std::swap(usable_size_, other.usable_size_);
        return *this;
    }
    VirtualBuffer(const VirtualBuffer&) = delete;
    VirtualBuffer& operator=(const VirtualBuffer&) = delete;
    ~VirtualBuffer();

    char* data() const { return data_; }

    /// Makes at least `size` bytes usable. The content is kept, but may move.
    void reserve(std::size_t size) {
        if (size > usable_size_) {
            grow(size);
        }
    }

private:
    static constexpr std::size_t growth_step = 128 << 10;

    void grow(std::size_t size);

    char* data_ = nullptr;
    std::size_t capacity_ = 0;
    std::size_t usable_size_ = 0; ///< the part of the capacity whose pages are populated
};

} // namespace rowcall::platform
