//! The nine sections of an ExecPlan.

use serde::Deserialize;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum SectionKind {
    Purpose,
    Progress,
    Discoveries,
    Decisions,
    Outcomes,
    Context,
    PlanOfWork,
    ConcreteSteps,
    Validation,
}
