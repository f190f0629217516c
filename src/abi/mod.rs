//! The wasm module, as the TypeScript shim sees it.
//!
//! Each method marked in a `#[calls]` block is an export that takes a world's handle and returns a [`Status`]. Its
//! arguments and its result are in registers: see `base::flat`. Most such methods are the crate's own API. Those in this
//! folder are for where JavaScript's form of a call differs from Rust's.

mod agents;
#[cfg(target_arch = "wasm32")]
mod allocator;
#[cfg(feature = "brains")]
mod brains;
mod bulk;
#[cfg(feature = "dungeons")]
mod dungeons;
mod instance;
#[cfg(feature = "learning")]
mod learning;
mod maps;
#[cfg(feature = "navmesh")]
mod meshes;
mod paths;
#[cfg(feature = "platformer")]
mod platformers;
mod queries;
mod runtime;
#[cfg(target_feature = "simd128")]
mod simd_check;
#[cfg(feature = "snapshots")]
mod snapshots;
mod stepping;

use self::instance::instance;
#[cfg(feature = "codegen")]
pub(crate) use self::instance::{ROW_REGISTER, TEXT_LIST};
pub(crate) use self::runtime::Runtime;
use crate::base::error::Error;
#[cfg(feature = "codegen")]
use crate::base::flat::Call;
use crate::base::flat::{Flat, Run};
use crate::base::handle::Handle;
use crate::world::World;

#[cfg(feature = "codegen")]
pub(crate) const WORLD_CALLS: &[&[Call<World>]] = &[
    agents::CALLS,
    brains::CALLS,
    #[cfg(feature = "learning")]
    learning::CALLS,
    maps::CALLS,
    #[cfg(feature = "navmesh")]
    meshes::CALLS,
    paths::CALLS,
    #[cfg(feature = "platformer")]
    platformers::CALLS,
    queries::CALLS,
    bulk::CALLS,
    snapshots::CALLS,
    stepping::CALLS,
];
#[cfg(feature = "codegen")]
pub(crate) const RUNTIME_CALLS: &[&[Call<Runtime>]] = &[dungeons::CALLS, runtime::CALLS];

/// The bits of what an export returns. It seldom changes from call to call, so the shim has one comparison to make.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Status {
    /// The result is an error's code and message.
    Refused = 1,
    /// The shim's views of memory are stale.
    MemoryGrew = 2,
    /// There are aborts or events for the game.
    HasMail = 4,
    /// The rest counts the world's slots, in this unit. When that changes, the columns may have moved.
    Slot = 8,
}

/// What a `#[calls]` block can be for.
pub(crate) trait Receiver {
    fn enter(handle: u32, run: Run<Self>) -> u32;
}

impl Receiver for World {
    #[inline(never)]
    fn enter(handle: u32, run: Run<Self>) -> u32 {
        let instance = instance();
        let Some(world) = instance.runtime.worlds.get_mut_inline(Handle(handle)) else {
            return refuse(Handle(handle).stale("world")) | memory_status();
        };
        let refused = run(world, &instance.arguments, &mut instance.results).map_or_else(refuse, |()| 0);
        let has_mail = u32::from(world.mail().has_post());
        refused
            | memory_status()
            | (has_mail * Status::HasMail as u32)
            | (world.bodies.slots() as u32 * Status::Slot as u32)
    }
}

impl Receiver for Runtime {
    #[inline(never)]
    fn enter(_: u32, run: Run<Self>) -> u32 {
        let instance = instance();
        run(&mut instance.runtime, &instance.arguments, &mut instance.results).map_or_else(refuse, |()| 0)
            | memory_status()
    }
}

#[cold]
#[inline(never)]
fn refuse(error: Error) -> u32 {
    instance().results.put(&(error.code(), error.message()));
    Status::Refused as u32
}

/// Some hosts do not detach the old buffer when memory grows, and asking them for the new one is slow.
#[inline(always)]
fn memory_status() -> u32 {
    let instance = instance();
    if instance.arguments.is_large {
        instance.arguments.trim();
    }
    #[cfg(target_arch = "wasm32")]
    if instance.pages != std::arch::wasm32::memory_size(0) {
        instance.pages = std::arch::wasm32::memory_size(0);
        return Status::MemoryGrew as u32;
    }
    0
}

/// A list that the shim reads where it lies.
#[derive(Flat)]
#[flat(result)]
struct Extent {
    address: usize,
    length: usize,
}

impl Extent {
    fn of<T>(items: &[T]) -> Self {
        Self { address: items.as_ptr() as usize, length: items.len() }
    }
}
