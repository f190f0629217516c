//! Holding a seat, a job or an attack token while a child runs.

use super::{Build, Child, Only};
use crate::base::error::is_point;
use crate::base::handle::Handle;
use crate::base::math::{min, rotation};
use crate::brain::compile::Compiler;
use crate::brain::expr::{Location, Number, Place, Point, Type, Variable, Waypoint};
use crate::brain::source::{Json, Kind, Text, definition};
use crate::brain::tactics::{MAX_CAPACITY, Standing, Ticket};
use crate::brain::think::{Behavior, Pause, Slots, Status, Think, Tick, Visit, explained};
use crate::paths::Spot;

definition! {
    /// Holds a claim while its child runs, and gives it up however that ends. Without `waiting`, room in the claim is its
    /// leading condition, and it fails when there is none.
    pub struct ClaimNode {
        /// One node.
        children: Only,
        /// The claim's name, such as `"seat"`.
        claim: Text,
        /// Whom it is on, such as `"target"`: each agent has claims of its own. Without it, the whole world shares one.
        of: Option<Place>,
        /// How many may hold it, up to 128. The default is 1.
        capacity: Option<Number>,
        /// What runs while the agent queues for it. The first to come is the first served.
        waiting: Option<Child>,
        /// A point variable that is kept at the agent's own place to stand, round `of` or in its queue.
        place: Option<Text>,
        /// How far the holders' places are from `of`. They are spread evenly round it. The default is 0.
        radius: Option<Number>,
        /// From `of` to the first place in the queue, and from each to the next.
        queue_step: Option<Point>,
    }
}

struct Claim {
    node: ClaimNode,
    place: Option<Variable>,
}

impl Build for ClaimNode {
    fn build<'a>(self, json: Json<'a>, compiler: &mut Compiler<'a>) -> Box<dyn Behavior> {
        let given = json.get("place").filter(|place| place.kind() != Kind::Null);
        if given.is_some() && self.of.is_none() {
            compiler.fault(json, &["\"", "of", "\" is missing"]);
        }
        let place = given.and_then(|place| compiler.variable_of(place, &[Type::Point], "expected a point variable"));
        Box::new(Claim { node: self, place: place.map(|(variable, _)| variable) })
    }
}

/// The agent that the claim is on, and whether it is held.
const SUBJECT: usize = 0;
const IS_HELD: usize = 1;

impl Claim {
    fn ticket(&self, think: &Think, at: Slots) -> Ticket {
        Ticket { name: self.node.claim.0, subject: Handle(think.get(at, SUBJECT)), agent: think.agent, node: at.0 }
    }

    /// `None` if the claim is on someone who is not there.
    fn subject(&self, think: &mut Think) -> Option<Location> {
        think.poll();
        self.node.of.map_or(Some(Waypoint::default().into()), |of| think.locate(of))
    }

    fn capacity(&self, think: &mut Think) -> u32 {
        min(think.length(self.node.capacity, 1.0) as u32, MAX_CAPACITY)
    }

    /// The others who hold it or wait for it, and its capacity.
    fn demand(&self, think: &mut Think) -> Option<(u32, u32)> {
        let subject = self.subject(think)?.agent;
        Some((think.tactics.claims.count(self.node.claim.0, subject, think.agent), self.capacity(think)))
    }

    /// Asks for the claim, and returns whether the node goes on.
    fn renew(&self, think: &mut Think, at: Slots) -> bool {
        let Some(subject @ Location { position: centre, agent, .. }) = self.subject(think) else { return false };
        if think.get(at, SUBJECT) != agent.0 {
            think.abort(self.node.children.0);
            self.stop(think, at, Status::Running);
            think.set(at, SUBJECT, agent.0);
        }
        let (capacity, radius, position) =
            (self.capacity(think), think.length(self.node.radius, 0.0), think.position());
        // A capacity that has since fallen to 0 leaves its holders their seats.
        let seat_place = |seat: u32| centre + rotation(360.0 * seat as f32 / capacity.max(1) as f32) * radius;
        let ticket = self.ticket(think, at);
        let standing =
            think.tactics.claims.request(ticket, capacity, &|seat| seat_place(seat).distance_squared(position));
        think.ticks += 8 + capacity / 4;
        let place = match standing {
            Standing::Holds(seat) => seat_place(seat),
            Standing::Waits(_) if self.node.waiting.is_none() => return false,
            Standing::Waits(ahead) => centre + self.node.queue_step.unwrap_or_default().0 * (ahead + 1) as f32,
        };
        think.set(at, IS_HELD, matches!(standing, Standing::Holds(_)).into());
        if let Some(variable) = self.place.filter(|_| is_point(place)) {
            think.store_point(variable, Spot { point: place, ..think.spot_of(subject) }.into());
        }
        true
    }
}

impl Behavior for Claim {
    fn slots(&self) -> usize {
        2
    }

    fn tick(&self, think: &mut Think, at: Slots, visit: Visit) -> Tick {
        if visit != Visit::Resume && !self.renew(think, at) {
            return Ok(Status::Failure);
        }
        match self.node.waiting {
            Some(waiting) if think.get(at, IS_HELD) == 0 => think.tick(waiting).map(|_| Status::Running),
            waiting => {
                waiting.inspect(|&waiting| think.abort(waiting));
                think.tick(self.node.children.0)
            }
        }
    }

    fn stop(&self, think: &mut Think, at: Slots, _: Status) {
        let ticket = self.ticket(think, at);
        think.tactics.claims.release(ticket);
    }

    fn opens(&self, think: &mut Think, _: Slots) -> Result<Option<bool>, Pause> {
        match self.demand(think) {
            Some(_) if self.node.waiting.is_some() => think.opens(self.node.children.0),
            Some((others, capacity)) if others < capacity => Ok(think.opens(self.node.children.0)?.or(Some(true))),
            _ => Ok(Some(false)),
        }
    }

    explained!();
}

#[cfg(feature = "inspection")]
mod inspect {
    use super::*;
    use crate::brain::inspect::types::{Blocked, Evaluation};
    use crate::brain::inspect::{Explain, Probe};

    impl Explain for Claim {
        fn obstacle(&self, probe: &mut Probe, _: Slots, _: usize) -> Option<Blocked> {
            Some(Blocked::by(match self.demand(probe.think) {
                Some((others, capacity)) => Evaluation::beyond("claimants", others.into(), "<", capacity.into()),
                None => Evaluation::unmet("of.exists"),
            }))
        }
    }
}
