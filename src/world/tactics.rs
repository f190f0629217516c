//! The game's own queries, its part in claims, and danger zones.

use glam::Vec2;

use super::{AgentId, Area, World};
use crate::base::error::{Result, require, require_length, require_point};
use crate::base::flat::calls;
use crate::base::handle::Handle;
use crate::base::names::Name;
use crate::brain::query::Candidate;
use crate::brain::tactics::{MAX_CAPACITY, Standing, Ticket};

#[calls]
impl World {
    /// Runs a query as a `Find` node of the agent would, at once, and returns up to `limit` candidates, the best first. The
    /// query is that node's JSON without `type` and `into`. `points` take the place of the agent's waypoints.
    pub fn find_best(
        &mut self,
        agent: AgentId,
        query: &str,
        points: Option<&[Vec2]>,
        limit: usize,
    ) -> Result<Vec<Candidate>> {
        let slot = self.slot(agent)?;
        require(limit > 0, "limit", "at least 1")?;
        points.into_iter().flatten().try_for_each(|&point| require_point("points", point))?;
        let (brains, mut scene) = self.brains_and_scene();
        brains.find_best(slot, &mut scene, query, points, limit)
    }

    #[export]
    pub(crate) fn list_best(
        &mut self,
        agent: AgentId,
        #[flat(shape = Text)] query: &str,
        points: &[Vec2],
        has_points: bool,
        limit: f64,
    ) -> Result<Vec<Candidate>> {
        self.find_best(agent, query, has_points.then_some(points), limit as usize)
    }

    /// Takes a seat in the claim called `name`, on agent `of` or else on the world, as a `Claim` node does. Returns false if
    /// it is full. It lasts until it is released, or either agent is destroyed.
    #[input]
    pub fn claim(
        &mut self,
        agent: AgentId,
        name: &str,
        of: Option<AgentId>,
        #[flat(shape = Integer)] capacity: u32,
    ) -> Result<bool> {
        let subject = self.slot(agent).and_then(|_| self.subject_of_claim(of))?;
        require((1..=MAX_CAPACITY).contains(&capacity), "capacity", "a whole number from 1 to 128")?;
        let ticket = Ticket { name: self.brains.library.names.intern(name)?, subject, agent: agent.0, node: 0 };
        let claims = &mut self.brains.tactics.claims;
        let is_held = matches!(claims.request(ticket, capacity, &|_| 0.0), Standing::Holds(_));
        if !is_held {
            claims.release(ticket);
        }
        Ok(is_held)
    }

    /// Gives up what [`claim`](Self::claim) took. What a node holds is the node's to give up.
    #[input]
    pub fn release_claim(&mut self, agent: AgentId, name: &str, of: Option<AgentId>) -> Result<()> {
        let subject = self.slot(agent).and_then(|_| self.subject_of_claim(of))?;
        if let Some(name) = self.brains.library.names.find(name) {
            self.brains.tactics.claims.release(Ticket { name, subject, agent: agent.0, node: 0 });
        }
        Ok(())
    }

    /// Those who hold a claim, or with `waiting` those who queue for it, in the order in which they came.
    #[export]
    pub fn claimants(&self, name: &str, of: Option<AgentId>, waiting: bool) -> Result<Vec<AgentId>> {
        let (subject, name) =
            (self.subject_of_claim(of)?, self.brains.library.names.find(name).unwrap_or(Name(u32::MAX)));
        let agents = self.brains.tactics.claims.agents(name, subject);
        Ok(agents.filter(|&(_, holds)| holds != waiting).map(|(agent, _)| AgentId(agent)).collect())
    }

    fn subject_of_claim(&self, of: Option<AgentId>) -> Result<Handle> {
        of.map_or(Ok(Handle::NONE), |of| self.bodies.handles.slot("of", of.0).map(|_| of.0))
    }

    /// Marks a circle as dangerous for a while. Expressions read it as `danger(place)`.
    #[input]
    pub fn add_danger_circle(&mut self, centre: Vec2, radius: f32, seconds: f64) -> Result<()> {
        self.add_danger(Area::Circle(centre, radius), 0.0, seconds)
    }

    /// The same for a sector, whose whole `angle` is in degrees.
    #[input]
    pub fn add_danger_sector(
        &mut self,
        apex: Vec2,
        radius: f32,
        direction: Vec2,
        angle: f32,
        seconds: f64,
    ) -> Result<()> {
        self.add_danger(Area::Sector(apex, radius, direction, angle), 0.0, seconds)
    }

    /// The same for a box with these opposite corners.
    #[input]
    pub fn add_danger_box(&mut self, from: Vec2, to: Vec2, seconds: f64) -> Result<()> {
        self.add_danger(Area::Box(from, to), 0.0, seconds)
    }

    /// The same for a line with round ends.
    #[input]
    pub fn add_danger_line(&mut self, from: Vec2, to: Vec2, width: f32, seconds: f64) -> Result<()> {
        require_length("width", width)?;
        self.add_danger(Area::Ray(from, to, None), 0.5 * width, seconds)
    }

    /// Where the dash that the agent is winding up or making will end.
    #[export]
    pub fn dash_end(&self, agent: AgentId) -> Result<Option<Vec2>> {
        self.slot(agent).map(|_| self.brains.tactics.dashes.of(agent.0).map(|dash| dash.to.point))
    }

    fn add_danger(&mut self, area: Area, margin: f32, seconds: f64) -> Result<()> {
        let (shape, steps) = (self.checked_shape(area)?, self.steps_in(seconds)?);
        self.brains.tactics.zones.add(shape, margin, self.stepper.count, steps)?;
        self.motion.note_zone(self.stepper.count.saturating_add(steps));
        Ok(())
    }
}
