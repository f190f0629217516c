//! The game's searches.

use glam::Vec2;

use crate::base::error::Result;
use crate::base::flat::{Flat, calls};
use crate::paths::{Client, Path, PathOptions, Spot};
use crate::world::{MapId, SearchId, World};

#[derive(Default, Flat)]
struct SearchOptions {
    path: PathOptions,
    from_height: f32,
    to_height: f32,
}

impl SearchOptions {
    fn start(&self, point: Vec2) -> Spot {
        Spot { point, height: self.from_height }
    }

    fn goal(&self, point: Vec2) -> Spot {
        Spot { point, height: self.to_height }
    }

    fn goals(&self, points: &[Vec2]) -> Vec<Spot> {
        points.iter().map(|&point| self.goal(point)).collect()
    }
}

#[derive(Flat)]
#[flat(result)]
struct PathToAny<'a> {
    path: &'a Path,
    goal: i32,
}

#[derive(Flat)]
#[flat(result)]
struct ReachableCell {
    cell: [i32; 2],
    cost: f32,
}

#[calls]
impl World {
    #[export]
    fn search_to(&mut self, map: MapId, from: Vec2, to: Vec2, options: SearchOptions) -> Result<&Path> {
        self.search_now(Client::Direct, map, options.start(from), &[options.goal(to)], options.path)
    }

    #[export]
    fn search_to_any(
        &mut self,
        map: MapId,
        from: Vec2,
        goals: &[Vec2],
        options: SearchOptions,
    ) -> Result<PathToAny<'_>> {
        let path = self.search_now(Client::Direct, map, options.start(from), &options.goals(goals), options.path)?;
        Ok(PathToAny { path, goal: if path.points.is_empty() { -1 } else { path.goal as i32 } })
    }

    #[export]
    fn start_search_to(&mut self, map: MapId, from: Vec2, to: Vec2, options: SearchOptions) -> Result<SearchId> {
        self.start_path_to_any(map, options.start(from), &[options.goal(to)], options.path)
    }

    #[export]
    fn start_search_to_any(
        &mut self,
        map: MapId,
        from: Vec2,
        goals: &[Vec2],
        options: SearchOptions,
    ) -> Result<SearchId> {
        self.start_path_to_any(map, options.start(from), &options.goals(goals), options.path)
    }

    /// Refuses what a search would, and does no more.
    #[export]
    fn check_search_to(&mut self, map: MapId, from: Vec2, to: Vec2, options: SearchOptions) -> Result<()> {
        self.check_search(map, options.start(from), &[options.goal(to)], options.path)
    }

    #[export]
    fn start_background_to(&mut self, map: MapId, from: Vec2, to: Vec2, options: SearchOptions) -> Result<()> {
        self.start_background(map, options.start(from), &[options.goal(to)], options.path)
    }

    #[export]
    fn list_reachable_cells(
        &mut self,
        map: MapId,
        point: Vec2,
        cost: f32,
        options: PathOptions,
    ) -> Result<Vec<ReachableCell>> {
        let cells = self.reachable_cells(map, point, cost, options)?;
        Ok(cells.into_iter().map(|(cell, cost)| ReachableCell { cell, cost }).collect())
    }
}
