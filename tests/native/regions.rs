//! Whether two places are connected is known without a search, however the walls have been edited.

use std::collections::BTreeSet;

use miniwits::{PathOptions, PathStatus, Vec2};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;

use crate::plans::{Cell, Plan, plans, seeded};

/// Whether the square of `size` cells whose lowest is `(x, y)` is all floor.
fn fits(plan: &Plan, (x, y): Cell, size: i32) -> bool {
    (0..size * size).all(|at| plan.is_floor((x + at % size, y + at / size)))
}

/// Diagonal moves never cut a corner, so they connect nothing that straight ones do not.
fn flood(plan: &Plan, start: Cell, size: i32) -> BTreeSet<Cell> {
    let (mut reached, mut waiting) = (BTreeSet::new(), vec![start]);
    while let Some((x, y)) = waiting.pop() {
        if fits(plan, (x, y), size) && reached.insert((x, y)) {
            waiting.extend([(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]);
        }
    }
    reached
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn the_first_slice_tells_what_a_flood_fill_does(
        mut plan in plans(),
        size in 1..=3,
        rounds in vec(any::<[Index; 2]>(), 1..40),
    ) {
        let (mut world, map) = plan.build();
        let mut options = PathOptions::default();
        options.radius = size as f32 / 2.0;
        let middle = |(x, y): Cell| Vec2::new(x as f32, y as f32) + size as f32 / 2.0;
        for [edit, start] in rounds {
            plan.flip(plan.cell(edit), &mut world, map);
            let cells = (0..plan.width * plan.height).map(|at| (at % plan.width, at / plan.width));
            let places: Vec<Cell> = cells.filter(|&cell| fits(&plan, cell, size)).collect();
            if places.is_empty() {
                continue;
            }
            let start = *start.get(&places);
            let reached = flood(&plan, start, size);
            for goal in places {
                let search = world.start_path(map, middle(start), middle(goal), options)?;
                let status = world.step_path(search, 1)?.map(|path| path.status);
                if status.is_none() {
                    world.cancel_path(search)?;
                }
                let expected = if reached.contains(&goal) { PathStatus::Found } else { PathStatus::Unreachable };
                prop_assert_eq!(status.unwrap_or(PathStatus::Found), expected, "from {:?} to {:?}", start, goal);
            }
        }
    }
}
