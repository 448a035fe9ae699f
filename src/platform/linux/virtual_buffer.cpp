#include "platform/virtual_buffer.hpp"

#include <sys/mman.h>

#include <algorithm>
#include <bit>
#include <new>

namespace rowcall::platform {

VirtualBuffer::~VirtualBuffer() {
    if (data_ != nullptr) {
        ::munmap(data_, capacity_);
    }
}

void VirtualBuffer::grow(std::size_t size) {
    if (size > capacity_) {
        const std::size_t capacity = data_ == nullptr ? size : std::bit_ceil(size);
        void* memory = data_ == nullptr ? ::mmap(nullptr, capacity, PROT_READ | PROT_WRITE,
                                                 MAP_PRIVATE | MAP_ANONYMOUS, -1, 0)
                                        : ::mremap(data_, capacity_, capacity, MREMAP_MAYMOVE);
        if (memory == MAP_FAILED) {
            throw std::bad_alloc();
        }
        data_ = static_cast<char*>(memory);
        capacity_ = capacity;
    }
    const std::size_t offset = usable_size_ / growth_step * growth_step;
    usable_size_ = std::min((size + growth_step - 1) / growth_step * growth_step, capacity_);
    // One call is faster than a fault for each page, which is what happens if it fails.
    ::madvise(data_ + offset, usable_size_ - offset, MADV_POPULATE_WRITE);
}

} // namespace rowcall::platform
