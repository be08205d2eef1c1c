//! The meanings, each with its English phrases.

macro_rules! meanings {
    ($($(#[$doc:meta])* $name:ident = $phrases:literal;)*) => {
        /// Something that a plan, a review or a goal may say, in whichever words.
        #[derive(Debug, Clone, Copy, PartialEq, Eq)]
        pub enum Meaning {
            $($(#[$doc])* $name,)*
        }

        impl Meaning {
            pub const ALL: &[Self] = &[$(Self::$name),*];

            pub(super) fn english(self) -> &'static str {
                match self {
                    $(Self::$name => $phrases,)*
                }
            }
        }
    };
}

meanings! {
    // Grammar

    Abbreviation = "e.g, i.e, vs, cf, approx";
    Adverb = "again, already, also, cleanly, currently, finally, here, locally, still, today, too, upstream, yet";
    And = "and, &, +, /";
    Article = "a, an, the";
    Auxiliary = "is, are, was, were, be, been, has, have, had, do, does, did, can, cannot, got";
    /// A value that says there is none.
    Blank = "none, nothing, no, n/a, null, empty, tbd, tba, todo, pending, none|not yet, not needed|applicable";
    Condition = "if, unless, until, once, when, whenever, whether";
    Copula = "is, are, was, were, remain, remains, stay, stays";
    Denial = "no, not, never, nothing, none, neither, nor, cannot, without, zero, 't, ’t";
    If = "if, unless";
    /// What follows is hoped for, and has not happened.
    Intent = "will, would, should, must, may, might, need, needs, await*, pending, before, to be";
    /// A denial or an intent does not reach past one of these.
    Joiner = "and, but, so, then, because, now, after, which";
    Preposition = "about, across, against, as, at, before, by, during, for, from, in, into, of, on, through, to, under,
        using, via, with, without";
    Pronoun = "it, this, that, they, them, we, i, both, all, other";
    /// Opens a clause within the clause.
    Relative = "that, when, whenever, if, whether, while, what, where, why, who";

    // The plans of other tools

    CalledOffStatus = "cancelled, canceled, dropped, abandoned, won't do, wont do, wontfix, won't fix, duplicate, obsolete, superseded";
    /// After a command that has no code marks, the first words that are no part of it.
    CommandResult = "passes, succeeds, exits, returns, shows, prints, outputs, completes, compiles, runs, should, must, fails, confirms, produces, reports, works, starts, finds, displays, lists, has, contains, includes, matches, to verify, to confirm, to check";
    ReadyStatus = "to do, todo, open, ready, next, planned, selected, doing, in progress";
    /// A heading under which numbered entries are the work.
    WorkHeading = "steps, implementation, implementation steps|plan|order|details|approach|tasks, plan, the plan, tasks, changes,
        proposed|planned|detailed|required|code changes, changes required, approach, execution steps|plan|order, action plan, work plan";

    // What has become of a plan. The first three are each a status, and also the name of a folder

    PlanOpen = "active, in progress, not started";
    CurrentStatus = "current? status|state, current";
    PlanParked = "deferred, parked, paused, on hold, postponed, shelved, backlog, icebox";
    PlanGivenUp = "abandoned, superseded, cancelled, canceled, withdrawn, obsolete, dropped";
    PlanDone = "done, complete, completed, finished, implemented, shipped, closed, archive, archives, archived";
    ThisPlanIs = "this plan|execplan is now?, this plan|execplan was, this plan|execplan has been";
    /// After a status of done, it says when or where, and not how much.
    Circumstance = "on, in, and, as of";
    ByWhom = "by";
    Superseded = "superseded";
    SupersededInPart = "superseded for";

    // The sections of an ExecPlan. A stand-in names a section only where no plainer heading does

    PurposeHeading = "purpose, big picture, goal, goals, objective, objectives";
    PurposeStandIn = "vision …, overview, executive? summary, problem statement?, motivation, intent, why this|it matters";
    ProgressHeading = "progress log|checklist|ledger|tracker|tracking, implementation progress";
    ProgressStandIn = "";
    DiscoveriesHeading = "discoveries, surprises …, discovery log";
    DiscoveriesStandIn = "… discoveries";
    DecisionsHeading = "key? decisions log?";
    DecisionsStandIn = "… decision … log, design|architecture|architectural|technical decisions";
    OutcomesHeading = "outcome|outcomes retrospective …, final? outcome, outcomes, retrospective, completion summary, closeout";
    OutcomesStandIn = "final? results, final|completion outcomes|report|summary|notes, lessons learned";
    ContextHeading = "existing|relevant? context references?, repository? orientation, background, current state";
    ContextStandIn = "… repository|repo|codebase context|orientation …, project|system|technical context|background,
        measured? baseline, starting point|state, current|existing …";
    PlanOfWorkHeading = "work|implementation|execution plan, implementation? milestones|phases, implementation units";
    PlanOfWorkStandIn = "plan, stages, workstreams, approach, strategy, proposed|required … change|changes,
        … implementation|milestone|work|migration plan|milestones|packages, ordered milestones, delivery phases,
        implementation|execution|technical|migration approach|strategy|stages|slices|path|sequence|order|outline,
        milestone|phase|stage|task|step #|a|b|c|d … …";
    StepsHeading = "implementation? steps, implementation tasks";
    StepsStandIn = "… concrete … steps|commands, exact? command* …, execution steps, tasks, … task list, runbook";
    ValidationHeading = "test plan, final validation";
    /// Names the section whatever follows, but only below the title.
    ValidationOpening = "validation, verification, acceptance, testing";
    ValidationStandIn = "validation|verification|acceptance|testing …, manual|final validation|verification,
        … validation|verification|acceptance evidence|commands|criteria, success|done|completion|exit criteria, tests,
        test strategy, quality gates, definition of done";

    // The fields of an entry in an ExecPlan's logs

    DecisionLabel = "decision";
    ObservationLabel = "observation, discovery, surprise, finding";
    RationaleLabel = "rationale, reason, reasoning, why";
    DateLabel = "date /? author?";
    EvidenceLabel = "evidence";
    RemarkLabel = "author, impact, implication*, consequence*, alternatives considered?, resolution, mitigation";
    /// Too common in prose to be a label, except at the start of a paragraph.
    AsideLabel = "fix, action, workaround, status";
    /// Goes on with a labelled entry, and elsewhere opens one.
    SequelLabel = "follow up, trade off, context";
    /// A paragraph that opens so comments on the one before it.
    ReferenceBack = "this|that matters|means|is|was|happens|happened, those, as a result, therefore, for example,
        the root? cause|reason|fix is|was, we? fixed|resolved by|it|this";
    /// A date after one of these is not the day of a decision.
    Deadline = "by, until, before, after, since, from";
    Decided = "decided, decision, agreed, approved, confirmed, recorded, dated, made";

    // What a template leaves behind

    /// Opens what the author should have replaced.
    Placeholder = "none|nothing|n/a|tbd|tba|pending|empty $, todo ., todo : fill|write|record|complete|update|add|summari*,
        none|nothing|n/a|tbd|pending yet|so|recorded|noted|observed|encountered|at|during|until|currently|implementation|completion,
        not yet? started|applicable|implemented|complete|completed yet? $, in progress $, no … yet $, no … so far $,
        no … surprises|discoveries, no outcome*, no decisions $, no decisions were|have|made|recorded,
        this? section|outcomes|entries|decisions|discoveries|results? will|to be filled|completed|written|updated|populated|recorded|added|documented|determined,
        implementation|work has|is? not yet? been? started|begun|executed,
        populated|filled in? after|as|at|during|on|once|upon|when, updated after|as|once|when … milestone*|work|implementation … $";
    /// Says so anywhere in a short sentence.
    NothingYet = "";
    /// Opens an instruction to the author.
    Guidance = "document|record|capture|note|list|log|add|append any|all|every|each|new|key? design? unexpected|surprises|decision*|discoveries|findings|observations|entries,
        summarize, summarise, use a list|checklist, this section must|will|is|should|records|captures|tracks|lists,
        fill|populate|complete this|after|at|during|on|when|once|as, fill in, update this|after|at|during|on|when|once|as, at completion";
    /// Gives such an instruction anywhere in a sentence.
    OrderToWrite = "^ document|record|capture|write|add|append|leave … here $, ^ document|record|capture … as they,
        this section empty|blank";
    /// An aside in brackets with one of these is for the author.
    Writing = "fill*, write, written, record, summari*, complet*, update, document, add, append, extend, populate, here, to|will be";

    // An ExecPlan's Purpose and Outcomes

    /// Says what one can do once the plan is done.
    Afterwards = "after|once|when|with this|these|the … change|changes|plan|execplan|work|milestone*|feature|lands|implementation,
        after this|implement*|complet*, afterward*, will|should be able to, success means, visible outcome|result is,
        end state :, can now|then";
    /// Says that the work is still to come.
    Unfinished = "^ pending $, ^ pending a|an|the, is|are|remains|still pending, in progress, under way, underway, plan|planning only, only a plan,
        not been? implemented|begun|complete|completed|started|executed, not yet, exist|exists yet, no outcome*|implementation|code,
        will, once|when complete|implemented";
    Hope = "anticipated|desired|expected|intended|planned|target end|outcome*|result*, success looks|means";
    /// Opens a report on work that is under way.
    Interim = "in progress, this section, no surprises";
    /// Reports something that has happened.
    Happened = "achieved, added, built, complete $, is|are complete, completed, confirmed, delivered, did, done, finished, fixed,
        green, implemented, landed, learned, merged, met, now, will now, no longer, pass, passed, passes, ran, reached, removed,
        shipped, succeeded, verified, was, were, worked, works";
    Remaining = "gap, gaps, remaining, remains, not done, follow up|ups, deferred, left undone, residual risk*";
    Lesson = "lesson, lessons, learned, learnings, retro, retrospective";
    StatedLesson = "lesson is|was|learned, lesson|lessons :";
    NoneAtAll = "none $, none that|so|yet|known|identified|for|in|at";
    RevisionHeading = "plan? revision|revisions $, plan? revision|change|changelog note*|history|log|record|summary|and, changelog $";
    RevisionNote = "plan update|change note, revision note, plan revision|updated|revised, revised on? #,
        revision|revised #? $, revision|change|update note* #? $, plan update #? $";

    // An ExecPlan's discoveries

    Fixed = "fixed, resolved";
    /// Whatever is its object was a problem.
    Mended = "fixed";
    /// Before a verb, it says that this has happened.
    Done = "was, were, been, has, have, got, since, later, also, already, finally";
    /// What can be fixed or open. Of a width or a socket, those words say something else.
    Problem = "issue*, bug*, problem*, question*, crash*, failure*, error*, defect*, regression*, race, leak, loss, gap";
    StatedResolution = "^ the|final? resolution|fix :, the fix is|was";
    StatedOpen = "^ still? open|unresolved|unfixed question|issue|problem? $, status|resolution|fix : open|pending|tbd|todo,
        is|are|remain|remains|still|left|stays unresolved|unfixed $, is|remains still? an open|unresolved question|issue|problem|bug,
        fixed|resolved : no $, status|resolution|fix|fixed|resolved : none|not yet, no fix|resolution yet,
        yet|needs to be fixed|resolved, it|this|issue|question|problem|bug|crash is? still|remains open";
    /// With a denial, it says that something is still due.
    SoFar = "yet, been, has, have, hasn, haven";
    CitedDecision = "decision log, see|per the? #? #? #? decision|decisions, decision of|on|dated|below|above|#|:, # # # decision";
    LooseEnd = "as|for|need|needs|worth|in|to|future|separate a? follow up, follow up $, follow up is? needed|required|later,
        known limitation|issue, cause is|remains? still? unknown|unclear, unknown cause, ^ todo, need|needs further? investigat*";
    /// A quotation with one of these is a program's output.
    LogLevel = "error, warning, failed, fatal, panic, exception";

    // An ExecPlan's progress

    /// Opens an item that goes on with an earlier one.
    Continuation = "remaining work? :, continued :, part 2|3|4|two|ii, continued from …";
    /// Speaks of checking some work.
    Checked = "acceptance, accepted, verif*, unverified, validate, validated, validation, tested, gate, gates, pass, passes,
        passed, passing, green, confirm, confirms, confirmed, succeed*, successful*, 0|zero|no failures, clean, cleanly, prove*";
    /// The same words, where they are the work itself.
    NoCheck = "clean up|the|a|an, ^ pass the|a|an|it|them, pass* the|a|an|it|them … to|into|through|on|as";
    CheckUnmet = "unverified $, acceptance|verification|validation|gate is|was|has|did not,
        acceptance|verification|validation|gate is|was|remains|:? still? failed|fails|pending|deferred|skipped|blocked|tbd $";
    WholeCheck = "full, final, whole, entire, end to end, all … tests, test suite";
    Milestone = "milestone, milestones";
    /// Between two numbers, it stands for all that lie between.
    Through = "-, –, to, through";
    Blocked = "blocked, unblocked, no longer blocked";
    Unblocked = "unblocked, no longer blocked";
    /// After "blocked", it gives the cause.
    BlockCause = "on, by, until, pending, because, due, waiting, awaiting";
    ByAnyone = "by a|an|any|each";
    /// After one of these, a thing that is blocked is a case which the product meets.
    Handling = "assert, check, confirm, ensure, verify, validate, count, detect, display, filter, handle, hide, list, log, show, warn";
    Formerly = "was, were, previously, formerly, initially, had";

    // An ExecPlan's decisions

    Hindrance = "blocked, blocker*, blocks, blocking, the|this block, wait, waiting, until, pause, paused";
    /// Opens a decision that gives the plan up. "Superseded: …" marks only an overtaken decision.
    AbandonsByItself = "plan? is? abandoned|cancelled|canceled $, plan? is? abandoned|cancelled|canceled in|because,
        plan? is? superseded by [|`|docs, plan? is? superseded by the? plan|execplan|masterplan|ep, superseded .";
    AbandonsThePlan = "abandon*|cancel*|supersed*|withdraw*|retire|retired|retiring this|the plan|execplan,
        this|the plan|execplan is|was|has|as been|now|hereby? abandoned|superseded|cancelled|canceled|withdrawn";
    BlocksThePlan = "^ plan? is? blocked $, ^ plan? is? blocked on|by|until|pending|waiting|awaiting|because|for,
        this|the plan|execplan is|remains|stays|as now|currently|still? blocked";
    UnblocksThePlan = "unblock*, no longer blocked, plan is|isn not|'t|’t blocked, resum* $, resum* the? work|plan|implementation|milestone,
        lift* the block*, block|blocker is|was|has? been|now? lifted|resolved|cleared|removed|gone";
    /// It limits what was just said to a part.
    Partly = "in part, partly, partially, only";

    // The subjects of commits that serve no one plan

    Chore = "chore";
    StyleCommit = "style :|(";
    Formatting = "reformat*, fmt, rustfmt, prettier, treefmt, fourmolu, formatting";

    // What a task does to a file. A log of progress uses the past tense

    /// With single letters and words that have a digit, these stand before a task's verb.
    Numbering = "step, milestone, phase, task, vf, red, green, new, do, then, finally";
    NotForAnAgent = "verify, manual, skip, blocked, removed";
    Creating = "create, created, scaffold, scaffolded, introduce, introduced";
    Adding = "add, added";
    Authoring = "write, wrote, author, authored";
    Implementing = "implement, implemented, define, defined, build, built, setup, set up, create or update|extend";
    Editing = "update, updated, modify, modified, edit, edited, change, changed, extend, extended, rewrite, rewrote,
        refactor, refactored, fix, fixed, replace, replaced";
    Removing = "remove, removed, delete, deleted";
    Moving = "move, moved, rename, renamed, extract, extracted";
    Connecting = "wire, wired, integrate, integrated, register, registered, configure";
    Making = "add, added, implement, implemented, write, wrote, create, created, define, defined";
    New = "new";
    Filler = "a, an, the, file, files";
    FilesLabel = "file, files";
    /// Beside a file's name, it says that the task may not touch the file.
    LeftAlone = "reference, read, verify, review, inspect, see, unchanged, no, optional, if, maybe, possibly";
    /// In a note after a file's name, it is about what the file holds.
    OfContents = "add, remove, write, mov*, renam*, extract*, replace, fix, author";
    /// Before a verb, it makes a description of an order.
    NoOrder = "no, not, never, 't, will, should, would, to";
    /// After a file's name, it makes the name a line in another file.
    AsEntry = "to, as, in, into, entry, entries, import";
    In = "in, at";
    Into = "into";
    To = "to";
    AndThen = "and, then";
    AndWith = "and, with";
    Link = "link, links";
    Tests = "test, tests, testing";
    TestsFor = "test|tests … for";
    KindOfTest = "unit|contract|integration|e2e test|tests";
    /// After one of these, a sentence no longer speaks of where the work goes.
    Digression = "that, which, when, where, if, so, like, as, see, per, following, matching, mirroring, pattern, or,
        reference*, linking, pointer, pointing";
    Perhaps = "if, unless, may, might, maybe, possibly, probably, verify, unchanged, tbd";
    ForLater = "future, later, follow up, read first";
    /// A task with one of these does not promise that the work was done as written.
    Hedge = "skipped, deferred, superseded, dropped, cancelled, n/a, not applicable|needed|required|created, no longer needed,
        no change|changes needed|required, already done|exists|existed, if needed|necessary|applicable|required|any|present,
        if it exists, (|[ optional, optional )|:, optionally, or equivalent|similar, folded|merged into, temporary, throwaway,
        upstream|sibling commit|repo|repository";
    /// With one of these, there may be nothing to do, or nothing that git would show.
    UnseenByGit = "any, branch, env, environment, execplan, if, label, local, log, notes, outcomes, plan, progress, remaining,
        remote, secret, set up, tag";
    DoneElsewhere = "note|already|actually? :? covered|exists|existed|done|implemented|handled|included|integrated|inlined|combined|consolidated|created|added|landed|kept|lives|replaced in|into|inline|by|as|via";
    Commit = "commit";
    CommitLabel = "commit message?";
    NoCommit = "none, n/a, no, only, if";

    // The parts of a task plan

    TaskHeading = "task, step, iteration";
    PhaseHeading = "phase, stage";
    CategoryHeading = "category";
    PartHeading = "milestone, part, chunk, group, section";
    /// A heading of checks has one of these, and otherwise only fillers.
    Criteria = "success, criteria, verification, verify, validation, validate, acceptance, automated, manual, checks";
    CriteriaFiller = "commands, command, and, steps, testing, tests, test, exit, qa";
    AfterTheWork = "post completion";
    /// As a label of its own, it calls a task off: "(cancelled: still in use)", "[DROPPED]".
    CalledOff = "cancelled, canceled, dropped, abandoned, won't do, wontfix";
    DependsOn = "depends on?, dependencies, dependency, blocked by, requires, deps";
    ThisTask = "this, task, it, and";
    TasksOrPhases = "task, tasks, phase, phases";
    Phases = "phase, phases";
    /// After a file's name, it shows that the file itself is meant.
    AfterAFile = "containing, file, that";

    // The names of files among plans

    PlanName = "plan, plans, execplan, exec, task, tasks, spec";
    NotesName = "brainstorm, design, findings, handoff, notes, research, roadmap";
    IndexName = "readme, index, plans, agents, claude, changelog, contributing, tech debt tracker";

    // What a task's words allow

    Commenting = "annotate, comment, document, format, reformat";
    Comments = "comment, comments, documentation, formatting";
    DocComments = "docstring*, godoc, jsdoc, rustdoc, typo, typos";
    Explaining = "explaining, that";
    Skipping = "skip";
    Structure = "structure";
    Stubs = "placeholder, scaffold, scaffolding, skeleton, stub, stubs";
    Describing = "describe, document, explain, research";
    Guide = "guide";
    Documents = "changelog, docs, documentation, readme";
    Tracking = "ignor*, gitignore*, track*, untrack*";
    OrderToTrack = "commit, committed, drop, no longer, remove, stop, track, tracked";
    OrderNotToTrack = "never, not, stop tracking";
    RedTests = "fail, failing, fails, red, tdd";
    Removal = "delete, deletion, drop, removal, remove, retire";

    // Tasks that only a person can do

    ByAPerson = "manually, manual :|]|)|check|qa|smoke|test|testing|verification, move this plan, move the? plan to, archive this plan";
    Manual = "manual, manually";
    ByHand = "manually, by hand";
    TryingOut = "check, confirm, exercise, inspect, test, try, validate, verify";
    Reviewing = "review, spot check";
    SignOff = "approval, review, sign|signs off, signoff, spot check";
    /// Who is asked to sign off, and how. Any other word, as in "Add admin approval", may make it a feature.
    Approver = "a, an, ask, await, branch, code, commit, complete, design, do, draft, final, for, get, github, human, legal,
        maintainer*, manual, obtain, owner, peer, perform, pr, product, qa, request, security, stakeholder, team, the, user, ux,
        visual, wait";
    /// A pull request, a merge, or a wait for CI.
    Publishing = "create|open|raise|submit a|the? draft|github? pr, create|open|raise|submit a|the? draft|github? pull request,
        squash? and? approve|merge $, squash? and? approve|merge the|this? feature? branch|pr, approve|merge the|this? pull request,
        merge into|to main|master, await|check|confirm|ensure|monitor|verify|wait|watch for|that|all|the? the? ci checks|pipeline|run|status? is? green|pass|passes?,
        ci checks|pipeline|run|status? is? green|pass|passes";
    AndARequest = "and create|open|raise|submit? a|the? draft? pr $, and create|open|raise|submit a|the? draft? pr|pull request?";

    // How a plan offers a check

    VerifyLabel = "check, checks, test command, validate, validation, verification|verify command?, verify with";
    RunLabel = "run, run from|in …";
    ExpectedLabel = "expected, expect, should";
    /// It says what a finished task looks like, which may name a check or tell what one should find.
    GoalLabel = "done when";
    /// Code under such a label is output, a name or a sample.
    SampleLabel = "after, before, example, examples, file, files …, commit …, note, scripts, usage";
    FolderLabel = "cwd, workdir, working dir|directory";
    Folder = "dir, directory, folder";
    FromFolder = "from";
    InFolder = "from|in|inside|within the? dir|directory|folder?";
    Commands = "command, commands";
    AreRun = "command|commands below?, executed, run";
    Run = "run";
    RunOrVerify = "re? run, rerun, verify, verify|verified with";
    Running = "build, check, confirm, ensure, execute, final, re, rerun, run, test, validate, verify";
    /// For languages in which the verb does not come first.
    RunningAnywhere = "";
    Checking = "check*, confirm*, ensur*, valid*, verif*, typecheck*";
    Exploring = "audit, capture, find, identify, inspect, inventory, list, locate, look, read, record, search";
    WritingText = "add, append, change, create, delete, describe, document, insert, mention, modify, remove, replace, rewrite,
        update, write";
    Documentation = "describe, docs, document, documentation, guide, readme";
    /// A command in such a step is run for what it does.
    RunForEffect = "apply, deploy, generate, import, install, migrate, publish, regenerate, seed, start";
    OtherAim = "to apply|create|discover|find|generate|identify|install|list|locate|regenerate|update, against|for each,
        is available|installed";
    Example = "e.g., for example, like, such as, not|'t run, instead of, same";
    Listing = "and, or, then";
    Or = "or";
    /// No command line has one of these.
    SentenceWord = "and, are, is, must, passes, should, sure, that, the";
    /// It ends a command that has no code marks.
    AfterCommand = "-, —, →, ->, all, exit, exits, fails, is, must, pass, passes, prints, returns, should, succeeds, to";
    Checkpoint = "phase|poc? #? checkpoint";
    IfNeeded = "as needed, if any|applicable|necessary|needed|required";
    GateVerb = "final, rerun, run, verify";
    /// With a `VerdictLink`, all that a title says if it only asks for checks to be run.
    GateWord = "#, a, acceptance, again, an, any, build, builds, clean, cleanly, compile, compiles, complete, criteria, e2e, entire,
        error, errors, execute, existing, exit, exits, fail, failing, fails, failure, failures, final, fix, from, full, gate, gates,
        green, integration, issue, issues, lint, linter, linting, local, locally, no, pass, passes, passing, project, quality, re,
        regression, regressions, rerun, root, run, step, succeed, succeeds, suite, type, typecheck, checking, unit, validation,
        verification, warning, warnings, whole, with, without";

    // What a check should do

    /// What may stand between a command and its verdict: "and make sure that it still passes".
    VerdictLink = "all, also, and, are, be, both, check, checks, confirm, ensure, every, everything, expect, has, is, it, make, must,
        needs, now, see, should, stays, still, sure, test, tests, that, the, them, then, they, to, until, verify, which";
    Passing = "exit|exits with? code? 0, green, pass, passes, succeed, succeeds";
    TheseMustPass = "all|following|it|must|should|these|they|this|to pass|passes|succeed|succeeds|green, must|should exit 0";
    WentWell = "builds, clean, compiles, completes, passed, runs clean|successfully|without, reports no|zero";
    ToConfirm = "to confirm|verify";
    Showing = "confirms, expect, match, matches, prints, reports, returns, shows, should";
    Success = "compile, compiles, green, ok, pass, passed, passes, passing, succeed, succeeds, success,
        exit|exits with? code|status? 0, with code|status 0";
    Failure = "fail, failed, fails, nonzero, non zero, red, compile error*, exit|exits with? code|status? #, with code|status #";
    Trouble = "errors, failing, failure, failures, missing, undefined, not found|defined, cannot find";
    Good = "clean, good, yes";
    /// What follows one of these in a clause is no expectation.
    Hypothetical = "because, if, including, may, might, previously, unless, when, whether, would";
    OldFailures = "existing|known|preexisting|unrelated … errors|failing|failure|failures";
    Later = "after, afterwards, now, then";
    NewTests = "new … test|tests";
    Expect = "expect";
    FailingTest = "failing test|tests";
    AimAtFailure = "confirm|verify failure|red, it|test|tests|them|they|to fail|fails, not pass";
    MakePass = "fix, pass, passes, make it|them|`|the";
    BeforeTheWork = "before, current, currently";
    Serving = "app|application|server starts, is listening, serves, window opens";
    /// What leads up to a number or a text.
    ValueLink = "and, be, count, equals, exactly, expect, expected, gives, is, it, must, output, outputs, print, prints, result,
        return, returns, should, show, shows, still, which, ->, =>, ==, =, -";
    Printing = "output, outputs, print, prints";
    PlainValue = "true, false, ok, pass, none, null";
    Numeral = "zero, one, two, three, four, five, six, seven, eight, nine, ten, eleven, twelve";
    AtLeast = ">=, ≥, at least";
    MoreThan = ">, greater|more than, over";
    AtMost = "<=, ≤, at most, no more than";
    LessThan = "<, below, fewer|less than, under";
    OrMore = "+, or greater|higher|more";
    OrLess = "or fewer|less";
    NoOutput = "no output, nothing";
    Absence = "^ 0|clean|empty|no|none|zero, absent, gone, is|are removed, be|is empty, do|does|must|should not,
        no hits|longer|matches|output|results, not found|present, nothing, returns no";
    Exception = "apart from, besides, except, if any, or empty|no|none|nothing|only, other than, outside";
    EnsureThat = "check, confirm, ensure, make sure, that, there are|is, verify";
    /// What a search of a log seeks, and should not find.
    LogTrouble = "error*, fail*, warn*";
    TakingOut = "delete, drop, eliminate, instead of, remove, rename, replace, retire, strip";
    Successor = "with, to, →, ->";

    // Reviews

    Accepting = "accept, accepts, accepted, accepting, acceptable, acceptance of, approv*";
    Modifying = "modif*";
    Rejecting = "reject*, veto*";
    Escalating = "escalat*";
    ChangeRequest = "need|needs|request|requested|requires|required minor? change|changes|revision|revisions|edits|work,
        change|changes|revision|revisions|edits|work is|are? needed|requested|required";
    WithChanges = "with … change|changes|revision|revisions|edits|modifications";
    /// It speaks against a step that is named beside it.
    Protest = "blocker, disagree, dropped, mistake, object, objection, oppose, unacceptable, unconvinced, wrong, ^ except,
        no go";
    /// It takes back an acceptance, wherever it stands in the step's review.
    OnlyIf = "^ only if|once|after, ^ condition|conditions|precondition :";
    /// The value of a field such as "Approved".
    NotSo = "no|false|never $, not yet|as|until|before, no go, do not";
    /// The forms of a verdict word. The first three can be a label.
    VerdictVerb = "accept, approve, modify, reject, veto, escalate";
    VerdictParticiple = "accepted, approved, modified, rejected, vetoed, escalated";
    VerdictNoun = "modification*, rejection*, escalation*";
    VerdictThirdPerson = "accepts, approves, modifies, rejects, escalates";
    /// The name of a field or a column that holds a verdict.
    VerdictField = "assessment, conclusion, decision, outcome, position, recommendation, result, status, verdict";
    /// It neither narrows a verdict down nor qualifies it.
    VerdictFiller = "a, also, an, and, are, as, batch, be, changes, final, for, i, in, is, minor, modifications, must, my,
        needed, needs, no, now, of, plan, recommend, remain, remains, required, should, step, steps, still, the, them,
        this, through, to, we, with, without, written";
    /// Right before a verdict word, it carries a denial on: "no reason to reject".
    DenialBridge = "to, or, is, are, be";
    Withdrawal = "withdraw*, retract*";
    Proviso = "assuming, conditional*, contingent, except, if, as long as, once, only, partially, partly, pending,
        provided, subject to, unless, until, when";
    Qualm = "apart, but, could, 'd, ’d, might, then, though, would";
    /// A hedge does not reach past it.
    Therefore = "so";
    Except = "except for?";
    /// It marks a verdict as another round's, or another person's.
    Earlier = "claude|planner 's|’s?, earlier, last, original*, previous*, prior, was, were, your";
    Round = "in? round #";
    Upholding = "remains, stands, still";
    Everyone = "all, both, each, every, everything";
    TheRest = "else, other, others, remaining, rest";
    Reviewer = "i, my, our, we";
    /// With one near it, a verdict word is about the review.
    PartOfAPlan = "item, last, latter, plan, step, steps, task, verdict";
    Step = "step, steps";
    /// "Step 2 of 5", "2/5"
    OutOf = "of|/ #";
    ThisStep = "this step";
    /// What may stand before the steps that a line is about.
    StepLeadIn = "verdict, for, on, re, regarding, plan, all, all #|two|three|four|five, both, and, as for";
    StepKey = "step id|number|ids?, steps, id, number";
    TitleKey = "title, name";
    /// Between two numbers.
    RangeJoint = "through, thru, to";
    ListJoint = "and, or";
    /// After one of these, what is rejected may be a step: "reject it", but "reject empty rows".
    DefiniteObject = "all, as, because, both, for, it, its, my, on, since, that, the, them, these, this, those, too, until, your, #";
    /// Between code and what it does: "the parser will reject".
    HelperVerb = "will, would, should, must, may, might, can, cannot, could, does, do, 't, ’t, to, and";
    /// Says that code is what rejects: "rows are rejected", "is rejected with 401".
    PluralCopula = "are";
    Manner = "before, early, if, when, with";
    ReasonField = "reason, reasoning, rationale, why, note, notes, comment, request";
    AgreedBefore = "already, settled, unchanged, agreed";
    ReviewSummary = "overall, in? summary, bottom line, totals, tally, verdicts, legend";
    /// A line that opens so has left the steps, to speak of the plan.
    PlanWide = "missing, cross, general, other, additional, one gap, gaps, across, no step, ordering";
    ConcernsHeading = "missing, concerns, gaps, risks, ownership, questions, new step";
    /// A remark on an accepted step that holds more than approval.
    Reservation = "add, also, although, but, caveat, consider, ensure, however, if, minor, missing, must, need, needs,
        never, nit, not, note, optional, risk, should, suggest, though, worth";
    NothingToSay = "none, nothing, n / a, nothing to flag|add, no issues|concerns|disagreements";
    Both = "both";
    /// In order.
    Ordinal = "first, second, third, fourth, fifth, sixth, seventh, eighth, ninth";

    // Exploration notes

    AgentName = "codex, claude";
    BlastRadius = "blast radius, consumer, consumers, caller, callers, call sites, usages, who, impact, affected,
        dependents, importers, readers, subscribers";
    Coupling = "dependency, dependencies, cross module, coupling";
    DisagreementsHeading = "disagreement, disagreements, corrections";
    TestsTopic = "test, tests, testing, coverage";
    RisksTopic = "edge case|cases, risk, risks, error paths, gotchas";
    Disagreeing = "disagree*, contrary to, contradict*, incorrect, is wrong, underestimate*, overestimate*, understate*,
        overstate*, note|notes|discovery|claude say|says|said|claim|claims|assume|assumes, not true, correction, ^ not #";
    FileList = "files, file list, map, listing, inventory, contents, contains, directory, directories, folder, folders,
        layout, structure, tree, assets, modules, ls";
    /// It says why a file matters.
    FileMatters = "import*, call*, use, uses, used, using, depend*, break, breaks, must, need, needs, will, would, should,
        missing, no, not, never, only, chang*, updat*, modif*, touch*, affected, generated, that, which, but, because, to";
    FileSize = "# lines|loc|kb|bytes";
    LessonHeading = "in brief|general, in a nutshell, primer, tutorial, refresher, basics, fundamentals, 101, explained,
        intro|introduction to, crash course, concepts, glossary, best practices, ^ what is|are";
    /// It heads a description of the project as often as a lesson.
    ExplanationHeading = "how … work|works, background, overview of, note|notes on|about, ^ about|understanding";
    IndefiniteArticle = "a, an";
    LessonOpening = "as|for background, as a reminder|refresher, for those|anyone unfamiliar|new,
        … is a|an … framework|library|language|toolkit";
    ThisProject = "we, our, us, here, this|the repo*|project|codebase|plan|team|change, today, currently, existing, legacy,
        production";
    /// It says what goes wrong, or what was seen.
    Warning = "must, break, breaks, never, silently, fail, fails, was, were";
    QuestionsHeading = "question, questions, unknowns, unresolved, undecided, uncertainties, to decide|confirm|clarify,
        decision|decisions needed|required, decision|decisions to make, open points|items|issues|decisions,
        need|needs a? decision|clarification|input, still open";
    Answered = "resolved, answer, answered, answers, settled, closed, faq";
    QuestionLabel = "… question|questions, question|questions for …, q, oq, tbd, unknown, unclear, unresolved, still? open,
        decision needed, needs decision, to decide|confirm";
    AnswerOpening = "yes, no $, not really, because, it is|does not? $, a :";
    AnswerLabel = "answer|answered|resolved|settled|decided :|)|—|–|-";
    NoQuestions = "none, nothing, n / a, i|there? have|are? no … questions|unknowns|blockers, all … resolved|answered|settled";

    // Goals

    FixWord = "fix, fixes, fixed, fixing, bugfix, hotfix, resolve, resolves, resolved, resolving, debug*, broken, fail, fails,
        failed, failing, failure, failures, error, errors, errored, erroring, bug, bugs, buggy, crash, crashes, crashed,
        crashing, issue, issues, not|isn't|aren't|doesn't|don't work|working";
    AddWord = "add, adds, added, adding, create, creates, created, creating, build, builds, built, building, implement,
        implements, implemented, implementing, new, enable, enables, enabled, enabling, introduc*";
    OutOfScopeHeading = "out of scope, non goal|goals, not doing, not in scope, future, later";
    DoubtsHeading = "question, questions, risks, unknowns";
    CriteriaHeading = "acceptance, success criteria, done when, definition of done, expected";
    ConstraintsHeading = "constraints, compatibility, non functional";
    PrerequisitesHeading = "dependencies, prerequisites";
    BackgroundHeading = "background, context, why, motivation, problem, current, notes, references, overview, summary, goal,
        reproduce, reproduction, actual, alternatives";
    RequirementsHeading = "requirements, tasks, steps, changes, plan, scope, proposal, design, approach, goals";
    /// A heading that opens so is over work, whatever else it says.
    PieceOfWork = "task, step, phase, milestone";
    EmptyTitle = "implementation? plan, proposal, goal";
    Order = "accept, add, allow, build, change, convert, cover, create, debug, delete, deprecate, describe, detect, disable,
        display, document, drop, emit, enable, ensure, export, expose, extend, extract, fix, generate, handle, hide,
        implement, improve, include, introduce, let, load, log, make, mention, migrate, move, parse, prevent, print,
        provide, read, reduce, refactor, reject, remove, rename, replace, report, resolve, retry, return, rewrite, save,
        send, set, show, simplify, skip, split, stop, store, support, truncate, update, upgrade, use, validate, warn, write";
    Obligation = "must, should, need|needs to";
    Prohibition = "do not, don't, never";
    LimitOpening = "keep, avoid, no, without, preserve, existing";
    Limit = "must|should not, must stay|keep|still, unchanged";
    /// A sentence that opens so goes on about the one before.
    BackReference = "it, its, this, they, that";
    ToBeWritten = "tbd, todo";
    Purpose = "so that";
    StoryRole = "as a|an";
    StoryWish = "i want to";
    Extending = "add, write, update, extend, improve";
    MakingAFile = "create, add, new, write, extract";
    Documenting = "document, docs, describe, mention";
    AboutDocuments = "doc, docs, documentation, readme, changelog, man page, manual, md, rst";
    Covering = "cover, test that|the";
    TestsWritten = "tests, test case|cases, coverage, test $";
    Restructuring = "refactor, rename, move, extract, simplify, remove, delete";
    /// What a verb acts on ends before it.
    ObjectEnd = "and, to, for, that, when, with";
    /// A sentence that is cut before it still reads.
    ClauseOpening = "that, which, when, where, so, and, with, if";
    /// A phrase cannot end on it.
    Dangling = "a, an, the, to, of, in, on, for, and, or, is";
    WhereOrWhen = "where, when";
    /// It is left out of a spec's name.
    NameFiller = "a, an, the, to, for, with, and, or, in, on, by, from, is, be, that, of, it, its, this, are, new, better,
        some, please, our, my, so";
    /// Each entry is a word and its short form.
    ShortForm = "authentication auth, authorization authz, configuration config, documentation docs, database db,
        application app, environment env, repository repo, testing test, implementation impl";
    /// Not worth searching a repository for.
    CommonWord = "about, add, added, adds, after, all, allow, also, and, any, are, because, been, before, being, better,
        broken, bug, but, can, cannot, change, chore, correct, correctly, create, does, doesn, don, each, enable, ensure,
        failed, failing, feat, fix, fixed, fixes, for, from, has, have, how, implement, improve, instead, into, introduce,
        issue, its, let, like, make, many, may, more, must, need, needs, new, next, not, now, once, one, only, other, our,
        out, per, properly, refactor, remove, should, some, such, support, than, that, the, their, them, then, there,
        these, they, this, today, too, update, use, used, uses, using, via, want, was, way, what, when, where, which,
        while, who, whose, will, with, without, would, you";
    /// Each entry is the end of a word.
    Inflection = "ing, ies, ed, es, ion, ions";
    AboutEndToEnd = "e2e, end to end, playwright, ui";
    AboutTypes = "type error|errors|check, typecheck, tsc, mypy";
    AboutLint = "lint, linter, linting, clippy, eslint";
    AboutTests = "test, tests";
    AboutTheBuild = "build, compile, compilation";
    AboutAService = "site, website, api, endpoint, down, deployment, server, responding";
    AboutCi = "ci, pipeline failing|fails, failing pipeline, github actions";
    /// How a tool opens its own report of a fault.
    ErrorReport = "error, fail, failed, --- fail, panic, thread";
    ErrorOutput = "error, fail, failed, failure, panic, panicked, assertion";

    // Edit plans

    /// In the place of a change's new text.
    TextRemoved = "empty, delete, deleted, remove, removed, nothing";
    WholeText = "entire, entirely, whole, completely";
    TheText = "it, line, lines, block";
}
