//! What `miniwits/debug` reads.

use wasm_bindgen::prelude::wasm_bindgen;

use super::{change, variant_or};
use crate::world::ReportKind;

/// Takes points from the float buffer, and leaves a report in the text buffer.
#[wasm_bindgen]
pub fn inspect(world: u32, kind: u32, which: u32) -> i32 {
    change(world, &mut |world, buffers| {
        let report = world.inspect(variant_or(kind.into(), ReportKind::Settings), which, &buffers.floats)?;
        buffers.put_text(&report);
        Ok(())
    })
}

#[wasm_bindgen]
pub fn set_tracing(world: u32, is_on: u32) -> i32 {
    change(world, &mut |world, _| {
        world.set_tracing(is_on != 0);
        Ok(())
    })
}
