//! One small plan of each format: two tasks for an agent, and one for a person.

pub struct Sample {
    pub dialect: &'static str,
    pub plan: &'static str,
    pub files: &'static [(&'static str, &'static str)],
    /// In the order in which they are to be taken; the last is the person's.
    pub ids: [&'static str; 3],
    /// What `git diff --word-diff` shows of the plan's files once the agent's tasks are done.
    pub ticks: &'static [&'static str],
}

pub const ALL: [Sample; 9] = [STEPS, GSD, TASK_MASTER, RALPH, BACKLOG, CURSOR, BMAD, CONDUCTOR, KIRO];

pub const STEPS: Sample = Sample {
    dialect: "steps",
    plan: "plans/shop.md",
    files: &[(
        "plans/shop.md",
        "# Shop\n\n## Context\n\n1. It is slow.\n2. It is old.\n\n## Step 1: Add the cart\n\n## Step 2: Add the till\n\n\
         ## Step 3: Manually try it\n\n## Verification\n\n- `test -f work-2.txt`\n",
    )],
    ids: ["1", "2", "3"],
    ticks: &[],
};

pub const GSD: Sample = Sample {
    dialect: "gsd",
    plan: ".planning/phases/01-shop/01-01-PLAN.md",
    files: &[(
        ".planning/phases/01-shop/01-01-PLAN.md",
        r#"---
wave: 1
depends_on: []
---
<objective>
Open the shop.
</objective>
<tasks>
<task type="auto">
  <name>Task 1: Add the cart</name>
  <files>work-1.txt</files>
  <action>Keep it when a < b && c, as a Vec<String>. The `<task>` tag means nothing here.</action>
  <verify><automated>test -f work-1.txt &amp;&amp; grep -q done work-1.txt</automated></verify>
  <done>It is there</done>
</task>
<task type="auto">
  <name>Task 2: Add the till</name>
  <files>work-2.txt</files>
  <action>
    ```sh
    never closed
  </action>
  <verify>test -f work-2.txt succeeds</verify>
</task>
<task type="checkpoint:human-verify" gate="blocking">
  <what-built>The shop</what-built>
</task>
</tasks>
"#,
    )],
    ids: ["1", "2", "3"],
    ticks: &[],
};

pub const TASK_MASTER: Sample = Sample {
    dialect: "task-master",
    plan: ".taskmaster/tasks/tasks.json",
    files: &[(
        ".taskmaster/tasks/tasks.json",
        r#"{"master": {"tasks": [
  {"id": 1, "title": "Add the till", "description": "Sums", "status": "pending", "priority": "low", "dependencies": [2], "subtasks": []},
  {"id": 2, "title": "Add the cart", "description": "Goods", "status": "in-progress", "priority": "low", "dependencies": [],
   "testStrategy": "test -f work-2.txt", "subtasks": []},
  {"id": 3, "title": "Manually try it", "description": "Look", "status": "pending", "priority": "low", "dependencies": [], "subtasks": []}
]}}
"#,
    )],
    ids: ["2", "1", "3"],
    ticks: &[r#"[-"pending",-]{+"done",+}"#, r#"[-"in-progress",-]{+"done",+}"#],
};

pub const RALPH: Sample = Sample {
    dialect: "ralph",
    plan: "prd.json",
    files: &[(
        "prd.json",
        r#"{"project": "Shop", "userStories": [
  {"id": "US-1", "title": "Add the till", "priority": 2, "passes": false, "acceptanceCriteria": ["It sums"]},
  {"id": "US-2", "title": "Add the cart", "priority": 1, "passes": false, "notes": ""},
  {"id": "US-3", "title": "Add colours", "priority": 3, "passes": false, "acceptanceCriteria": ["Manually check them"]}
]}
"#,
    )],
    ids: ["US-2", "US-1", "US-3"],
    ticks: &["[-false,-]{+true,+}", "[-false,-]{+true,+}"],
};

pub const BACKLOG: Sample = Sample {
    dialect: "backlog",
    plan: "backlog/tasks",
    files: &[
        (
            "backlog/tasks/task-1 - Till.md",
            "---\nid: TASK-1\ntitle: 'Add the till'\nstatus: To Do\nassignee: @ann\ndependencies:\n  - task-02\n  - task-9\n---\n\n\
             ## Acceptance Criteria\n- [ ] #1 It sums\n",
        ),
        (
            "backlog/tasks/task-2 - Cart.md",
            "---\nid: TASK-2\ntitle: Add the cart\nstatus: \"Doing\"\ndependencies: []\n---\n",
        ),
        ("backlog/tasks/task-3 - Try.md", "---\nid: TASK-3\ntitle: Manually try it\nstatus: To Do\n---\n"),
        ("backlog/tasks/readme.md", "# Tasks\n"),
        ("backlog/completed/task-9 - Old-tasks.md", "---\nid: TASK-9\nassignee: @ann\n---\n- [x] #1 Old\n"),
        ("backlog/config.yml", "project_name: \"Shop\"\nstatuses: [\"To Do\", \"Doing\", \"Live\"]\n"),
    ],
    ids: ["TASK-2", "TASK-1", "TASK-3"],
    ticks: &["[-To Do-]{+Live+}", "[-\"Doing\"-]{+\"Live\"+}"],
};

pub const CURSOR: Sample = Sample {
    dialect: "cursor",
    plan: ".cursor/plans/shop_1a2b.plan.md",
    files: &[(
        ".cursor/plans/shop_1a2b.plan.md",
        "---\nname: Shop\noverview: Source: a talk\ntodos:\n  - id: till\n    content: Phase 2: add the till\n    status: pending\n    \
         dependencies:\n      - cart\n  - id: cart\n    content: \"Add the \\\"cart\\\"\"\n    status: in_progress\n  - id: old\n    \
         content: Add fax\n    status: cancelled\n  - id: try\n    content: Manually try it\n    status: pending\n---\n\n# Shop\n",
    )],
    ids: ["cart", "till", "try"],
    ticks: &["[-pending-]{+completed+}", "[-in_progress-]{+completed+}"],
};

pub const BMAD: Sample = Sample {
    dialect: "bmad",
    plan: "_bmad-output/implementation-artifacts/1-2-shop.md",
    files: &[(
        "_bmad-output/implementation-artifacts/1-2-shop.md",
        "# Story 1.2: Shop\n\nStatus: ready-for-dev\n\n## Acceptance Criteria\n\n- [ ] It sells\n\n## Tasks / Subtasks\n\n\
         - [ ] Task 1: Add the cart (AC: #1)\n- [ ] Task 2: Add the till\n- [ ] Task 3: Manually try it\n",
    )],
    ids: ["1", "2", "3"],
    ticks: &["[-ready-for-dev-]{+in-progress+}", "[-[ ]-]{+[x]+}", "[-[ ]-]{+[x]+}"],
};

pub const CONDUCTOR: Sample = Sample {
    dialect: "conductor",
    plan: "conductor/tracks/shop_20260101/plan.md",
    files: &[
        (
            "conductor/tracks/shop_20260101/plan.md",
            "# Shop\n\n## Phase 1: Goods\n- [~] Task: Add the cart\n- [ ] Task: Add the till\n\
             - [ ] Task: Conductor - User Manual Verification 'Goods' (Protocol in workflow.md)\n",
        ),
        ("conductor/tracks.md", "## [~] Track: Shop\nLink: [shop](./tracks/shop_20260101/)\n"),
    ],
    ids: ["1", "2", "3"],
    ticks: &["[-[~]-]{+[x]+}", "[-[ ]-]{+[x]+}"],
};

pub const KIRO: Sample = Sample {
    dialect: "kiro",
    plan: ".kiro/specs/shop/tasks.md",
    files: &[(
        ".kiro/specs/shop/tasks.md",
        "# Shop\n\n- [ ] 1. Add the till\n- [ ] 2. Add the cart\n- [ ] 3. Manually try it\n\n## Task Dependency Graph\n\n```json\n\
         {\"waves\": [{\"id\": 0, \"tasks\": [\"2\"]}, {\"id\": 1, \"tasks\": [\"1\", \"3\"]}]}\n```\n",
    )],
    ids: ["2", "1", "3"],
    ticks: &["[-[ ]-]{+[x]+}", "[-[ ]-]{+[x]+}"],
};
