//! Steering behaviours, used directly.

use glam::Vec2;

use super::{AgentId, SteeringId, World};
use crate::base::error::{Error, ErrorCode, Result, require, require_length, require_point};
use crate::base::flat::{Flat, calls};
use crate::base::text::decimal;
use crate::motion::{Aims, Destination, MoveOptions, Steering};

/// Someone, or somewhere.
#[derive(Clone, Copy, Debug, PartialEq, Flat)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "camelCase"))]
#[non_exhaustive]
pub enum Subject {
    /// An agent, wherever it goes.
    Agent(AgentId),
    /// A fixed point.
    Point(Vec2),
}

/// What an agent's steering behaviours are about.
#[derive(Clone, Copy, Debug, Default, Flat)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct SteerOptions<'a> {
    /// What to seek, arrive at, pursue or follow. If it is an agent, destroying that cancels the order.
    pub target: Option<Subject>,
    /// What to flee or evade. The default is the target.
    pub threat: Option<Subject>,
    /// The agent's place beside a leader who faces along the x axis.
    #[flat(shape = PutBy("putPointObject", &Point))]
    pub offset: Vec2,
    /// The points to follow.
    pub path: &'a [Vec2],
    /// The order ends as arrived this near to the target, or to the end of the path. Without it, it never does.
    pub range: Option<f32>,
}

#[calls]
impl World {
    /// Reads steering behaviours from JSON, as a brain's `Steer` node has them. Any number of agents can share them.
    #[input]
    pub fn define_steering(&mut self, #[flat(shape = Text)] json: &str) -> Result<SteeringId> {
        let steering = self.read_steering(json)?;
        self.motion.define_steering(&steering).map(|number| SteeringId::from_raw(number + 1))
    }

    /// Changes a steering's weights and other settings, for all who use it. Its behaviours must stay, in their order.
    #[input]
    pub fn set_steering(&mut self, steering: SteeringId, #[flat(shape = Text)] json: &str) -> Result<()> {
        let (new, old) = (self.read_steering(json)?, self.steering(steering)?);
        let is_alike = new.behaviors.len() == old.behaviors.len()
            && new.behaviors.iter().zip(&old.behaviors).all(|(new, old)| new.kind == old.kind);
        require(is_alike, "behaviors", "of the same types as before, in the same order")?;
        self.motion.set_steering(steering.to_raw() - 1, new);
        Ok(())
    }

    fn read_steering(&mut self, json: &str) -> Result<Steering> {
        let mut steering = Steering::default();
        self.brains.library.read("the steering", json, &mut steering)?;
        steering.is_held = true;
        Ok(steering)
    }

    fn steering(&self, steering: SteeringId) -> Result<&Steering> {
        self.motion.steering(steering.to_raw().wrapping_sub(1)).filter(|steering| steering.is_held).ok_or_else(|| {
            Error::new(ErrorCode::StaleHandle, &["steering ", &decimal(steering.to_raw() as usize), " does not exist"])
        })
    }

    /// Moves the agent by steering behaviours, in place of any earlier order.
    #[input]
    pub fn steer(&mut self, agent: AgentId, steering: SteeringId, options: &SteerOptions) -> Result<()> {
        let (slot, number) = (self.mobile_slot(agent, MoveOptions::default())?, steering.to_raw().wrapping_sub(1));
        let SteerOptions { target, threat, offset, path, range } = *options;
        let (target, threat) = (self.destination(agent, "target", target)?, self.destination(agent, "threat", threat)?);
        require_point("offset", offset)?;
        require_length("range", range.unwrap_or(0.0))?;
        path.iter().try_for_each(|&point| require_point("path", point))?;
        let definition = self.steering(steering)?;
        let aims = Aims { target, threat, offset, path, range };
        definition.lacks(&aims).map_or(Ok(()), |name| require(false, name, "given for these behaviours"))?;
        self.motion.send_steered(slot, &self.bodies, &self.maps, number, &aims);
        Ok(())
    }

    fn destination(&self, agent: AgentId, name: &str, subject: Option<Subject>) -> Result<Option<Destination>> {
        Ok(match subject {
            Some(Subject::Agent(other)) => {
                self.slot_against(agent, name, other).map(|_| Some(Destination::Agent(other.0)))?
            }
            Some(Subject::Point(point)) => require_point(name, point).map(|()| Some(Destination::Point(point)))?,
            None => None,
        })
    }
}
