//! The exports that the TypeScript shim calls.
//!
//! Only numbers cross, so the module has no imports and needs none of wasm-bindgen's glue, which relies on globals
//! that mini-games lack. Arrays and strings go through the buffers in `buffers`. A result of -1 means that the call
//! was refused: the first register then holds the error's code, and the text buffer its message. An optional number
//! that the game left out arrives as NaN, and an optional handle as 0.

mod agents;
mod brains;
mod buffers;
mod combat;
mod maps;
mod senses;
mod worlds;

use std::cell::RefCell;

use self::buffers::Buffers;
use crate::base::error::Result;
use crate::base::handle::{Handle, Pool};
use crate::base::named::Named;
use crate::world::World;

#[derive(Default)]
struct Runtime {
    worlds: Pool<Box<World>>,
    buffers: Buffers,
}

thread_local! {
    static RUNTIME: RefCell<Runtime> = RefCell::default();
}

/// Takes the work as a trait object, so that every export shares one copy of this.
#[inline(never)]
fn with_runtime(work: &mut dyn FnMut(&mut Runtime) -> Result<u32>) -> i32 {
    RUNTIME.with_borrow_mut(|runtime| match work(runtime) {
        Ok(result) => result as i32,
        Err(error) => {
            runtime.buffers.put(&[f64::from(error.code as u8)]);
            runtime.buffers.put_text(&error.message);
            -1
        }
    })
}

#[inline(never)]
fn with_world(world: u32, work: &mut dyn FnMut(&mut World, &mut Buffers) -> Result<u32>) -> i32 {
    with_runtime(&mut |runtime| work(runtime.worlds.require_mut("world", Handle(world))?, &mut runtime.buffers))
}

/// For work that has no result. Returns 1 if it has left mail for the game, such as aborts.
#[inline(never)]
fn change(world: u32, work: &mut dyn FnMut(&mut World, &mut Buffers) -> Result<()>) -> i32 {
    with_world(world, &mut |world, buffers| work(world, buffers).map(|()| world.brains.state.mail.has_post().into()))
}

fn given(value: f64) -> Option<f64> {
    (!value.is_nan()).then_some(value)
}

fn length_or(value: f64, default: f32) -> f32 {
    given(value).map_or(default, |value| value as f32)
}

fn variant_or<T: Named>(number: f64, default: T) -> T {
    given(number).and_then(|number| T::ALL.get(number as usize).copied()).unwrap_or(default)
}

fn handle_or_none<T>(raw: u32, from_raw: fn(u32) -> T) -> Option<T> {
    (raw != 0).then(|| from_raw(raw))
}
