//! Spares a short-lived process its page faults, which would take a third of a small compilation's time.

/// The most that `malloc` will take from its own heap at once.
const LARGEST_BLOCK: usize = 32 << 20;
const HUGE_PAGE: usize = 2 << 20;

/// Has freed memory kept for reuse, and the start of the heap backed by huge pages.
pub fn tune_heap() {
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

/// Has the program's file cached in huge pages, where the kernel can. That costs one run a few milliseconds, and lasts
/// while the file stays cached. `build/link.rs` lays the file out for it.
pub fn map_code() {
    unsafe extern "C" {
        static __executable_start: u8;
        static etext: u8;
    }
    let (start, end) = (&raw const __executable_start, &raw const etext);
    // SAFETY: the range is mapped, and its contents do not change.
    unsafe { libc::madvise(start.cast_mut().cast(), end.addr() - start.addr(), libc::MADV_COLLAPSE) };
}
