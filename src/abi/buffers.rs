//! The memory through which everything that is not one number crosses.

use std::cell::Cell;
use std::panic::PanicHookInfo;

use glam::Vec2;
use wasm_bindgen::prelude::wasm_bindgen;

use super::{length_or, with_runtime};
use crate::base::text::{Scanner, join, push_letter};
use crate::dungeon::Dungeon;
use crate::paths::{Path, Spot};

pub struct Buffers {
    /// Results, and the arguments of calls made every frame: a double passed as an argument may be boxed.
    pub registers: [f64; 32],
    pub bytes: Vec<u8>,
    pub floats: Vec<f32>,
    /// UTF-16, which JavaScript reads and writes without a codec.
    text: Vec<u16>,
    /// Strings that the shim has sent once and now refers to by number.
    strings: Vec<String>,
    /// Variables for the agent about to be created: each a name and the registers of a value.
    pub staged: Vec<(u32, [f64; 3])>,
    pub points: Vec<Vec2>,
    /// Results that the shim is about to read.
    words: Vec<i32>,
    pub paths: Vec<Path>,
    pub dungeon: Option<Dungeon>,
}

impl Buffers {
    pub const EMPTY: Self = Self {
        registers: [0.0; 32],
        bytes: Vec::new(),
        floats: Vec::new(),
        text: Vec::new(),
        strings: Vec::new(),
        staged: Vec::new(),
        points: Vec::new(),
        words: Vec::new(),
        paths: Vec::new(),
        dungeon: None,
    };

    #[inline(never)]
    pub fn put(&mut self, values: &[f64]) {
        self.registers[..values.len()].copy_from_slice(values);
    }

    /// Leaves the address and the length of an array in registers 1 and 2.
    pub fn put_array<T>(&mut self, array: &[T]) {
        self.registers[1] = address(array);
        self.registers[2] = array.len() as f64;
    }

    pub fn put_bytes(&mut self, bytes: Vec<u8>) {
        self.put_array(&bytes);
        self.bytes = bytes;
    }

    pub fn put_words(&mut self, words: Vec<i32>) {
        self.put_array(&words);
        self.words = words;
    }

    pub fn put_spot(&mut self, spot: Spot) {
        self.put(&[spot.point.x.into(), spot.point.y.into(), spot.height.into()]);
    }

    #[inline(never)]
    pub fn put_text(&mut self, text: &str) {
        self.text.clear();
        for letter in Scanner::new(text) {
            self.text.extend_from_slice(letter.encode_utf16(&mut [0; 2]));
        }
        (self.registers[1], self.registers[2]) = (address(&self.text), self.text.len() as f64);
    }

    #[inline(never)]
    pub fn text(&self) -> String {
        let mut text = String::new();
        for letter in char::decode_utf16(self.text.iter().copied()) {
            push_letter(&mut text, letter.unwrap_or(char::REPLACEMENT_CHARACTER));
        }
        text
    }

    pub fn string(&self, number: u32) -> &str {
        self.strings.get(number as usize).map_or("", String::as_str)
    }

    /// The point in registers 0 and 1.
    pub fn point(&self) -> Vec2 {
        Vec2::new(self.registers[0] as f32, self.registers[1] as f32)
    }

    /// The point in registers 2 and 3.
    pub fn second_point(&self) -> Vec2 {
        Vec2::new(self.registers[2] as f32, self.registers[3] as f32)
    }

    /// Both points, with the heights in registers 4 and 5.
    #[inline(never)]
    pub fn spots(&self) -> [Spot; 2] {
        let height = |register: usize| length_or(self.registers[register], 0.0);
        [Spot { point: self.point(), height: height(4) }, Spot { point: self.second_point(), height: height(5) }]
    }

    /// The float buffer, read as x and y in turn.
    pub fn take_points(&mut self) -> &[Vec2] {
        self.points.clear();
        self.points.extend(self.floats.as_chunks::<2>().0.iter().map(|&pair| Vec2::from(pair)));
        &self.points
    }
}

pub fn address<T>(array: &[T]) -> f64 {
    array.as_ptr() as usize as f64
}

/// The address and the length of an array.
pub fn extent<T>(array: &[T]) -> [f64; 2] {
    [address(array), array.len() as f64]
}

thread_local! {
    /// Why the instance trapped. It starts as the faults that trap without a word.
    pub static PANIC: Cell<&'static str> = const { Cell::new("an index was out of bounds, or the stack overflowed") };
}

/// Call once. Returns the address of the registers.
#[wasm_bindgen]
pub fn initialize() -> i32 {
    std::panic::set_hook(Box::new(|panic| PANIC.set(describe(panic).leak())));
    with_runtime(&mut |runtime| Ok(address(&runtime.buffers.registers) as u32))
}

/// Only a profiling build knows where a panic struck.
fn describe(panic: &PanicHookInfo) -> String {
    if option_env!("MINIWITS_PROFILE").is_some() {
        return panic.to_string();
    }
    let formatted = panic.payload().downcast_ref::<String>().map(String::as_str);
    join(&[formatted.or(panic.payload().downcast_ref().copied()).unwrap_or("a panic")])
}

/// A byte of the last panic's message, or 0 past its end.
#[wasm_bindgen]
pub fn panic_unit(position: u32) -> u32 {
    PANIC.get().as_bytes().get(position as usize).map_or(0, |&unit| unit.into())
}

fn reserve<T: Clone + Default>(buffer: &mut Vec<T>, length: u32) -> f64 {
    buffer.resize(length as usize, T::default());
    // One large map or brain should not keep its memory for good, but a rollback's should stay from frame to frame.
    buffer.shrink_to(buffer.len().saturating_mul(4).max(4096));
    address(buffer)
}

/// Sizes the buffer of items that are `width` bytes wide: 1 for bytes, 2 for text, 4 for floats. Its address is left
/// in register 1.
#[wasm_bindgen]
pub fn reserve_buffer(width: u32, length: u32) -> i32 {
    with_runtime(&mut |runtime| {
        let buffers = &mut runtime.buffers;
        buffers.registers[1] = match width {
            1 => reserve(&mut buffers.bytes, length),
            2 => reserve(&mut buffers.text, length),
            _ => reserve(&mut buffers.floats, length),
        };
        Ok(0)
    })
}

/// Keeps the text buffer's content as string `number`.
#[wasm_bindgen]
pub fn keep_string(number: u32) -> i32 {
    with_runtime(&mut |runtime| {
        let text = runtime.buffers.text();
        crate::base::handle::put(&mut runtime.buffers.strings, number as usize, text);
        Ok(0)
    })
}
