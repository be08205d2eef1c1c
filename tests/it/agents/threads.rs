use std::sync::Mutex;
use std::time::Duration;

use planc::agent::{Access, Agent, Program, Request};
use planc::repo::process::Limits;
use planc::repo::progress::Event;
use planc::repo::tree::Tree;

use crate::support::Sandbox;

#[test]
fn agents_at_once_keep_their_own_output_and_each_leaves_no_child() {
    // Each goes on only once the one before it has been cleaned up after, so a child that is stopped too soon shows.
    let script = r#"sleep 600 & echo $! > "child$LANE"
        until [ "$LANE" = 0 ] || [ -e "over$((LANE - 1))" ]; do sleep 0.01; done
        kill -0 $! && echo "lane $LANE" && echo note >&2"#;
    let limits = Limits { time: Duration::from_mins(1), silence: None };
    let agent = Agent { program: Program::Command(script.to_owned()), arguments: Vec::new(), limits };
    let request = Request { prompt: "Work", access: Access::ReadOnly, schema: None, budget: None };
    let sandbox = Sandbox::new();
    let work = |lane: u32| {
        let tree =
            Tree { environment: vec![("LANE".to_owned(), lane.to_string())], ..Tree::at(sandbox.root()) };
        let log = Mutex::new(String::new());
        let reply = request.send(&agent, &tree, &|event| {
            if let Event::Transcript(bytes) = event {
                log.lock().unwrap().push_str(str::from_utf8(bytes).unwrap());
            }
        });
        sandbox.file(&format!("over{lane}"), "");
        let (log, answer) = (log.into_inner().unwrap(), format!("lane {lane}\n"));
        assert_eq!(log.replace("note\n", "").len() + 5, log.len());
        assert_eq!((&log.replace("note\n", ""), &reply.answer.unwrap()), (&answer, &answer));
        assert!(!sandbox.is_running(&format!("child{lane}")));
    };
    std::thread::scope(|scope| (0..4).for_each(|lane| _ = scope.spawn(move || work(lane))));
}
