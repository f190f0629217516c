//! The state of the instance, and the few exports that take plain numbers: they fill in the lists and strings of a call.
#![allow(unsafe_code)]

use std::cell::Cell;
use std::mem::MaybeUninit;
use std::panic::PanicHookInfo;

use glam::Vec2;

use super::Runtime;
use crate::base::flat::{Arguments, REGISTERS, Results};
use crate::base::text::{join, push_letter};

/// From here on, the shim may put together a row of a list.
#[cfg(feature = "codegen")]
pub const ROW_REGISTER: usize = REGISTERS - 16;
/// The list through which strings come in, as UTF-16.
pub const TEXT_LIST: usize = REGISTERS - 1;

#[derive(Default)]
pub struct Instance {
    pub runtime: Runtime,
    pub arguments: Arguments,
    pub results: Results,
    /// The size of the memory, as the shim last heard.
    pub pages: usize,
}

/// Working memory that is kept from call to call.
pub struct Scratch {
    pub bytes: Vec<u8>,
    pub floats: Vec<f32>,
    pub points: Vec<Vec2>,
}

/// At fixed addresses, so that no export spends code on finding them.
static mut INSTANCE: MaybeUninit<Instance> = MaybeUninit::uninit();
static mut SCRATCH: Scratch = Scratch { bytes: Vec::new(), floats: Vec::new(), points: Vec::new() };

// SAFETY, for both: wasm has one thread, and with no imports an export cannot be entered while another runs. The shim
// calls `initialize` first. No caller keeps a reference to a field while it takes another to the same field.
#[inline(always)]
#[allow(static_mut_refs)]
pub fn instance() -> &'static mut Instance {
    unsafe { INSTANCE.assume_init_mut() }
}

#[inline(always)]
#[allow(static_mut_refs)]
pub fn scratch() -> &'static mut Scratch {
    unsafe { &mut SCRATCH }
}

thread_local! {
    /// Why the instance trapped. It starts as the faults that trap without a word.
    pub static PANIC: Cell<&'static str> = const { Cell::new("an index was out of bounds, or the stack overflowed") };
}

/// Call once. Returns the address of the arguments' registers, the first of which holds that of the results'.
#[cfg_attr(target_arch = "wasm32", unsafe(no_mangle))]
extern "C" fn initialize() -> *const f64 {
    std::panic::set_hook(Box::new(|panic| PANIC.set(describe(panic).leak())));
    // SAFETY: nothing else refers to it yet.
    unsafe { INSTANCE = MaybeUninit::new(Instance::default()) };
    let Instance { arguments, results, .. } = instance();
    arguments.registers[0] = results.registers.as_ptr() as usize as f64;
    arguments.registers.as_ptr()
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
#[cfg_attr(target_arch = "wasm32", unsafe(no_mangle))]
extern "C" fn panic_unit(position: usize) -> u32 {
    PANIC.get().as_bytes().get(position).map_or(0, |&unit| unit.into())
}

/// Makes a register stand for a list of this many bytes, and returns where those are to go.
#[cfg_attr(target_arch = "wasm32", unsafe(no_mangle))]
extern "C" fn reserve_list(register: usize, bytes: usize) -> *mut u8 {
    let arguments = &mut instance().arguments;
    arguments.registers[register] = register as f64;
    arguments.reserve_list(register, bytes).as_mut_ptr()
}

/// Keeps what is in [`TEXT_LIST`] as the string with this number.
#[cfg_attr(target_arch = "wasm32", unsafe(no_mangle))]
extern "C" fn keep_string(number: usize) {
    let (arguments, mut text) = (&mut instance().arguments, String::new());
    for letter in char::decode_utf16(arguments.items(TEXT_LIST).iter().copied()) {
        push_letter(&mut text, letter.unwrap_or(char::REPLACEMENT_CHARACTER));
    }
    arguments.set_string(number, text);
}
