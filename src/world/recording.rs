//! Where every `#[input]` method reports itself.

use super::World;
use crate::base::flat::{Call, Recorded};

impl World {
    #[inline(always)]
    pub(crate) fn is_recording(&self) -> bool {
        false
    }

    pub(crate) fn begin_input(&mut self, _call: &'static Call<Self>, _arguments: &[&dyn Recorded]) {}

    /// `result` is `None` if the call was refused.
    pub(crate) fn end_input(&mut self, _result: Option<&dyn Recorded>) {}
}
