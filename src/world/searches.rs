//! The game's own searches. These never touch what the agents use, so they cannot put two devices out of step.

use super::{MapId, SearchId, World};
use crate::base::budget::{Meter, TICKS_PER_UNIT};
use crate::base::codec::stored;
use crate::base::error::{Result, require, require_length};
use crate::base::flat::calls;
use crate::base::handle::{Handle, Pool};
use crate::base::random::Random;
use crate::base::shift::shifted;
use crate::map::{Maps, PathSearch};
use crate::paths::{Client, Path, PathOptions, PathRequest, PathStatus, Spot};

const MAX_GOALS: usize = 65_536;

#[derive(Default)]
pub struct Searches {
    sliced: Pool<Box<PathSearch>>,
    /// For random points that the game gives no seed for.
    pub random: Random,
    /// The search for direct calls, and its cache.
    pub direct: Box<PathSearch>,
    /// The work units of the last of those, or of the last slice.
    work: f64,
    /// The one that the shim runs for promises.
    #[cfg_attr(not(feature = "abi"), allow(dead_code, reason = "only the shim has promises"))]
    background: Box<PathSearch>,
    /// A sliced search that has ended, kept for its memory.
    spare: Box<PathSearch>,
}
stored!(Searches { sliced, random } skip { direct, work, background, spare });
shifted!(Searches { sliced });

impl Searches {
    /// What each was asked, which is all that a later version needs to start it again.
    pub fn requests(&self) -> Pool<PathRequest> {
        self.sliced.map(|search| search.request.clone())
    }

    /// A sliced search, or with no handle the last to end.
    pub fn sliced_or_ended(&self, search: Handle) -> Result<&PathSearch> {
        Ok(if search.is_some() { self.sliced.require("search", search)? } else { &self.spare })
    }

    pub fn restart(&mut self, requests: &Pool<PathRequest>) {
        self.sliced =
            requests.map(|request| Box::new(PathSearch { request: request.clone(), ..PathSearch::default() }));
    }

    /// Builds the layers that restored searches run on. False if one is impossible.
    pub fn revive(&self, maps: &mut Maps) -> bool {
        let is_possible = |PathRequest { map, goals, options, .. }: &PathRequest| {
            !goals.is_empty() && maps.get_mut(*map).is_none_or(|map| map.admit(options.radius).is_ok())
        };
        self.sliced.iter().map(|search| &search.request).all(is_possible)
    }
}

/// Returns whether the search has ended, and leaves the slice's work units in `work`.
fn advance(search: &mut PathSearch, maps: &Maps, max_nodes: u32, work: &mut f64) -> Result<bool> {
    require(max_nodes > 0, "maxNodes", "at least 1")?;
    let (map, mut meter) = (maps.get(search.request.map), Meter::new(u64::from(max_nodes) * u64::from(TICKS_PER_UNIT)));
    if map.is_none() {
        search.path.reset(PathStatus::Cancelled);
    }
    let has_ended = map.is_none_or(|map| search.advance(map, &mut meter));
    *work = meter.spent() as f64 / f64::from(TICKS_PER_UNIT);
    Ok(has_ended)
}

#[calls]
impl World {
    /// Finds a path at once, outside the budget.
    pub fn find_path(
        &mut self,
        map: MapId,
        from: impl Into<Spot>,
        to: impl Into<Spot>,
        options: PathOptions,
    ) -> Result<Path> {
        self.find_path_to_any(map, from.into(), &[to.into()], options)
    }

    /// Finds the path to whichever goal is cheapest to reach.
    pub fn find_path_to_any(&mut self, map: MapId, from: Spot, goals: &[Spot], options: PathOptions) -> Result<Path> {
        self.search_now(Client::Direct, map, from, goals, options).cloned()
    }

    pub(crate) fn search_now(
        &mut self,
        client: Client,
        map: MapId,
        from: Spot,
        goals: &[Spot],
        options: PathOptions,
    ) -> Result<&Path> {
        self.set_up_search(&mut |searches| &mut searches.direct, client, map, from, goals, options)?;
        let (Searches { direct, work, .. }, mut meter) = (&mut self.searches, Meter::UNLIMITED);
        direct.advance(self.maps.require("map", map.0)?, &mut meter);
        *work = meter.spent() as f64 / f64::from(TICKS_PER_UNIT);
        Ok(&direct.path)
    }

