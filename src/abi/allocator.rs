//! The heap. TLSF reuses and merges freed blocks as the standard allocator does, in a third of the code.
#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout};
use std::ptr::NonNull;

use rlsf::GlobalTlsf;

use super::instance::PANIC;

/// What the lane type needs. With one alignment for every block, no caller has to pass its own, nor a size to free.
const ALIGNMENT: usize = 16;

#[global_allocator]
static ALLOCATOR: Allocator = Allocator;
static HEAP: GlobalTlsf = GlobalTlsf::new();

struct Allocator;

fn layout_of(size: usize) -> Layout {
    // SAFETY: the alignment is a power of two. TLSF checks for itself that a size does not overflow when padded.
    unsafe { Layout::from_size_align_unchecked(size, ALIGNMENT) }
}

/// Running out of memory traps here, which spares each caller its own test for null.
fn granted(block: *mut u8) -> NonNull<u8> {
    NonNull::new(block).unwrap_or_else(|| {
        PANIC.set("it has run out of memory");
        std::arch::wasm32::unreachable()
    })
}

// SAFETY, for all that follows: the callers keep the contract of `GlobalAlloc`, and each block goes back with the
// alignment that it was given. TLSF keeps a block's size in its header, and ignores the size that it is freed with.
#[inline(never)]
unsafe fn allocate(size: usize) -> NonNull<u8> {
    granted(unsafe { HEAP.alloc(layout_of(size)) })
}

#[inline(never)]
unsafe fn free(block: *mut u8) {
    unsafe { HEAP.dealloc(block, layout_of(1)) }
}

#[inline(never)]
unsafe fn resize(block: *mut u8, old_size: usize, new_size: usize) -> NonNull<u8> {
    granted(unsafe { HEAP.realloc(block, layout_of(old_size), new_size) })
}

unsafe impl GlobalAlloc for Allocator {
    #[inline(always)]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        if layout.align() > ALIGNMENT { std::ptr::null_mut() } else { unsafe { allocate(layout.size()).as_ptr() } }
    }

    #[inline(always)]
    unsafe fn dealloc(&self, block: *mut u8, _: Layout) {
        unsafe { free(block) }
    }

    #[inline(always)]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, new_size: usize) -> *mut u8 {
        unsafe { resize(block, layout.size(), new_size).as_ptr() }
    }
}
