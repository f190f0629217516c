//! A set of agents' slots, one bit each.

/// It is always walked in the order of the slots, so that order need not be saved.
#[derive(Default)]
pub struct SlotSet(Vec<u32>);

impl SlotSet {
    /// Makes room for the slots below `slots`.
    #[inline(never)]
    pub fn grow(&mut self, slots: usize) {
        self.0.resize(slots.div_ceil(32), 0);
    }

    #[inline(always)]
    pub fn insert(&mut self, slot: usize) {
        self.0[slot / 32] |= 1 << (slot % 32);
    }

    #[inline(always)]
    pub fn remove(&mut self, slot: usize) {
        self.0[slot / 32] &= !(1 << (slot % 32));
    }

    /// The lowest bit of word `n` stands for slot `32 * n`.
    #[inline(always)]
    pub fn words(&self) -> &[u32] {
        &self.0
    }

    #[inline(always)]
    pub fn for_each(&self, mut visit: impl FnMut(usize)) {
        let mut first = 0;
        for &(mut word) in &self.0 {
            while word != 0 {
                visit(first + word.trailing_zeros() as usize);
                word &= word - 1;
            }
            first += 32;
        }
    }

    /// Replaces what `list` holds with the slots.
    #[inline(never)]
    pub fn list(&self, list: &mut Vec<u32>) {
        list.clear();
        self.for_each(|slot| list.push(slot as u32));
    }

    pub fn clear(&mut self) {
        self.0.fill(0);
    }
}
