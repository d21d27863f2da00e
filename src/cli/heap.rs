//! Tunes glibc's heap for a short-lived process. Page faults would take a fifth of a compilation's time.

/// The most that `malloc` will take from its own heap at once.
const LARGEST_BLOCK: usize = 32 << 20;
const HUGE_PAGE: usize = 2 << 20;

/// Has freed memory kept for reuse, and the start of the heap backed by huge pages.
pub fn tune() {
    // SAFETY: these calls only give advice, and the range lies within a block that is allocated meanwhile.
    unsafe {
        libc::mallopt(libc::M_MMAP_THRESHOLD, LARGEST_BLOCK as i32);
        libc::mallopt(libc::M_TRIM_THRESHOLD, i32::MAX);
        let block = libc::malloc(LARGEST_BLOCK - HUGE_PAGE);
        if !block.is_null() {
            let first_page = block.byte_add(block.addr().wrapping_neg() % HUGE_PAGE);
            libc::madvise(first_page, LARGEST_BLOCK - 2 * HUGE_PAGE, libc::MADV_HUGEPAGE);
        }
        libc::free(block);
    }
}
