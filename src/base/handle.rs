//! Generational handles, and the tables that they point into.

use std::collections::VecDeque;

use super::codec::{Input, Output, Stored, stored};
use super::error::{Error, ErrorCode, Result};
use super::text::decimal;

/// A handle's low bits are its slot; the rest are its generation.
pub const SLOT_BITS: u32 = 17;
const SLOTS: usize = 1 << SLOT_BITS;
/// Handles stay below 2^30, so that JavaScript engines never box them.
const HANDLE_END: u32 = 1 << 30;

/// A slot and a generation. Generations start at one, so zero is never a live handle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, bytemuck::Pod, bytemuck::Zeroable)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[repr(transparent)]
pub struct Handle(pub u32);
stored!(Handle { 0 });

impl Handle {
    pub const NONE: Self = Self(0);

    #[inline(always)]
    pub fn slot(self) -> usize {
        self.0 as usize % SLOTS
    }

    #[inline(always)]
    pub fn is_some(self) -> bool {
        self != Self::NONE
    }

    #[cold]
    #[inline(never)]
    pub fn stale(self, name: &str) -> Error {
        Error::new(
            ErrorCode::StaleHandle,
            &[name, " ", &decimal(self.0 as usize), " does not exist, or no longer does"],
        )
    }
}

/// Declares public handle types.
macro_rules! ids {
    ($($(#[$meta:meta])* $name:ident,)+) => {
        $(
            $(#[$meta])*
            #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, bytemuck::Pod, bytemuck::Zeroable)]
            #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
            #[repr(transparent)]
            pub struct $name(pub(crate) $crate::base::handle::Handle);
            $crate::base::codec::stored!($name { 0 });
            $crate::base::flat::plain_data!($name, Handle, |id| [id.to_raw()], |registers, arguments| {
                Self($crate::base::flat::Argument::take(registers, arguments))
            });

            impl $name {
                /// The number that JavaScript sees.
                pub fn to_raw(self) -> u32 {
                    self.0.0
                }

                /// The handle with that number. A wrong number gives a handle that is refused as stale.
                pub fn from_raw(raw: u32) -> Self {
                    Self($crate::base::handle::Handle(raw))
                }
            }
        )+
    };
}
pub(crate) use ids;

/// Hands out handles. The caller keeps the data, in columns indexed by slot.
#[derive(Default)]
pub struct Handles {
    /// Each slot's handle, or `NONE` while it is free.
    live: Vec<Handle>,
    /// The next handle of each free slot, oldest first so that generations wear evenly.
    free: VecDeque<Handle>,
    count: u32,
}
stored!(Handles { live, free, count } if is_sound);

// The derived one is five times the size, for the sake of a queue that is nearly always short.
impl Clone for Handles {
    #[inline(never)]
    fn clone(&self) -> Self {
        let mut free = VecDeque::new();
        (0..self.free.len()).for_each(|at| free.push_back(self.free[at]));
        Self { live: self.live.clone(), free, count: self.count }
    }
}

impl Handles {
    const EMPTY: Self = Self { live: Vec::new(), free: VecDeque::new(), count: 0 };

    /// `kind` names the things in the plural, for the error.
    pub fn create(&mut self, kind: &str) -> Result<Handle> {
        let handle = match self.free.pop_front() {
            Some(handle) => handle,
            None if self.live.len() < SLOTS => {
                self.live.push(Handle::NONE);
                Handle((SLOTS + self.live.len() - 1) as u32)
            }
            None => return Err(full(kind)),
        };
        self.live[handle.slot()] = handle;
        self.count += 1;
        Ok(handle)
    }

    /// Refuses unless `count` more can be created.
    pub fn require_room(&self, kind: &str, count: usize) -> Result<()> {
        if count <= self.free.len() + SLOTS.saturating_sub(self.live.len()) { Ok(()) } else { Err(full(kind)) }
    }

    pub fn destroy(&mut self, slot: usize) {
        let next = std::mem::take(&mut self.live[slot]).0 + SLOTS as u32;
        self.count -= 1;
        // A slot that has used up its generations is retired, so that no stale handle comes back to life.
        if next < HANDLE_END {
            self.free.push_back(Handle(next));
        }
    }

    #[inline(always)]
    pub fn contains(&self, handle: Handle) -> bool {
        handle.is_some() && self.live.get(handle.slot()) == Some(&handle)
    }

    /// The slot of a live handle. `name` is the argument's, for the error.
    #[inline(always)]
    pub fn slot(&self, name: &str, handle: Handle) -> Result<usize> {
        self.require(name, handle).map(|()| handle.slot())
    }

    #[inline(never)]
    fn require(&self, name: &str, handle: Handle) -> Result<()> {
        if self.contains(handle) { Ok(()) } else { Err(handle.stale(name)) }
    }

    #[inline(always)]
    pub fn by_slot(&self) -> &[Handle] {
        &self.live
    }

    pub fn count(&self) -> usize {
        self.count as usize
    }

    /// Whether a table read from a snapshot is one that these methods could have made.
    #[inline(never)]
    fn is_sound(&self) -> bool {
        // Each free handle must find its slot empty, and no other must have taken it.
        let mut all = self.live.clone();
        let mut settle = |handle: Handle| {
            handle.is_some() && all.get_mut(handle.slot()).is_some_and(|old| !std::mem::replace(old, handle).is_some())
        };
        let is_placed =
            |(slot, handle): (usize, &Handle)| !handle.is_some() || handle.slot() == slot && handle.0 < HANDLE_END;
        (0..self.free.len()).all(|at| settle(self.free[at]))
            && all.iter().enumerate().all(is_placed)
            && self.live.iter().filter(|handle| handle.is_some()).count() == self.count()
    }
}

#[cold]
fn full(kind: &str) -> Error {
    Error::new(ErrorCode::Limit, &["there is room for 131072 ", kind, " at most"])
}

/// Writes `value` into a column at a slot that [`Handles::create`] has just given out.
#[inline(never)]
pub fn put<T>(column: &mut Vec<T>, slot: usize, value: T) {
    match column.get_mut(slot) {
        Some(entry) => *entry = value,
        None => column.push(value),
    }
}

/// Whole objects by handle.
#[derive(Clone)]
pub struct Pool<T> {
    handles: Handles,
    items: Vec<Option<T>>,
}
stored!(Pool<T> { handles, items } if is_sound);

impl<T> Default for Pool<T> {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl<T> Pool<T> {
    pub const EMPTY: Self = Self { handles: Handles::EMPTY, items: Vec::new() };

    pub fn insert(&mut self, kind: &str, item: T) -> Result<Handle> {
        let handle = self.handles.create(kind)?;
        put(&mut self.items, handle.slot(), Some(item));
        Ok(handle)
    }

    pub fn remove(&mut self, name: &str, handle: Handle) -> Result<T> {
        let slot = self.handles.slot(name, handle)?;
        self.handles.destroy(slot);
        self.items[slot].take().ok_or_else(|| handle.stale(name))
    }

    #[inline(always)]
    pub fn get(&self, handle: Handle) -> Option<&T> {
        self.items.get(handle.slot())?.as_ref().filter(|_| self.handles.contains(handle))
    }

    #[inline(never)]
    fn find(&self, handle: Handle) -> Option<&T> {
        self.get(handle)
    }

    #[inline(never)]
    pub fn get_mut(&mut self, handle: Handle) -> Option<&mut T> {
        self.get_mut_inline(handle)
    }

    #[inline(always)]
    pub fn get_mut_inline(&mut self, handle: Handle) -> Option<&mut T> {
        self.items.get_mut(handle.slot())?.as_mut().filter(|_| self.handles.contains(handle))
    }

    /// Like [`get`](Self::get), for a handle that the game passed as the argument `name`.
    #[inline(always)]
    pub fn require(&self, name: &str, handle: Handle) -> Result<&T> {
        self.find(handle).ok_or_else(|| handle.stale(name))
    }

    #[inline(always)]
    pub fn require_mut(&mut self, name: &str, handle: Handle) -> Result<&mut T> {
        self.get_mut(handle).ok_or_else(|| handle.stale(name))
    }

    /// A pool with the same handles, and other objects.
    pub fn map<U>(&self, convert: impl Fn(&T) -> U) -> Pool<U> {
        let mut items = Vec::new();
        self.items.iter().for_each(|item| items.push(item.as_ref().map(&convert)));
        Pool { handles: self.handles.clone(), items }
    }

    /// The number of slots, free ones included.
    pub fn slots(&self) -> usize {
        self.items.len()
    }

    /// The handle of what is in a slot, or `NONE`.
    pub fn handle_at(&self, slot: usize) -> Handle {
        self.handles.by_slot()[slot]
    }

    pub fn iter(&self) -> impl Iterator<Item = &T> {
        self.items.iter().flatten()
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.items.iter_mut().flatten()
    }

    pub fn is_sound(&self) -> bool {
        let live = self.handles.by_slot();
        live.len() == self.items.len()
            && live.iter().zip(&self.items).all(|(handle, item)| handle.is_some() == item.is_some())
    }
}

impl<T: Stored + Default> Pool<T> {
    /// Reads a pool, but leaves a gap for each item that `live` has just the same. Returns the slots of the gaps.
    pub fn read_changes(&mut self, live: &Self, input: &mut Input) -> Vec<u32> {
        let (mut gaps, mut scratch) = (Vec::new(), Output::default());
        self.handles.read(input);
        let slots = input.length().unwrap_or(0);
        input.require(slots <= self.handles.live.len());
        for slot in 0..slots.min(self.handles.live.len()) {
            let is_same = live.items.get(slot).is_some_and(|item| input.skip_if_same(item, &mut scratch));
            gaps.extend(is_same.then_some(slot as u32));
            put(&mut self.items, slot, if is_same { None } else { input.next() });
        }
        gaps
    }

    /// Swaps the items in some slots with those of another pool.
    pub fn trade(&mut self, other: &mut Self, slots: &[u32]) {
        slots.iter().for_each(|&slot| std::mem::swap(&mut self.items[slot as usize], &mut other.items[slot as usize]));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_worn_out_slot_is_retired_and_no_handle_repeats() {
        let mut handles = Handles::default();
        let mut seen = std::collections::BTreeSet::new();
        for _ in 0..20_000 {
            let handle = handles.create("things").unwrap();
            assert!(handle.0 < HANDLE_END && seen.insert(handle));
            handles.destroy(handle.slot());
            assert!(!handles.contains(handle));
        }
        assert_eq!(handles.by_slot().len(), 3);
        assert!(handles.is_sound());
    }

    #[test]
    fn a_stored_table_cannot_give_a_slot_out_twice_or_beyond_the_last_generation() {
        let is_sound = |free: &[u32]| {
            let free = free.iter().map(|&raw| Handle(raw)).collect();
            Handles { live: vec![Handle::NONE, Handle(SLOTS as u32 + 1)], free, count: 1 }.is_sound()
        };
        let first = SLOTS as u32;
        assert!(is_sound(&[first]));
        for free in [&[first, 2 * first][..], &[first + 1], &[first + 2], &[0], &[HANDLE_END]] {
            assert!(!is_sound(free), "{free:?}");
        }
    }
}
