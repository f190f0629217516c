//! The one list of a snapshot's sections.

use super::body::{Body, write};
use super::migrations::version_of;
use crate::base::codec::{Described, Layout, LayoutText, Output, layout_of};
use crate::base::handle::Pool;
use crate::paths::PathRequest;
use crate::world::World;

/// Each line has a tag, the section's names in Rust and in a snapshot, and the part of the world that it holds. A line
/// with a `#[cfg]` is left out of the presets that lack it.
macro_rules! sections {
    (
        computed { $($c_tag:literal $c_variant:ident $c_name:ident: $c_type:ty,)+ }
        read_apart { $($(#[$a_meta:meta])* $a_tag:literal $a_variant:ident $a_name:ident: $($a_part:ident).+,)+ }
        durable { $($(#[$d_meta:meta])* $d_tag:literal $d_variant:ident $d_name:ident: $($d_part:ident).+,)+ }
        transient { $($(#[$t_meta:meta])* $t_tag:literal $t_variant:ident $t_name:ident: $($t_part:ident).+,)+ }
    ) => {
        #[derive(Clone, Copy)]
        pub enum Section {
            /// The text that describes all the others.
            Layouts = 127,
            $($c_variant = $c_tag,)+
            $($(#[$a_meta])* $a_variant = $a_tag,)+
            $($(#[$d_meta])* $d_variant = $d_tag,)+
            $($(#[$t_meta])* $t_variant = $t_tag,)+
        }

        pub const SECTIONS: &[(Section, &str, &Layout)] = &[
            $((Section::$c_variant, stringify!($c_name), <$c_type>::LAYOUT),)+
            $($(#[$a_meta])* (Section::$a_variant, stringify!($a_name), layout_of(|w: &World| &w.$($a_part).+)),)+
            $($(#[$d_meta])* (Section::$d_variant, stringify!($d_name), layout_of(|w: &World| &w.$($d_part).+)),)+
            $($(#[$t_meta])* (Section::$t_variant, stringify!($t_name), layout_of(|w: &World| &w.$($t_part).+)),)+
        ];

        impl World {
            /// All but the computed sections.
            pub(super) fn write_all(&self, out: &mut Output) {
                $($(#[$a_meta])* write(out, Section::$a_variant, &self.$($a_part).+);)+
                $($(#[$d_meta])* write(out, Section::$d_variant, &self.$($d_part).+);)+
                $($(#[$t_meta])* write(out, Section::$t_variant, &self.$($t_part).+);)+
            }

            pub(in crate::world) fn read_durable(&mut self, body: &Body) -> Option<()> {
                $($(#[$d_meta])* body.read(Section::$d_variant, &mut self.$($d_part).+)?;)+
                Some(())
            }

            pub(in crate::world) fn read_transient(&mut self, body: &Body) -> Option<()> {
                $($(#[$t_meta])* body.read(Section::$t_variant, &mut self.$($t_part).+)?;)+
                Some(())
            }
        }
    };
}

sections! {
    computed {
        6 Requests requests: Pool<PathRequest>,
        128 Simulation simulation: u32,
    }
    read_apart {
        0 Options options: options,
        3 Maps maps: maps,
        5 Sources sources: brains.library.sources,
    }
    durable {
        1 Clock clock: clock,
        2 StepCount step_count: stepper.count,
        4 Names names: brains.library.names,
        7 Bodies bodies: bodies,
        8 Intents intents: motion.intents,
        9 Knowledge knowledge: perception.knowledge,
        10 Minds minds: brains.state,
        11 Links links: links,
        12 Graphs graphs: graphs,
        13 Claims claims: claims,
        #[cfg(feature = "navmesh")]
        14 Obstacles obstacles: obstacles,
        #[cfg(feature = "learning")]
        15 Learning learning: brains.library.learning,
        #[cfg(feature = "setups")]
        24 Setups setups: setups,
        #[cfg(feature = "tactics")]
        32 Tactics tactics: brains.tactics,
    }
    // Their tags are above that of Simulation.
    transient {
        129 Progress progress: motion.progress,
        130 Report report: stepper.report,
        131 Searches searches: searches,
        #[cfg(feature = "planner")]
        132 PlanSearches plan_searches: brains.planning,
        133 Index index: bodies.index,
        #[cfg(feature = "tactics")]
        140 Queries queries: brains.tactics.runs,
    }
}

/// A line for each section: its tag, name, version and layout.
const fn describe<const ROOM: usize>() -> LayoutText<ROOM> {
    let (mut text, mut rest) = (LayoutText::EMPTY, SECTIONS);
    while let [(section, name, layout), later @ ..] = rest {
        text.number(*section as usize);
        text.text(" ");
        text.text(name);
        text.text(" ");
        text.number(version_of(*section));
        text.text(" ");
        text.layout(layout);
        text.text("\n");
        rest = later;
    }
    text
}

pub static LAYOUTS: [u8; describe::<0>().length] = describe().bytes;
