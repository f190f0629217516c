//! Paths on random maps, against the `pathfinding` crate.

use miniwits::{Path, PathOptions, PathStatus};
use pathfinding::prelude::dijkstra;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;

use crate::plans::{Cell, Plan, centre, plans, seeded};

/// The oracle wants whole numbers, so it counts in billionths.
const SCALE: f64 = 1e9;

fn cheapest(plan: &Plan, start: Cell, goal: Cell) -> Result<f64, PathStatus> {
    let moves = |&cell: &Cell| plan.moves(cell).into_iter().map(|(next, cost)| (next, (cost * SCALE).round() as u64));
    match dijkstra(&start, moves, |&cell| cell == goal) {
        _ if !plan.is_floor(start) => Err(PathStatus::StartBlocked),
        _ if !plan.is_floor(goal) => Err(PathStatus::GoalBlocked),
        route => route.map(|(_, cost)| cost as f64 / SCALE).ok_or(PathStatus::Unreachable),
    }
}

fn unsmoothed() -> PathOptions {
    let mut options = PathOptions::default();
    options.smooth = false;
    options
}

/// What the plan charges for an unsmoothed path, or `None` if it does not allow one of its moves.
fn cost_of_moves(plan: &Plan, path: &Path) -> Option<f64> {
    let cells: Vec<Cell> = path.points.iter().map(|point| (point.x as i32, point.y as i32)).collect();
    let cost = |pair: &[Cell]| plan.moves(pair[0]).into_iter().find(|(next, _)| *next == pair[1]).map(|(_, cost)| cost);
    cells.windows(2).filter(|pair| pair[0] != pair[1]).map(cost).sum()
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn an_unsmoothed_path_is_a_cheapest_one(mut plan in plans(), ends: [Index; 2], edits in vec(any::<Index>(), 0..30)) {
        let (mut world, map) = plan.build();
        for edit in edits {
            plan.flip(plan.cell(edit), &mut world, map);
        }
        let [start, goal] = ends.map(|end| plan.cell(end));
        let path = world.find_path(map, centre(start), centre(goal), unsmoothed())?;
        match cheapest(&plan, start, goal) {
            Ok(cost) => {
                prop_assert!((path.cost - cost).abs() < 1e-5, "{path:?} should cost {cost}");
                prop_assert!(cost_of_moves(&plan, &path).is_some_and(|walked| (walked - cost).abs() < 1e-5));
            }
            Err(status) => prop_assert_eq!(path.status, status),
        }
    }

    #[test]
    fn smoothing_never_costs_more(plan in plans(), ends: [Index; 2]) {
        let (mut world, map) = plan.build();
        let [start, goal] = ends.map(|end| plan.cell(end));
        let path = world.find_path(map, centre(start), centre(goal), PathOptions::default())?;
        let beeline = f64::from(centre(start).distance(centre(goal)));
        match cheapest(&plan, start, goal) {
            Ok(cost) => prop_assert!((beeline - 1e-5..cost + 1e-5).contains(&path.cost), "{path:?} beside {cost}"),
            Err(status) => prop_assert_eq!(path.status, status),
        }
    }

    #[test]
    fn a_sliced_search_gives_what_the_whole_one_does(
        plan in plans(),
        ends: [Index; 2],
        max_nodes in 1..60u32,
        (smooth, partial, radius) in (any::<bool>(), any::<bool>(), 0.0..1.2f32),
    ) {
        let (mut world, map) = plan.build();
        let [from, to] = ends.map(|end| centre(plan.cell(end)));
        let mut options = PathOptions::default();
        (options.smooth, options.partial, options.radius) = (smooth, partial, radius);
        let search = world.start_path(map, from, to, options)?;
        let sliced = (0..100_000).find_map(|_| world.step_path(search, max_nodes).unwrap());
        prop_assert_eq!(sliced, Some(world.find_path(map, from, to, options)?));
    }

    #[test]
    fn a_search_with_edits_between_its_slices_suits_the_map_at_its_end(
        mut plan in plans(),
        ends: [Index; 2],
        mut edits in vec(any::<Index>(), 0..80),
    ) {
        let (mut world, map) = plan.build();
        let [start, goal] = ends.map(|end| plan.cell(end));
        let search = world.start_path(map, centre(start), centre(goal), unsmoothed())?;
        let path = (0..100_000).find_map(|_| {
            if let Some(edit) = edits.pop() {
                plan.flip(plan.cell(edit), &mut world, map);
            }
            world.step_path(search, 2).unwrap()
        });
        let path = path.expect("the search ends");
        prop_assert_eq!(path.status, cheapest(&plan, start, goal).err().unwrap_or(PathStatus::Found));
        prop_assert!(cost_of_moves(&plan, &path).is_some(), "{path:?} makes a move that is not allowed");
    }
}
