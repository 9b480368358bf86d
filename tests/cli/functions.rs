use crate::user::{Said, User, is_installed};

const DOUBLE: &str = "3 -> 6\n0 -> 0\n5 -> 10\n";
const SUBTRACT: &str = "7, 2 -> 5\n1, 4 -> -3\n";
const REVERSE: &str = "\"abc\" -> \"cba\"\n\"xy\" -> \"yx\"\n";
const TRANSPOSE: &str = "[[1,2],[3,4]] -> [[1,3],[2,4]]\n[[1,300,3],[4,5,6]] -> [[1,4],[300,5],[3,6]]\n";
const SORT: &str = "[3,1,2] -> [1,2,3]\n[5,4] -> [4,5]\n";
const SUCCESSOR: &str = "99999999999999999999 -> 100000000000000000000\n";
const HALVE: &str = "3 -> 1.5\n200000000000000000002 -> 100000000000000000001\n";
const FACTORIAL: &str = "0 -> 1\n25 -> 15511210043330985984000000\n";
const SQUARE: &str = "3 -> 9\n-4 -> 16\n0 -> 0\n";
const NEXT_CODE: &str = "\"a\" -> 98\n\"€\" -> 8365\n";
const FIND: &str = "\"abc\", \"c\" -> 2\n\"a\", \"a\" -> 0\n";

const IN_PLACE: &str = "--gives argument";
const INTEGER: &str = "--signature 'fn(i32)->i32'";

fn run(file: &str, source: impl AsRef<[u8]>, cases: &str, flags: &str) -> Said {
    let user = User::new();
    user.write("cases.txt", cases).write(file, source);
    user.types(&format!("golfcheck run cases.txt {file} --function {flags}"))
}

/// Each line is some cases, any flags, and the forms of function that must pass them.
macro_rules! accepts {
    ($($(#[$mark:meta])* $language:ident: $tool:literal, $file:literal {
        $($cases:ident $(($flags:expr))?: $($source:literal),+;)+
    })*) => {$(
        #[test]
        $(#[$mark])*
        fn $language() {
            if is_installed($tool) {
                $(for source in [$($source),+] {
                    let said = run($file, source, $cases, &<[&str]>::concat(&[$($flags)?]));
                    assert_eq!(said.status, Some(0), "{source}\n{}\n{}", said.stdout, said.stderr);
                })+
            }
        }
    )*};
}

accepts! {
    python: "python3", "f.py" {
        DOUBLE: "lambda x:x*2 # twice", "lambda x:int(sqrt(x*x*4))\nfrom math import*", "import re;lambda x:x*2;",
            "f=lambda x:x and 2+f(x-1)", "def g(x):return x\ndef f(x):\n return g(x)*2", "def h(x):print(x*2)",
            "lambda x:open(1,'w').write(open(0).read()+str(x*2))", "import sys\ndef f(x):print(x*2);sys.stdout=None",
            "b=__builtins__;b.len=b.map=b.int=b.type=0\nlambda x:x*2", "g=lambda n:n and g(n-1)\nlambda x:g(996)+x*2";
        SUBTRACT: "lambda a,b:a-b", "lambda a:lambda b:a-b";
        TRANSPOSE: "lambda g:zip(*g)", "def f(g):\n for c in zip(*g):yield map(int,c)";
        SUCCESSOR: "lambda x:x+1";
        HALVE: "from fractions import*\nlambda x:Fraction(x,2)", "from decimal import*\nlambda x:Decimal(x)/2";
        SORT(IN_PLACE): "list.sort";
    }
    #[ignore = "heavy"] python2: "python2", "f.py2" {
        DOUBLE: "lambda x:x*2", "def f(x):print x*2,";
        TRANSPOSE: "lambda g:zip(*g)";
    }
    #[ignore = "heavy"] pypy: "pypy3", "f.pypy" {
        TRANSPOSE: "lambda g:zip(*g)";
    }
    javascript: "node", "f.js" {
        DOUBLE: "x=>x*2;// twice", "f=x=>x&&2+f(x-1)", "x=>g(x)\ng=x=>x*2", "g=x=>x*2,x=>g(x)", "const h=x=>x*2",
            "function(x){return x*2}", "x=>console.log(require('fs').readFileSync(0)+x*2)",
            "x=>(Buffer=Object=Array=process=0,x*2)";
        SUBTRACT: "(a,b)=>a-b", "a=>b=>a-b", "(a,i=0)=>b=>a-b";
        TRANSPOSE: "function*f(g){for(i in g[0])yield g.map(r=>r[i])}";
        SUCCESSOR: "x=>++x";
        FACTORIAL("--signature bigint"): "f=n=>n?n*f(n-1n):1n";
        TRANSPOSE("--signature bigint"): "g=>g[0].map((_,i)=>g.map(r=>r[i]*1n))";
        SORT(IN_PLACE): "a=>{a.sort()}";
    }
    v8: "node", "f.v8" {
        DOUBLE: "x=>print(x*2)";
    }
    ruby: "ruby", "f.rb" {
        DOUBLE: "->x{x*2} # twice", "f=->x{x<1?0:2+f[x-1]}", "->x{g x}\ndef g(x)x*2 end", "def h(x)x*2 end",
            "proc{|x|p x*2;$>.close}";
        SUBTRACT: "->a,b{a-b}", "->a{->b{a-b}}";
        TRANSPOSE: "->g{g.transpose.each}";
        HALVE: "->x{x/2r}";
        SORT(IN_PLACE): "->a{a.sort!;0}";
    }
    perl: "perl", "f.pl" {
        DOUBLE: "sub{2*pop}; # twice", "sub f{my$x=pop;$x&&2+f($x-1)}", "sub g{2*pop}sub{g@_}", "$h=sub{2*pop}",
            "sub{say 2*pop;close STDOUT}";
        SUBTRACT: "sub{$_[0]-pop}", "sub{my$a=shift;sub{$a-pop}}";
        SORT: "sub{sort@{+pop}}";
        REVERSE(IN_PLACE): "sub{$_[0]=reverse$_[0]}";
    }
    php: "php", "f.php" {
        DOUBLE: "fn($x)=>$x*2", "<?php fn($x)=>$x*2; // twice", "<?function h($x){return$x*2;}?>",
            "fn($x)=>g($x);function g($x){return$x*2;}", "$f=function($x){ob_start();echo$x*2;}";
        SUBTRACT: "fn($a)=>fn($b)=>$a-$b";
        REVERSE: "strrev";
        SORT(IN_PLACE): "fn(&$a)=>sort($a)";
    }
    lua: "lua", "f.lua" {
        DOUBLE: "function(x)return x*2 end -- twice", "load'return 2*...'", "k=2 function(x)return x*k end",
            "local function h(x)print(x*2)type=nil end";
        SUBTRACT: "function(a)return function(b)return a-b end end";
        SORT(IN_PLACE): "table.sort";
    }
    #[ignore = "heavy"] r: "Rscript", "f.r" {
        DOUBLE: "\\(x)g(x) # twice\ng=\\(x)x*2", "f=function(x)if(x)2+f(x-1)else 0", "'+'=`*`;h<-\\(x)cat(x+2)";
        SUBTRACT: "\\(a)\\(b)a-b";
        TRANSPOSE: "t";
    }
    #[ignore = "heavy"] julia: "julia", "f.jl" {
        DOUBLE: "x->g(x) # twice\ng(x)=2x", "!x=print(2x)";
        SUBTRACT: "a->b->a-b";
        TRANSPOSE: "f(g)=g'";
    }
    rust: "rustc", "f.rs" {
        DOUBLE(INTEGER): "use std::cmp::*;|x|max(x,0)*2;// twice", "|x|g(x);fn g(x:i32)->i32{x*2}",
            "fn h(x:i32)->i32{x*2}";
        REVERSE("--signature 'fn(&str)->String'"): "|s|s.chars().rev().collect()";
        TRANSPOSE("--signature 'fn(&[Vec<u16>])->impl Iterator<Item=Vec<u16>>'"):
            "|g|(0..g[0].len()).map(move|i|g.iter().map(|r|r[i]).collect())";
        SORT("--signature 'fn(&mut[u8])' --gives argument"): "|a|a.sort()";
    }
    c: "cc", "f.c" {
        DOUBLE: "i;g(x){return x*2;}f(x,j){return g(x);}// twice", "double h(int x){return x*2;}", "#define f(x)x*2",
            "f(x){printf(\"%d\",x*2);}";
        REVERSE(IN_PLACE): "f(s,e)char*s,*e;{for(e=s+strlen(s);s<--e;s++)*s^=*e,*e^=*s,*s^=*e;}";
        SQUARE(IN_PLACE): "f(int*n){*n*=*n;}";
        NEXT_CODE("--signature char"): "f(c){return c+1;}";
        FIND("--signature 'char*,char'"): "f(char*s,int c){return strchr(s,c)-s;}";
    }
    #[ignore = "heavy"] clang: "clang", "f.clang" {
        SUBTRACT: "f(a,b){return a-b;}";
    }
    tcc: "tcc", "f.tcc" {
        SUBTRACT: "f(a,b){return a-b;}";
    }
}

