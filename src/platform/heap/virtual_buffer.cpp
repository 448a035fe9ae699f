// VirtualBuffer for the systems that cannot remap pages.
#include "platform/virtual_buffer.hpp"

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <new>

namespace rowcall::platform {

VirtualBuffer::~VirtualBuffer() {
    std::free(data_);
}

void VirtualBuffer::grow(std::size_t size) {
    if (size > capacity_) {
        // The limit keeps 32-bit sizes from overflowing, here and in callers that double them.
        const std::size_t capacity = std::max(size, capacity_ + capacity_ / 2);
        void* memory = capacity <= PTRDIFF_MAX ? std::realloc(data_, capacity) : nullptr;
        if (memory == nullptr) {
            throw std::bad_alloc();
        }
        data_ = static_cast<char*>(memory);
        capacity_ = capacity;
    }
    const std::size_t usable_size = std::min(size + growth_step, capacity_);
    std::memset(data_ + usable_size_, 0, usable_size - usable_size_);
    usable_size_ = usable_size;
}

} // namespace rowcall::platform
