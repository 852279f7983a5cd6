use crate::error::Result;
use crate::folder::State;
use crate::registry::Registry;

pub(super) fn fill_in(_: &mut State, _: &Registry) -> Result<Vec<String>> {
    Ok(Vec::new())
}
