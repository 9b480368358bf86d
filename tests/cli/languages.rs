use crate::user::{User, is_installed};

/// Each program echoes a line, and leans on what golfers of its language do.
macro_rules! really_runs {
    ($($language:ident: $tool:literal, $file:literal, $source:literal;)*) => {$(
        #[test]
        fn $language() {
            if is_installed($tool) {
                User::with_echo().write($file, $source).types("golfcheck run echo ./*.*").exits(0);
            }
        }
    )*};
}

really_runs! {
    rust: "rustc", "my try #2.rs", r#"fn main(){let mut X=255u8;for l in std::io::stdin().lines(){X+=1;if X<1{print!("{}",l.unwrap())}}}"#;
    c: "cc", "-a.c", "c;main(n){for(n=cbrt(n);~(c=getchar());)putchar(c*n);}";
    cpp: "c++", "a.cc", "#import<cstdio>\nmain(){for(int c;~(c=getchar());)putchar(c);}";
    java: "javac", "a.java", "// my class solution\nclass P{}interface A{public class N{{}}static void main(String[]a)throws Exception{System.in.transferTo(System.out);}}";
    java_with_a_quoted_brace: "javac", "a.java", "class Z{}class B{char c='}';public static void main(String[]a)throws Exception{System.in.transferTo(System.out);}}";
    python: "python3", "é'.py", "print(open('/dev/fd/0').read())";
    javascript: "node", "a.js", "with(console)log(s=require('fs').readFileSync(0)+'')";
    perl: "perl", "a.PL", "#!perl -p";
    ruby: "ruby", "a.rb", "$><<gets";
    php: "php", "a.php", "<?=fgets(STDIN).$none;";
    lua: "lua", "a.lua", "print(io.read())";
    bash: "bash", "a.sh", "echo $(</dev/stdin)";
    awk: "awk", "a=b.awk", "1";
}

#[test]
fn awk_takes_no_argument_for_its_own_option() {
    if is_installed("awk") {
        let user = User::new();
        user.write("echo/a.in", "-v").write("echo/a.out", "-v").write("a.awk", "BEGIN{print ARGV[1]}");
        user.types("golfcheck run echo a.awk --args").exits(0);
    }
}

#[test]
fn a_source_that_does_not_compile_fails_with_the_compilers_words() {
    let user = User::with_echo();
    user.write("a.rs", "fn main(){oops}")
        .types("golfcheck run echo a.rs")
        .exits(1)
        .prints("compile-error")
        .prints("`oops`");
}

#[test]
fn settings_add_and_change_languages() {
    let user = User::with_echo();
    user.write("a.sed", "").write("a.py", "cat");
    user.write(".config/golfcheck/settings.toml", "[languages.sed]\nextensions = ['sed']\nrun = 'sed -f {source}'");
    user.write("golfcheck.toml", "\u{feff}[languages.python]\r\nrun = 'sh {source}'\r\n");
    user.types("golfcheck run echo a.sed a.py").exits(0);
    user.types("golfcheck languages").exits(0).prints("sed (.sed)");

    user.write("other.toml", "[languages.python]\nrun = 'python9 {source}'");
    user.types("golfcheck run echo a.py --settings other.toml").refuses("`python9` is not installed");
    user.write("golfcheck.toml", "[languages.python]\nrunn = 'x'")
        .types("golfcheck run echo a.py")
        .refuses("golfcheck.toml:2:1: unknown field `runn`");
    user.write("golfcheck.toml", "[languages.new]\nrun = 'x'")
        .types("golfcheck run echo a.py")
        .refuses("needs `extensions`");
}

#[test]
fn a_build_is_cached_by_content_and_command() {
    let user = User::with_echo();
    // Each build prints a number of its own.
    let settings = |flag| {
        format!("[languages.x]\nextensions = ['x']\nbuild = 'sh {flag} \"date +%N > id\"'\nrun = 'cat {{dir}}/id'")
    };
    let build = |source: &str, flag| {
        user.write("golfcheck.toml", settings(flag)).write("a.x", source);
        user.types("golfcheck run echo a.x --json").exits(1).json()["failure"]["output"].clone()
    };
    let first = build("one", "-c");
    assert_ne!(build("two", "-c"), first);
    assert_ne!(build("one", "-ec"), first);
    assert_eq!(build("one", "-c"), first);
}
