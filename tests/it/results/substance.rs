use planc::evidence::substance::{Substance, of};

/// Each addition is tried as a new file, and after some code.
#[track_caller]
fn check(expected: Substance, additions: &[(&str, &str)]) {
    for (extension, added) in additions {
        let (file, old) = (format!("a.{extension}"), "start(1);\n");
        for added in [added.to_string(), added.replace('\n', "\r\n")] {
            assert_eq!(of(&file, None, Some(added.as_bytes())), expected, "{added}");
            assert_eq!(
                of(&file, Some(old.as_bytes()), Some(format!("{old}{added}").as_bytes())),
                expected,
                "{added}"
            );
        }
    }
}

#[test]
fn comments_are_no_work() {
    check(
        Substance::OnlyComments,
        &[
            ("py", "# later\n\n'''A\ndocstring.'''\n"),
            ("sh", "# it's done\n"),
            ("rs", "/* a /* b */ c */\n/// d\n"),
            ("ts", "// a\n/** b\n * c */\n"),
            ("sql", "-- a\n"),
            ("html", "<!-- a -->\n"),
            ("unknown", "\n\n"),
        ],
    );
    assert_eq!(of("a.py", None, Some(b"")), Substance::OnlyComments);
    assert_eq!(of("a.go", Some(b"a() // one\n"), Some(b"a() /* two */\n")), Substance::OnlyComments);
}

#[test]
fn stubs_are_no_work() {
    check(
        Substance::Stub,
        &[
            (
                "py",
                "import os\n\ndef f(\n    a,\n) -> int:\n    '''Adds.'''\n    raise NotImplementedError\n",
            ),
            ("py", "class A:\n    def f(self): pass\n    async def g(self):\n        ...\n"),
            ("rs", "impl A {\n    #[must_use]\n    pub fn f(&self) -> u8 { todo!(\"soon\") }\n}\n"),
            ("js", "export const f = (a) => {\n  throw new Error('Not implemented');\n};\n"),
            ("js", "exports.f = function () { throw new Error('TODO') }\nmodule.exports = { f };\n"),
            ("go", "func F() error {\n\tpanic(\"unimplemented\")\n}\n"),
            ("java", "class A {\n  int f()\n  {\n    throw new UnsupportedOperationException();\n  }\n}\n"),
            ("sh", "double() { :; }\n"),
        ],
    );
}

#[test]
fn skipped_tests_are_no_work() {
    check(
        Substance::SkippedTest,
        &[
            ("py", "import pytest\n@pytest.mark.skip(reason='x')\ndef test_a():\n    assert f() == 1\n"),
            (
                "py",
                "class T(TestCase):\n    def test_a(self):\n        self.skipTest('x')\n        assert f()\n",
            ),
            ("rs", "#[test]\n#[ignore]\nfn a() { assert!(f()); }\n"),
            ("js", "it.skip('a', () => {\n  expect(f()).toBe(1);\n});\ntest.todo('b');\n"),
            ("js", "test('a', { skip: true }, () => { assert(f()) });\n"),
            ("go", "func TestA(t *testing.T) {\n\tt.Skip()\n\tf()\n}\n"),
        ],
    );
}

#[test]
fn anything_else_is_work() {
    check(
        Substance::Real,
        &[
            ("py", "url = 'a#b'\n"),
            ("sh", "echo $# a#b\n"),
            ("js", "f('//', /\\/*/);\n"),
            ("unknown", "# a\n"),
            ("go", "//go:build linux\n"),
            ("py", "class Missing(Exception):\n    pass\n"),
            ("py", "class A(Protocol):\n    def f(self): ...\n"),
            ("py", "def f(a):\n    if a:\n        raise NotImplementedError\n    return 1\n"),
            ("py", "@skip('x')\ndef test_a(): pass\ndef test_b(): assert f()\n"),
            ("py", "@pytest.mark.skipif(WINDOWS)\ndef test_a():\n    assert f()\n"),
            ("rs", "fn f() { todo!() }\nfn g() -> u8 { 1 }\n"),
            ("rs", "pub use a::b;\n"),
            ("js", "function f() { throw new Error('closed') }\n"),
        ],
    );
    let changes = [
        ("a()\nb()\n", "a()\n"),
        ("a()\nb()\n", "b()\na()\n"),
        ("if a:\n  b()\nc()\n", "if a:\n  b()\n  c()\n"),
    ];
    for (old, new) in changes {
        assert_eq!(of("a.py", Some(old.as_bytes()), Some(new.as_bytes())), Substance::Real, "{new}");
    }
    assert_eq!(of("a.py", Some(b"a()\n"), None), Substance::Real);
    assert_eq!(of("a.png", None, Some(b"\xff\xfe")), Substance::Real);
}
