use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdout, Stdio};

use serde_json::{Value, json};

use crate::support::{Sandbox, column};

struct Client(Child, BufReader<ChildStdout>);

impl Client {
    fn start(sandbox: &Sandbox) -> Self {
        let mut server =
            sandbox.command("planc").arg("mcp").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let output = BufReader::new(server.stdout.take().unwrap());
        Self(server, output)
    }

    fn initialized(mut self) -> Self {
        let hello = json!({"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": {"name": "test", "version": "1"}});
        assert_eq!(self.request("initialize", hello)["result"]["serverInfo"]["name"], "planc");
        writeln!(
            self.0.stdin.as_ref().unwrap(),
            "{}",
            json!({"jsonrpc": "2.0", "method": "notifications/initialized"})
        )
        .unwrap();
        self
    }

    fn send(&mut self, line: &str) -> Value {
        writeln!(self.0.stdin.as_ref().unwrap(), "{line}").unwrap();
        serde_json::from_str(&self.1.by_ref().lines().next().unwrap().unwrap()).unwrap()
    }

    fn request(&mut self, method: &str, params: Value) -> Value {
        self.send(&json!({"jsonrpc": "2.0", "id": 1, "method": method, "params": params}).to_string())
    }

    #[track_caller]
    fn check(&mut self, tool: &str, arguments: Value, expected: Result<&str, &str>) {
        let result =
            self.request("tools/call", json!({"name": tool, "arguments": arguments}))["result"].take();
        assert_eq!(result["isError"] == true, expected.is_err(), "{result}");
        assert!(
            result["content"][0]["text"].as_str().unwrap().contains(expected.unwrap_or_else(|text| text)),
            "{result}"
        );
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        self.0.stdin.take();
        assert!(self.0.wait().unwrap().success() || std::thread::panicking());
    }
}

