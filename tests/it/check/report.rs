use crate::support::Sandbox;

fn project() -> Sandbox {
    let sandbox = Sandbox::repository();
    let title = "# </script><script>document.title='ran'</script> [a](javascript:alert(1)) <img src=x onerror=\"document.title='ran'\">";
    sandbox.file(
        "plans/hostile \"é\" 100%41#+&.md",
        format!("{title}\n- [x] T001 <b>a</b>\n- [ ] T002 b (depends on T001)\n- [ ] T002 c\n"),
    );
    for number in 0..650 {
        let last = if number == 7 { "- [ ] b\n".repeat(40) } else { "- [x] b\n".to_owned() };
        sandbox.file(&format!("plans/{number}.md"), format!("# Plan {number}\n- [x] a\n{last}"));
    }
    for change in ["a", "b", "c", "d", "e", "f", "g"] {
        let path = format!("openspec/changes/give-the-{change}-service-a-rather-long-name/tasks.md");
        let done: String = (1..6).map(|id| format!("- [x] T00{id} Done\n")).collect();
        sandbox.file(
            &path,
            format!("# Tasks\n{done}- [ ] T006 b (depends on T001)\n- [ ] T007 c (depends on T999)\n"),
        );
    }
    sandbox.commit_on("2026-01-01", "Plans");
    sandbox
}

/// The text of each element that opens with `opening`, up to `closing`.
fn texts(html: &str, opening: &str, closing: &str) -> Vec<String> {
    let text = |part: &str| {
        let element = format!("{opening}{}", part.split(closing).next().unwrap());
        let pieces = element.split('<').filter_map(|piece| Some(piece.split_once('>')?.1));
        pieces.flat_map(str::split_whitespace).collect::<Vec<_>>().join(" ")
    };
    html.split(opening).skip(1).map(text).collect()
}

#[test]
fn a_plans_text_stays_text() {
    let sandbox = project();
    let html = sandbox.planc("report").succeeds().stdout;
    assert_eq!((html.matches("<script").count(), html.matches("<img").count()), (1, 0));
    assert!(!html.contains("<b>a") && !html.contains("href=\"javascript") && !html.contains("://"));
    sandbox.planc("report -o plans/7.md").exits(2).says("is no HTML file");
}

#[test]
fn every_task_is_listed_whole_with_what_it_waits_for() {
    let sandbox = Sandbox::repository();
    let long = "word ".repeat(60) + "end";
    let plan = format!(
        "- [x] T001 Delete *.log\n- [ ] T002 ~~Old~~\n- [ ] T003 Use (depends on T001, T004)\n- [ ] T004 {long}\n"
    );
    let html = sandbox.file("tasks.md", plan).planc("report").succeeds().stdout;
    let expected = [
        "T001 Delete *.log".to_owned(),
        "T002 Old".to_owned(),
        "T003 Use (depends on T001, T004) after T001 waits for T004".to_owned(),
        format!("T004 {long} next"),
    ];
    assert_eq!(texts(&html, "<li class=", "</li>"), expected);
    assert!(html.contains("<li class=\"cancelled\"") && html.contains("<del>Old</del>"));
    assert_eq!(sandbox.planc("next --json").succeeds().json()["id"], "T004");
}

#[test]
fn a_done_task_has_the_grade_that_its_commit_on_this_branch_records() {
    let sandbox = Sandbox::repository();
    let boxes: String = (1..=5).map(|id| format!("- [x] T00{id} Work\n")).collect();
    sandbox.file("plans/a.md", boxes + "- [ ] T006 Work\n").commit_on("2026-01-01", "Plan");
    let trailers =
        |task: u8, grade: &str| format!("Work\n\nPlan: plans/a.md\nTask: T00{task}\nEvidence: {grade}\n");
    let commit = |message: String| {
        sandbox.file("work", &message).commit_on("2026-01-02", &message);
    };
    commit(trailers(1, "checked"));
    commit(trailers(2, "proven") + "Proves: T001\n");
    commit(format!("Squashed\n\n* {}\n* {}", trailers(3, "checked"), trailers(4, "vouched")));
    commit(trailers(6, "proven"));
    commit(trailers(5, "checked"));
    sandbox.shell("git revert --no-edit HEAD").succeeds();
    sandbox.shell("git switch -qc dropped").succeeds();
    commit(trailers(5, "proven"));
    (0..35).for_each(|number| commit(format!("Tidy {number}\n\nPlan: plans/a.md")));
    sandbox.shell("git switch -q -").succeeds();
    let html = sandbox.planc("report").succeeds().stdout;
    assert_eq!(
        texts(&html, "<div class=\"evidence\"", "</div>"),
        ["Done on evidence 4 of 5 tasks 2 proven 1 checked 1 vouched"]
    );
    assert_eq!(texts(&html, "<li class=", "</li>")[3..5], ["T004 Work vouched", "T005 Work"]);
    assert!(html.contains("41 linked commits") && html.matches("<li><span>2026-01-02").count() == 41);
}