    /// The work units that the last path found at once, or the last slice, took. One is about a node of a search.
    #[export]
    pub fn last_path_work(&self) -> f64 {
        self.searches.work
    }

    /// Begins a search that [`step_path`](Self::step_path) carries out.
    pub fn start_path(
        &mut self,
        map: MapId,
        from: impl Into<Spot>,
        to: impl Into<Spot>,
        options: PathOptions,
    ) -> Result<SearchId> {
        self.start_path_to_any(map, from.into(), &[to.into()], options)
    }

    /// The same, to whichever goal is cheapest to reach.
    pub fn start_path_to_any(
        &mut self,
        map: MapId,
        from: Spot,
        goals: &[Spot],
        options: PathOptions,
    ) -> Result<SearchId> {
        self.set_up_search(&mut |searches| &mut searches.spare, Client::Sliced, map, from, goals, options)?;
        self.searches.sliced.insert("searches", std::mem::take(&mut self.searches.spare)).map(SearchId)
    }

    /// Expands up to `max_nodes`, or does as much other work. Returns the path when it ends, which frees the handle.
    pub fn step_path(&mut self, search: SearchId, max_nodes: u32) -> Result<Option<Path>> {
        Ok(self.step_search(search, max_nodes)?.cloned())
    }

    #[export]
    pub(crate) fn step_search(&mut self, search: SearchId, max_nodes: u32) -> Result<Option<&Path>> {
        let Searches { sliced, work, .. } = &mut self.searches;
        if !advance(sliced.require_mut("search", search.0)?, &self.maps, max_nodes, work)? {
            return Ok(None);
        }
        self.cancel_path(search).map(|()| Some(&self.searches.spare.path))
    }

    /// Abandons a search, and frees its handle.
    #[export]
    pub fn cancel_path(&mut self, search: SearchId) -> Result<()> {
        self.searches.sliced.remove("search", search.0).map(|ended| self.searches.spare = ended)
    }

    /// Replaces the one search that is in no snapshot.
    #[cfg(feature = "abi")]
    pub(crate) fn start_background(
        &mut self,
        map: MapId,
        from: Spot,
        goals: &[Spot],
        options: PathOptions,
    ) -> Result<()> {
        self.set_up_search(&mut |searches| &mut searches.background, Client::Sliced, map, from, goals, options)
    }

    #[cfg(feature = "abi")]
    #[export]
    pub(crate) fn step_background(&mut self, max_nodes: u32) -> Result<Option<&Path>> {
        let search = &mut self.searches.background;
        Ok(advance(search, &self.maps, max_nodes, &mut 0.0)?.then_some(&search.path))
    }

    pub(crate) fn check_search(&mut self, map: MapId, from: Spot, goals: &[Spot], options: PathOptions) -> Result<()> {
        let map = self.maps.require_mut("map", map.0)?;
        from.check("fromX and fromY")?;
        require((1..=MAX_GOALS).contains(&goals.len()), "goals", "from 1 to 65536 points")?;
        goals
            .iter()
            .try_for_each(|goal| goal.check(if goals.len() == 1 { "toX and toY, or goals," } else { "goals" }))?;
        require_length("radius", options.radius)?;
        map.require_method(options.method)?;
        map.admit(options.radius)
    }

    pub(super) fn set_up_search(
        &mut self,
        which: &mut dyn FnMut(&mut Searches) -> &mut Box<PathSearch>,
        client: Client,
        map: MapId,
        from: Spot,
        goals: &[Spot],
        options: PathOptions,
    ) -> Result<()> {
        self.check_search(map, from, goals, options)?;
        let (base, search) = (self.base_of(map)?, which(&mut self.searches));
        search.start(client, map.0, from, goals, options);
        for claim in self.claims.iter().filter(|claim| options.avoid_occupied && claim.map == base) {
            search.request.occupied.push(claim.cell.pack());
        }
        Ok(())
    }
}
