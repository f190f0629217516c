//! What difficulties and predictors have in common: their variables, and coming back from a snapshot.

use super::{Owner, VarValue, World};
use crate::base::error::Result;
use crate::base::names::Name;
use crate::base::text::join;
use crate::brain::{Scope, Value};

impl World {
    /// Runs `define`. If that is refused, the names that it has brought in are forgotten.
    #[inline(always)]
    pub(super) fn or_forget_names(&mut self, define: &mut impl FnMut(&mut Self) -> Result<()>) -> Result<()> {
        let names = self.brains.library.names.count();
        define(self).inspect_err(|_| self.brains.library.names.truncate(names))
    }

    /// Refuses a variable of the team, or else of the world, that already has a type other than that of `like`.
    #[inline(never)]
    pub(super) fn require_shared(&mut self, team: Option<u32>, name: Name, like: VarValue) -> Result<()> {
        let name = join(&[self.brains.library.names.text(name)]);
        let old = self.find_var(team.map_or(Owner::World, Owner::Team), &name)?;
        self.checked_var(&name, like, old).map(drop)
    }

    #[inline(never)]
    pub(super) fn share(&mut self, team: Option<u32>, name: Name, value: Value) {
        let scope = if team.is_some() { Scope::Team } else { Scope::World };
        self.brains.state.blackboard.put_shared(scope, team.unwrap_or(0) as u8, name, value);
    }

    /// Whether the networks, predictors and directors of a snapshot are whole. Brains are compiled after this.
    pub(super) fn revive_learning(&mut self) -> bool {
        let learning = &self.brains.library.learning;
        let (predictors, directors) = (learning.predictors.items().len(), learning.directors.items().len());
        learning.networks.items().iter().all(|network| network.check().is_ok())
            && (0..predictors).all(|at| self.revive_predictor(at))
            && (0..directors).all(|at| self.revive_director(at))
    }
}