#[test]
fn a_signature_that_means_nothing_is_refused() {
    for (tool, file, source, cure) in [("node", "f.js", "x=>x*2", "`bigint`"), ("cc", "f.c", "f(x){}", "`char`")] {
        if is_installed(tool) {
            run(file, source, DOUBLE, "--signature big").refuses(cure);
        }
    }
}

#[test]
fn a_packed_source_defines_its_function_by_name() {
    let source =
        b"#coding:L1\nexec(bytes('\xf0\xbd\xec\xe1\xed\xe2\xe4\xe1 x:x*2','L1').translate(bytes(range(128))*2))";
    User::new()
        .write("cases.txt", DOUBLE)
        .write("f.py", source)
        .types("golfcheck run cases.txt f.py --function=p")
        .exits(0);
}

#[test]
fn a_result_that_is_not_data_is_wrong_but_has_a_truth() {
    run("f.py", "class Equal:__eq__=lambda*a:True\nlambda x:Equal()", DOUBLE, "").exits(1).prints("Equal");
    run("f.py", "def f(x):a=[];a+=a,a;return a", DOUBLE, "").exits(1).prints("holds itself");
    let cases = "\"ab\" -> true\n\"b\" -> false\n";
    run("f.py", "import re\nre.compile('a').match", cases, "--compare truthy").exits(0);
}

#[test]
fn an_error_is_the_languages_own_without_the_drivers_frames() {
    let said = run("f.py", "lambda x:x*x//x*2", DOUBLE, "").exits(1).prints("ZeroDivisionError");
    assert!(!said.stdout.contains("main.py"), "{}", said.stdout);
    run("f.py", "lambda x:(", DOUBLE, "").exits(1).prints("SyntaxError");
}

#[test]
fn nothing_is_imported_for_free() {
    run("f.py", "lambda x:sys and x*2", DOUBLE, "").exits(1).prints("NameError");
}

#[test]
fn several_functions_need_a_name() {
    run("f.py", "g=lambda x:x\nh=lambda x:g(x)*2", DOUBLE, "").exits(1).prints("--function=NAME");
}

#[test]
fn rust_asks_for_a_signature() {
    run("f.rs", "|x|x*2", DOUBLE, "").refuses("--signature");
}