#[test]
fn the_tools_are_few_small_and_read_only() {
    let sandbox = Sandbox::repository();
    sandbox.file("docs/plans/1.md", include_str!("../../examples/1-search-notes.md")).file("f", "a\n");
    sandbox.file(
        "edit.toml",
        "[tasks.TASK-1]\nacceptance = ['touch ran']\n[[tasks.TASK-1.changes]]\nfile = 'f'\nappend = 'b'",
    );
    let before = sandbox.tree();
    let mut client = Client::start(&sandbox).initialized();
    let list = client.request("tools/list", json!({}));
    assert!(list.to_string().len() <= 3000);
    assert_eq!(column(&list["result"]["tools"], "/annotations/readOnlyHint"), json!(vec![true; 5]));
    client.check("status", json!({}), Ok("docs/plans/1.md: active, 2/4; next: 3"));
    client.check("next", json!({}), Ok(r#""id":"3""#));
    client.check("digest", json!({"plan": "docs/plans/1.md"}), Ok("DECISION_NO_RATIONALE"));
    client.check("check", json!({"path": ".", "all": true}), Ok("info[DECISION_NO_RATIONALE]"));
    client.check("preview", json!({"plan": "edit.toml"}), Ok("+b"));
    assert!(sandbox.tree() == before && !sandbox.has(".planc"));
}

#[test]
fn nothing_outside_the_project_is_read() {
    let sandbox = Sandbox::new();
    sandbox
        .file("../home/p.md", "# Secret\n- [ ] secret")
        .shell("mkdir -p docs/plans && ln -s ../../../home/p.md docs/plans/p.md")
        .succeeds();
    let mut client = Client::start(&sandbox).initialized();
    for plan in [json!("../home/p.md"), json!(sandbox.home().join("p.md")), json!("docs/plans/p.md")] {
        client.check("next", json!({"plan": plan}), Err("leaves the project root"));
    }
    assert!(
        !client
            .request("tools/call", json!({"name": "digest", "arguments": {"full": true}}))
            .to_string()
            .contains("Secret")
    );
}

#[test]
fn malformed_input_is_answered_and_the_server_goes_on() {
    let sandbox = Sandbox::new();
    let mut client = Client::start(&sandbox);
    assert_eq!(client.send("{nonsense")["error"]["code"], -32700);
    assert!(client.request("tools/call", json!({"name": "status"})).get("id").is_some());
    let mut client = client.initialized();
    let bad_notification = json!({"jsonrpc": "2.0", "method": "notifications/cancelled", "params": 3});
    assert_eq!(client.send(&format!("{bad_notification}\n{}", json!({"id": 7})))["id"], 7);
    client.check("status", json!({"path": "nothing.md"}), Err("cannot read"));
    assert!(
        client.request("tools/call", json!({"name": "run"}))["error"]["message"]
            .to_string()
            .contains("no tool run")
    );
    client.check("next", json!({"plan": 1}), Err("plan: invalid type"));
    client.check("status", json!({}), Ok("None."));
}

#[test]
fn the_handshake_agrees_on_a_revision() {
    let sandbox = Sandbox::new();
    let mut client = Client::start(&sandbox);
    assert_eq!(client.request("ping", json!({}))["result"], json!({}));
    assert_eq!(client.request("tools/list", json!({}))["error"]["code"], -32602);
    assert_eq!(client.request("initialize", json!({}))["error"]["code"], -32602);
    for (asked, agreed) in [("2024-11-05", "2024-11-05"), ("2026-07-28", "2025-11-25"), ("1", "2025-11-25")] {
        let answer = client.request("initialize", json!({"protocolVersion": asked}));
        assert_eq!(answer["result"]["protocolVersion"], agreed);
    }
    assert_eq!(client.request("resources/list", json!({}))["error"]["code"], -32601);
    assert!(client.request("tools/list", json!({}))["result"].get("resultType").is_none());
}

#[test]
fn a_request_that_names_its_revision_needs_no_handshake() {
    let sandbox = Sandbox::new();
    let mut client = Client::start(&sandbox);
    let naming = |revision: &str| {
        json!({"name": "status", "_meta": {
            "io.modelcontextprotocol/protocolVersion": revision,
            "io.modelcontextprotocol/clientCapabilities": {},
        }})
    };
    let found = client.request("server/discover", naming("2026-07-28"))["result"].take();
    assert_eq!((&found["supportedVersions"][4], &found["ttlMs"]), (&json!("2026-07-28"), &json!(0)));
    assert_eq!(client.request("tools/call", naming("2026-07-28"))["result"]["resultType"], "complete");
    assert_eq!(client.request("ping", naming("2026-07-28"))["error"]["code"], -32601);
    let refusal = client.request("tools/list", naming("2099-01-01"))["error"].take();
    assert_eq!(
        (&refusal["code"], &refusal["data"]["supported"]),
        (&json!(-32022), &found["supportedVersions"])
    );
}

#[test]
fn only_requests_are_answered_alone_or_in_a_batch() {
    let sandbox = Sandbox::new();
    let mut client = Client::start(&sandbox).initialized();
    let ping = |id: Value| json!({"jsonrpc": "2.0", "id": id, "method": "ping"});
    let cancel = json!({"jsonrpc": "2.0", "method": "notifications/cancelled", "params": {"requestId": 1}});
    let response = json!({"jsonrpc": "2.0", "id": 9, "result": {}});
    assert_eq!(
        client.send(&format!("{cancel}\n[{cancel}]\n{response}\n\r\n{}\r", ping(json!("a"))))["id"],
        "a"
    );
    assert_eq!(
        column(&client.send(&json!([ping(json!(1)), cancel, ping(json!(2))]).to_string()), "/id"),
        json!([1, 2])
    );
    for malformed in [json!([]), json!(1), ping(Value::Null), json!({"id": 1, "method": "ping"})] {
        assert_eq!(client.send(&malformed.to_string())["error"]["code"], -32600, "{malformed}");
    }
}

#[test]
#[ignore = "needs PLANC_TOOLS"]
fn the_official_client_is_served_in_every_revision_with_tools() {
    let sandbox = Sandbox::repository();
    sandbox.file("tasks.md", "- [x] a\n- [ ] b\n").file("mcp.cjs", include_str!("mcp.cjs"));
    sandbox.shell(&format!("NODE_PATH={}/.. node mcp.cjs", std::env::var("PLANC_TOOLS").unwrap())).succeeds();
}
