//! A priority queue of word pairs. Every search shares it, so the wasm holds one copy.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::codec::{Described, Input, Layout, Output, Stored};

/// Pops the lowest key first, and of equal keys the lowest tie-break. The bits of a positive float sort as it does.
#[derive(Clone, Default)]
pub struct Heap(BinaryHeap<Reverse<(u64, u64)>>);

impl Heap {
    #[inline(never)]
    pub fn push(&mut self, key: u64, tie_break: u64) {
        self.0.push(Reverse((key, tie_break)));
    }

    #[inline(never)]
    pub fn pop(&mut self) -> Option<(u64, u64)> {
        self.0.pop().map(|entry| entry.0)
    }

    pub fn tie_breaks(&self) -> impl Iterator<Item = u64> {
        self.0.iter().map(|entry| entry.0.1)
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }
}

impl Described for Heap {
    const LAYOUT: &'static Layout = Vec::<(u64, u64)>::LAYOUT;
}

impl Stored for Heap {
    fn write(&self, out: &mut Output) {
        out.count(self.0.len());
        self.0.iter().for_each(|entry| entry.0.write(out));
    }

    fn read(&mut self, input: &mut Input) {
        let Some(length) = input.length() else { return };
        self.clear();
        for _ in 0..length {
            let (key, tie_break) = input.next();
            self.push(key, tie_break);
        }
    }
}
