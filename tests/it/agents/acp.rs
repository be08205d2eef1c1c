use std::sync::Mutex;
use std::time::Duration;

use planc::agent::{Access, Agent, FailureKind, Program, Reply, Request};
use planc::repo::process::Limits;
use planc::repo::progress::Event;
use planc::repo::tree::Tree;
use serde_json::{Value, json};

use crate::review::receipt::honest_work;
use crate::support::Sandbox;

/// Each `hear` takes one of planc's messages, and keeps it.
const OPENING: &str = r#"
hear() { read -r line && printf '%s\n' "$line" >> ../heard; }
hear; echo '{"jsonrpc":"2.0","id":1,"result":{"protocolVersion":1}}'
hear; echo '{"jsonrpc":"2.0","id":2,"result":{"sessionId":"s"}}'
hear
"#;

fn send(message: &Value) -> String {
    format!("printf '%s\\n' {}\n", shlex::try_quote(&message.to_string()).unwrap())
}

fn update(update: Value) -> String {
    send(
        &json!({"jsonrpc": "2.0", "method": "session/update", "params": {"sessionId": "s", "update": update}}),
    )
}

fn say(text: &str) -> String {
    update(json!({"sessionUpdate": "agent_message_chunk", "content": {"type": "text", "text": text}}))
}

fn end_turn(id: u32) -> String {
    let usage = json!({"inputTokens": 7, "outputTokens": 3});
    send(&json!({"jsonrpc": "2.0", "id": id, "result": {"stopReason": "end_turn", "usage": usage}}))
}

fn ask_leave(call: Value) -> String {
    let options =
        ["allow_always", "allow_once", "reject_once"].map(|kind| json!({"optionId": kind, "kind": kind}));
    let parameters = json!({"sessionId": "s", "toolCall": call, "options": options});
    send(&json!({"jsonrpc": "2.0", "id": "q", "method": "session/request_permission", "params": parameters}))
        + "hear\n"
}

/// The reply, the warnings, and what the script heard.
fn converse(script: &str) -> (Reply, Vec<String>, Vec<Value>) {
    let sandbox = Sandbox::new();
    sandbox.file("../heard", "");
    let limits = Limits { time: Duration::from_mins(1), silence: None };
    let agent = Agent { program: Program::Acp(script.to_owned()), arguments: Vec::new(), limits };
    let checks = ["make test".to_owned()];
    let request =
        Request { prompt: "Work", access: Access::Edit { checks: &checks }, schema: None, budget: None };
    let warnings = Mutex::new(Vec::new());
    let reply = request.send(&agent, &Tree::at(sandbox.root()), &|event| {
        if let Event::Warning(text) = event {
            warnings.lock().unwrap().push(text.to_owned());
        }
    });
    let heard = sandbox.read("../heard").lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    (reply, warnings.into_inner().unwrap(), heard)
}

#[test]
fn a_turn_gives_its_last_words_and_its_usage_though_the_program_stays() {
    let script = [
        OPENING.to_owned(),
        say("Let me look."),
        update(json!({"sessionUpdate": "tool_call", "toolCallId": "1", "kind": "read"})),
        send(&json!({"jsonrpc": "2.0", "id": 3, "method": "fs/read_text_file", "params": {}}))
            + "hear; echo\n",
        send(&json!({"jsonrpc": "2.0", "method": "_vendor/note"})),
        update(json!({"sessionUpdate": "usage_update", "cost": {"amount": 0.25, "currency": "USD"}})),
        say("Error: 429 "),
        say("is handled."),
        end_turn(3) + "sleep 600",
    ];
    let (reply, _, heard) = converse(&script.concat());
    assert_eq!(reply.answer.unwrap(), "Error: 429 is handled.");
    assert_eq!((reply.usage.input_tokens, reply.usage.cost_usd), (7, Some(0.25)));
    assert_eq!(heard[3]["error"]["code"], -32601);
}

#[test]
fn requests_for_leave_are_answered_by_the_policy() {
    let at = |path: &str| json!([{"path": path}]);
    let cases = [
        (json!({"kind": "edit", "locations": at("a")}), "allow_once"),
        (json!({"kind": "move", "locations": [{"path": "a"}, {"path": "../b"}]}), "reject_once"),
        (
            json!({"kind": "edit", "content": [{"type": "diff", "path": "../c"}], "locations": at("a")}),
            "reject_once",
        ),
        (json!({"kind": "delete"}), "reject_once"),
        (json!({"kind": "read", "locations": at("../home/.gitconfig")}), "reject_once"),
        (json!({"kind": "execute", "rawInput": {"command": ["bash", "-lc", "make test"]}}), "allow_once"),
        (
            json!({"kind": "execute", "title": "make test", "rawInput": {"command": "make deploy"}}),
            "reject_once",
        ),
        (json!({"kind": "execute", "rawInput": {"command": "rm a", "cwd": ".."}}), "reject_once"),
        (json!({"kind": "fetch", "title": "A page"}), "reject_once"),
        (json!({"toolCallId": "announced"}), "allow_once"),
    ];
    let announced = json!({"sessionUpdate": "tool_call", "toolCallId": "announced", "kind": "edit", "locations": at("a")});
    let questions: String = cases.iter().map(|(call, _)| ask_leave(call.clone())).collect();
    let (reply, warnings, heard) =
        converse(&[OPENING, &update(announced), &questions, &end_turn(3)].concat());
    let answers: Vec<_> =
        heard[3..].iter().map(|it| it["result"]["outcome"]["optionId"].as_str().unwrap()).collect();
    assert_eq!(answers, cases.map(|(_, answer)| answer));
    assert!(reply.answer.is_ok() && warnings.len() == 7, "{reply:?} {warnings:?}");
    assert!(warnings[4].contains("denied `make deploy`: it may run only the task's checks"), "{warnings:?}");
}

