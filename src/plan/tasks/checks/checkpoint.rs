//! Units that ask for no change.

use crate::plan::tasks::TaskPlan;
use crate::text::prose;

impl TaskPlan<'_> {
    /// Whether a unit is plainly a checkpoint, which is done without a change when its checks pass.
    pub fn is_checkpoint(&self, unit: usize) -> bool {
        let title = self.title_of(&self.units[unit]).to_ascii_lowercase();
        title.contains("[verify]")
            || prose::opens_with_any(&title, &["checkpoint", "run"])
            || prose::has_phrase(&title, "if needed")
    }
}
