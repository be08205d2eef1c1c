use super::{AGENTS, ONE_OF_EACH_ADAPTER, Stage, Turn};
use crate::synth::{draft, project};

fn invalid_draft() -> Turn {
    let mut invalid = draft();
    invalid["tasks"][0]["commit"] = "Add it".into();
    Turn::Answer(invalid)
}

#[test]
#[ignore = "needs PLANC_TOOLS"]
fn an_invalid_draft_goes_back_with_its_errors() {
    for agent in AGENTS {
        let stage = Stage::new(vec![invalid_draft(), Turn::Answer(draft())]);
        project(&stage.sandbox);
        stage.shell(&format!("planc synth 'Add parts' --agent {agent}")).succeeds().says("with 4 tasks");
        assert!(stage.heard().contains("the commit is not conventional"), "{agent}");
    }
}

#[test]
#[ignore = "needs PLANC_TOOLS"]
fn a_draft_that_is_never_valid_writes_nothing() {
    for agent in ONE_OF_EACH_ADAPTER {
        let stage = Stage::new(vec![invalid_draft(); 3]);
        project(&stage.sandbox);
        stage
            .shell(&format!("planc synth 'Add parts' --agent {agent}"))
            .exits(1)
            .says("the agent's answer is invalid: tasks[0]");
        assert!(!stage.sandbox.has("specs"));
    }
}
