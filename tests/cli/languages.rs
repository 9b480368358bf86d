use crate::user::{Said, User, is_installed};

/// Each program echoes a line, and leans on what golfers of its language do.
macro_rules! really_runs {
    ($($(#[$mark:meta])* $language:ident: $tool:literal, $file:literal, $source:literal $(, $flags:literal)?;)*) => {$(
        #[test]
        $(#[$mark])*
        fn $language() {
            if is_installed($tool) {
                let line = concat!("golfcheck run echo ./*.* " $(, $flags)?);
                User::with_echo().write($file, $source).types(line).exits(0);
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

    rust_2015: "rustc", "a.rs2015", r#"fn main(){let mut async=String::new();std::io::stdin().read_line(&mut async);print!("{}",async)}"#;
    rust_2015_with_an_edition_flag: "rustc", "a.rs2015", r#"fn main(){for s in[1].into_iter(){let _:u8=s;print!("hello")}}"#, "--flags=--edition=2021";
    c_with_a_flag: "cc", "a.c", "c;main(){for(;~(c=getchar());)P(c);}", "--flags=-DP=putchar";
    tcc: "tcc", "a.tcc", "s[9];main(a,b){scanf(\"%s\",s);printf(\"%s\n\",s);}";
    v8: "node", "a.v8", "var g=1;for(;s=readline();)write(s[0]),print([s.slice(this.g)])";
    v8_with_arguments: "node", "a.v8", "console.log(arguments)", "--args";
    perl_with_say: "perl", "a.pl", "$x=bare;say<>=~/.+/g";
    perl_with_a_flag: "perl", "a.pl", "", "--flags=-p";
    zsh: "zsh", "a.zsh", "<<<$(<&0)";
    tcl: "tclsh", "a.tcl", "puts [gets stdin]";
    jq: "jq", "a.jq", "./\"\"|add", "--flags=-Rr";
    jq_with_arguments: "jq", "a.jq", "$ARGS[][0]?", "--flags=-nr --args";
    sed: "sed", "a.sed", ":a;s/(l)+/LL/;ta;y/L/l/", "--flags=-E";
    brainfuck: "cc", "a.bf", "left of the start: <,[.,]";
    brainfuck_with_arguments: "cc", "a.bf", ",[[.[-],]++++++++++.[-],]", "--args";
}

// scripts/languages.sh installs these and runs them.
really_runs! {
    #[ignore = "heavy"] clang: "clang", "a.clang", "c;main(n){for(n=cbrt(n);~(c=getchar());)putchar(c*n);}";
    #[ignore = "heavy"] python_2: "python2", "a.py2", "print raw_input()*int(`3/2`)";
    #[ignore = "heavy"] pypy: "pypy3", "a.pypy", "import __pypy__;print(end=input())";
    #[ignore = "heavy"] r: "Rscript", "a.R", "s=scan(,'')\ncat(s[T])";
    #[ignore = "heavy"] go: "go", "a.go", "package main;import.\"fmt\";func main(){s:=\"\";Scan(&s);Print(s)}";
    #[ignore = "heavy"] haskell: "ghc", "a.hs", "main=interact(>>=pure)";
    #[ignore = "heavy"] haskell_with_a_flag: "ghc", "a.hs", "main=interact$fst.(,0)", "--flags=-XTupleSections";
    #[ignore = "heavy"] julia: "julia", "a.jl", "~ =print∘readline;~stdin";
    #[ignore = "heavy"] raku: "raku", "a.raku", "say [~] get.comb Xx 1²";
    #[ignore = "heavy"] pari_gp: "gp", "a.gp", "v=[1..10^6];print(input)";
    #[ignore = "heavy"] j: "ijconsole", "a.ijs", "echo|.|.}:stdin''";
    #[ignore = "heavy"] vyxal: "vyxal", "a.vy", "?_?ṘṘ";
    #[ignore = "heavy"] vyxal_with_arguments_and_flags: "vyxal", "a.vy", "f", "--args '--flags=Ṡ s'";
    #[ignore = "heavy"] thunno_2: "thunno2", "a.thunno2", "rr", "--flags=J";
}

// No registry has these. docs/languages.md says where each comes from.
really_runs! {
    #[ignore = "unpackaged"] unpackaged_golfscript: "golfscript", "a.gs", "n%~-1%-1%";
    #[ignore = "unpackaged"] unpackaged_jelly: "jelly", "a.jelly", "ṚṚ", "--args";
    #[ignore = "unpackaged"] unpackaged_05ab1e: "osabie", "a.abe", "ÂR";
}

/// Runs a source on a challenge of one case.
fn turns(input: &str, output: &str, file: &str, source: &str) -> Said {
    let user = User::new();
    user.write("task/a.in", input).write("task/a.out", output).write(file, source);
    user.types(&format!("golfcheck run task {file} --json")).exits(0)
}

#[test]
fn dc() {
    if is_installed("dc") {
        turns("12\n", "144\n", "a.dc", "?d*p");
    }
}

#[test]
fn sed_runs_once_on_no_input() {
    if is_installed("sed") {
        turns("", "hello\n", "a.sed", "chello");
    }
}

#[test]
fn brainfuck_wraps_its_cells_and_passes_any_byte() {
    if is_installed("cc") {
        turns("é", "3é", "a.bf", "-[>+<-----]>.,[.,]");
    }
}

#[test]
fn java_writes_utf_8_and_has_temporary_files() {
    if is_installed("javac") {
        let source = r#"interface A{static void main(String[]a)throws Exception{java.io.File.createTempFile("abc","");System.out.print("é█");}}"#;
        turns("", "é█", "a.java", source);
    }
}

#[test]
#[ignore = "heavy"]
fn r_scans_its_own_source_when_there_is_no_input() {
    if is_installed("Rscript") {
        turns("", "6", "a.r", "cat(sum(scan()))\n1 2 3");
    }
}

#[test]
#[ignore = "heavy"]
fn vyxal_is_counted_in_its_code_page() {
    if is_installed("vyxal") {
        assert_eq!(turns("10\n", "100\n", "a.vy", "ɾd‹∑").json()["bytes"], 4);
    }
}

#[test]
#[ignore = "heavy"]
fn c_and_cpp_stay_lenient_where_the_system_compiler_is_clang() {
    if is_installed("clang") && is_installed("clang++") {
        let user = User::with_echo();
        user.write("a.c", "c;g(){return;}main(a,b){~(c=getchar())&&main(putchar(c));g(&a);}");
        user.write("a.cpp", "#import<cstdio>\nmain(){for(int c;~(c=getchar());){char s[]{c,0};printf(s);}}");
        user.types("mkdir bin && ln -s $(command -v clang) bin/cc && ln -s $(command -v clang++) bin/c++").exits(0);
        user.types("PATH=$PWD/bin:$PATH golfcheck run echo a.c a.cpp").exits(0);
    }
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
    user.write("a.own", "").write("a.py", "cat");
    user.write(".config/golfcheck/settings.toml", "[languages.own]\nextensions = ['own']\nrun = 'sed -f {source}'");
    user.write("golfcheck.toml", "\u{feff}[languages.python]\r\nrun = 'sh {source}'\r\n");
    user.types("golfcheck run echo a.own a.py").exits(0);
    user.types("golfcheck languages").exits(0).prints("own (.own)");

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