#[test]
fn an_agent_that_stops_at_a_refusal_is_told_why_once() {
    let refused = ask_leave(json!({"toolCallId": "1", "kind": "execute", "title": "make deploy"}));
    let script = [OPENING, &refused, &end_turn(3), "hear\n", &refused, &say("No way."), &end_turn(4), "hear"];
    let (reply, _, heard) = converse(&script.concat());
    let nudge = heard[4]["params"]["prompt"][0]["text"].as_str().unwrap();
    assert!(nudge.starts_with("`make deploy` was refused") && heard.len() == 6, "{heard:?}");
    assert_eq!((reply.answer.unwrap().as_str(), reply.usage.output_tokens), ("No way.", 6));
}

#[test]
fn a_broken_stream_is_a_classified_failure() {
    use FailureKind::{NotInstalled, NotLoggedIn, Other, OutOfCredit, Protocol, RateLimited};
    let answer =
        |key: &str, value: Value| format!("{OPENING}{}sleep 600", send(&json!({"id": 3, key: value})));
    let error = |code: i32| answer("error", json!({"code": code, "message": "No"}));
    let cases = [
        ("true".to_owned(), Protocol, "cut off before the turn's end, and it exited with 0"),
        ("no-such-agent".to_owned(), NotInstalled, "not found"),
        ("cat".to_owned(), Other, "Method not found"),
        ("echo Welcome; sleep 600".to_owned(), Protocol, "malformed, cut off or out of place: Welcome"),
        (send(&json!({"id": 1, "result": {"protocolVersion": 9}})) + "sleep 600", Protocol, "version is 9"),
        (format!("{OPENING}{}echo Boom >&2; exit 3", say("Half")), Protocol, "exited with 3: Boom"),
        (format!("{OPENING}printf '{{\"id\":3,\"res'"), Protocol, "cut off"),
        (format!("{OPENING}printf '{{\"id\":3,\"res'; sleep 600"), Protocol, "cut off"),
        (format!("{OPENING}printf '\\377\\n'; sleep 600"), Protocol, "malformed"),
        (format!("{OPENING}exec >&-; sleep 600"), Protocol, "cut off"),
        (format!("{OPENING}sleep 600 & exit"), Protocol, "cut off"),
        (format!("{OPENING}cat /dev/zero"), Protocol, "malformed"),
        (format!("{OPENING}{}sleep 600", end_turn(99)), Protocol, "out of place"),
        (answer("result", Value::Null), Protocol, "no stop reason"),
        (answer("result", json!({"stopReason": "max_tokens"})), Other, "max_tokens"),
        (error(-32000), NotLoggedIn, "No"),
        (error(-32003), OutOfCredit, "No"),
        (error(429), RateLimited { reset: None }, "No"),
    ];
    std::thread::scope(|scope| {
        for (script, kind, detail) in &cases {
            scope.spawn(move || {
                let failure = converse(script).0.answer.unwrap_err();
                assert!(failure.kind == *kind && failure.detail.contains(detail), "{script}\n{failure:?}");
            });
        }
    });
}

#[test]
fn a_flag_or_a_variable_names_the_agent() {
    let sandbox = Sandbox::repository();
    honest_work(&sandbox);
    let opinion = json!({"criteria": [{"id": 1, "satisfied": true, "reason": "It doubles."}]});
    let edit = ask_leave(json!({"kind": "edit", "locations": [{"path": "a"}]}));
    sandbox.file("../agent", [OPENING, &edit, &say(&opinion.to_string()), &end_turn(3)].concat());
    let review = "planc review receipt plan 1";
    for line in
        [format!("{review} --agent-acp 'sh ../agent'"), format!("PLANC_AGENT_ACP='sh ../agent' {review}")]
    {
        sandbox.shell(&line).succeeds().says("denied `edit a`: it may only read");
    }
    sandbox.shell(&format!("{review} --agent gemini --agent-acp x")).exits(2).says("cannot be used with");
}