#[test]
fn blocked_plans_come_first_and_idle_ones_after_those_at_work() {
    let sandbox = Sandbox::repository();
    let execplan = |day: &str, open: &str| {
        format!(
            "# A\n## Purpose\nB.\n## Progress\n- [x] ({day}) One.\n- [ ] {open}\n## Surprises & Discoveries\n## Decision Log\n## Outcomes & Retrospective\n"
        )
    };
    sandbox.file("plans/a-idle.md", execplan("2026-01-01", "Two.")).commit_on("2026-01-01", "Idle");
    sandbox.file("plans/b-blocked.md", execplan("2026-01-02", "Two (blocked: needs a key)."));
    sandbox.file("plans/a-closed.md", "- [x] a\n").file("plans/parked/a.md", "- [ ] a\n");
    sandbox.commit_on("2026-01-02", "Blocked");
    sandbox.file("plans/c-broken.md", "- [ ] T001 a (depends on T002)\n- [ ] T002 b (depends on T001)\n");
    sandbox.file("plans/d-well.md", "- [x] a\n- [ ] b\n").commit_on("2026-03-01", "More");
    let html = sandbox.planc("report --today 2026-03-02").succeeds().stdout;
    let order = ["b-blocked", "c-broken", "a-idle", "d-well", "a-closed", "parked/a"];
    assert_eq!(texts(&html, "<a class=\"path\"", "</a>"), order.map(|name| format!("plans/{name}.md")));
    assert_eq!(texts(&html, "<span class=\"life", "</span>")[3..], ["live", "closed", "parked"]);
    // The middle date is halfway, though the items span only two days.
    let html = sandbox.planc("report plans/a-idle.md plans/b-blocked.md").succeeds().stdout;
    assert_eq!(texts(&html, "<div class=\"dates\"", "</div>"), ["2025-12-30 2026-01-01 2026-01-03"]);
}

#[test]
fn a_task_counts_in_the_chart_on_the_day_of_its_commit() {
    let sandbox = Sandbox::repository();
    sandbox
        .file("tasks.md", "- [x] T001 a\n- [ ] T002 b\n")
        .commit_on("2026-01-02", "A\n\nPlan: tasks.md\nTask: T001");
    sandbox.file("tasks.md", "- [x] T001 a\n- [x] T002 b\n").commit_on("2026-01-08", "B");
    let html = sandbox.planc("report").succeeds().stdout;
    assert!(
        html.contains("\"M0 100H12.50V50.00H87.50V0.00H100\""),
        "{:?}",
        texts(&html, "<div class=\"dates", "</div>")
    );
}

#[test]
fn an_empty_project_is_told_where_planc_looked() {
    let sandbox = Sandbox::repository();
    sandbox.file("planc.toml", "plans_dirs = ['work']").file("work/a.txt", "");
    let said = |command: &str| texts(&sandbox.planc(command).succeeds().stdout, "<main", "</main>").concat();
    assert!(said("report").contains("through the whole project") && said("report").contains("or in work"));
    assert!(said("report work").contains("through work"));
}

#[test]
#[ignore = "needs PLANC_TOOLS"]
fn the_page_works_in_a_browser_with_tools() {
    let sandbox = project();
    sandbox.file("page.cjs", include_str!("page.cjs")).planc("report -o page.html").succeeds();
    sandbox
        .shell(&format!(
            "NODE_PATH={}/.. node page.cjs $(command -v chromium)",
            std::env::var("PLANC_TOOLS").unwrap()
        ))
        .succeeds();
}
