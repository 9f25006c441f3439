//! The program's allocator: mimalloc, behind a stack of each thread's latest small blocks.
//!
//! Lua frees small tables by the thousand. mimalloc hands their memory out again only after it has
//! gone round all its pages, by when it has left the processor's cache. A stack reuses it at once.

use std::alloc::{GlobalAlloc, Layout};
use std::cell::Cell;
use std::ptr::{copy_nonoverlapping, null_mut};

use mimalloc::MiMalloc;

#[global_allocator]
static ALLOCATOR: Recycler = Recycler;

/// A small block's size is a multiple of this, and so is its address.
const GRAIN: usize = 16;
const SIZES: usize = 32;

/// The most bytes that a thread keeps in blocks of one size.
const KEPT: usize = 128 << 10;

/// Free blocks, each of which starts with the address of the next.
struct Stack {
    top: Cell<*mut u8>,
    bytes: Cell<usize>,
}

struct Stacks([Stack; SIZES]);

thread_local! {
    static STACKS: Stacks = const {
        Stacks([const { Stack { top: Cell::new(null_mut()), bytes: Cell::new(0) } }; SIZES])
    };
}

impl Stacks {
    #[inline]
    fn pop(&self, block: Layout) -> Option<*mut u8> {
        let stack = &self.0[block.size() / GRAIN - 1];
        let top = Some(stack.top.get()).filter(|top| !top.is_null())?;
        // SAFETY: `push` wrote the address, and nothing else has had the block since.
        stack.top.set(unsafe { top.cast::<*mut u8>().read() });
        stack.bytes.set(stack.bytes.get() - block.size());
        Some(top)
    }

    /// Says whether there was room. `free` must be a block of this layout that nothing else uses.
    #[inline]
    unsafe fn push(&self, free: *mut u8, block: Layout) -> bool {
        let stack = &self.0[block.size() / GRAIN - 1];
        let has_room = stack.bytes.get() < KEPT;
        if has_room {
            // SAFETY: a block is large enough for an address, and aligned for one.
            unsafe { free.cast::<*mut u8>().write(stack.top.replace(free)) };
            stack.bytes.set(stack.bytes.get() + block.size());
        }
        has_room
    }
}

impl Drop for Stacks {
    fn drop(&mut self) {
        for block in (1..=SIZES).filter_map(|grains| small_block(grains * GRAIN, GRAIN)) {
            while let Some(free) = self.pop(block) {
                // SAFETY: every small block came from mimalloc with this layout.
                unsafe { MiMalloc.dealloc(free, block) };
            }
        }
    }
}

/// The small block that serves a request, if one does.
#[inline]
fn small_block(size: usize, align: usize) -> Option<Layout> {
    let is_small = (1..=SIZES * GRAIN).contains(&size) && align <= GRAIN;
    is_small.then(|| Layout::from_size_align(size.next_multiple_of(GRAIN), GRAIN).ok())?
}

struct Recycler;

// SAFETY: a request is always served by, and freed as, the block that `small_block` gives for its
// layout. A thread that is ending has no stacks, and goes straight to mimalloc.
unsafe impl GlobalAlloc for Recycler {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        let block = small_block(layout.size(), layout.align());
        let kept = block.and_then(|block| STACKS.try_with(|stacks| stacks.pop(block)).ok()?);
        kept.unwrap_or_else(|| unsafe { MiMalloc.alloc(block.unwrap_or(layout)) })
    }

    #[inline]
    unsafe fn dealloc(&self, free: *mut u8, layout: Layout) {
        let block = small_block(layout.size(), layout.align());
        let keep = |block| STACKS.try_with(|stacks| unsafe { stacks.push(free, block) }).ok();
        if block.and_then(keep) != Some(true) {
            unsafe { MiMalloc.dealloc(free, block.unwrap_or(layout)) }
        }
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        let block = small_block(layout.size(), layout.align());
        unsafe { MiMalloc.alloc_zeroed(block.unwrap_or(layout)) }
    }

    #[inline]
    unsafe fn realloc(&self, old: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        match [layout.size(), size].map(|size| small_block(size, layout.align())) {
            [None, None] => unsafe { MiMalloc.realloc(old, layout, size) },
            [before, after] if before == after => old,
            _ => unsafe {
                let new = self.alloc(Layout::from_size_align_unchecked(size, layout.align()));
                if !new.is_null() {
                    copy_nonoverlapping(old, new, layout.size().min(size));
                    self.dealloc(old, layout);
                }
                new
            },
        }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_block_keeps_its_bytes_as_it_grows_and_may_be_freed_by_another_thread() {
        let grown = |length: usize| {
            let mut bytes = Vec::new();
            for byte in 0..length {
                bytes.reserve_exact(1);
                bytes.push(byte as u8);
            }
            bytes
        };
        let made = std::thread::spawn(move || Vec::from_iter((0..600).map(grown)));
        for (length, bytes) in made.join().unwrap().into_iter().enumerate() {
            assert!(bytes.into_iter().eq((0..length).map(|byte| byte as u8)));
            assert!(vec![0_u8; length].iter().all(|byte| *byte == 0));
        }
    }
}
