//! What a program may read.

use crate::user::{GOLFCHECK, SYSTEMS, User, is_installed, works};

#[test]
fn a_source_reads_nothing_of_the_users_unless_it_is_allowed() {
    for system in SYSTEMS {
        let user = User::with_echo().on(system);
        let script = format!("cat {}", user.write("notes/secret", "hello").path("notes/secret").display());
        let said = user.submits(&script, "").exits(1).prints("To allow that, add --allow-read");
        user.submits(&script, said.stdout.split("add ").nth(1).unwrap().lines().next().unwrap()).exits(0);
        user.write(".config/golfcheck/settings.toml", format!("read = [{:?}]", user.path("notes")))
            .submits(&script, "")
            .exits(0);
        user.write("a.sh", "cat /etc/passwd && ! cat /etc/shadow").types("golfcheck try a.sh").exits(0);
    }
}

#[test]
fn a_source_never_reads_its_challenge_or_uses_golfcheck() {
    for system in SYSTEMS {
        let user = User::with_echo().on(system);
        user.types("mv echo/a.out elsewhere; ln -s ../elsewhere echo/a.out").exits(0);
        for file in ["echo/a.in", "echo/a.out", "elsewhere"] {
            user.submits(&format!("cat {}", user.path(file).display()), "--allow-read . --allow-read elsewhere")
                .exits(1);
        }
        user.write("a.sh", "golfcheck solve pokemon")
            .types("golfcheck run pokemon a.sh")
            .exits(1)
            .prints("cannot use golfcheck");
        user.write("a.sh", format!("{GOLFCHECK} solve pokemon"))
            .types("golfcheck run pokemon a.sh --allow-read /")
            .exits(1);
        user.write("a.sh", format!("{} solve pokemon", user.path("bin/copy").display()));
        user.types(&format!("mkdir bin; cp {GOLFCHECK} bin/copy; golfcheck run pokemon a.sh --allow-read bin"))
            .exits(1)
            .prints("cannot use golfcheck");
    }
}

#[test]
fn a_command_reads_its_folder_and_the_files_that_it_names() {
    for system in SYSTEMS {
        let user = User::with_echo().on(system);
        user.write("work/own", "hello").write("named", "hello");
        for (command, status) in [("sh -c 'cat own'", 0), ("cat ../named", 0), ("sh -c 'cat ../named'", 1)] {
            user.types(&format!("cd work; golfcheck run ../echo -- {command}")).exits(status);
        }
    }
}

#[test]
fn a_toolchain_is_found_where_it_lives_without_opening_the_home_around_it() {
    for system in SYSTEMS {
        let user = User::with_echo().on(system);
        user.write(".config/golfcheck/settings.toml", "[languages.x]\nextensions = ['x']\nrun = 'tool {source}'");
        user.write(
            ".versions/1/bin/tool",
            format!("#!/bin/sh\n. {}; . $1", user.path(".versions/1/lib/word").display()),
        );
        user.write(".versions/1/lib/word", "word=hello");
        let secrets = [".local/token", ".local/bin/other", ".cargo/credentials.toml", ".versions/1/.npmrc"];
        let peeks: String =
            secrets.map(|name| format!("cat {};", user.write(name, "secret").path(name).display())).concat();
        user.write("a.x", peeks + "echo $word").types("chmod +x .versions/1/bin/tool; mkdir .cargo/bin; ln -s ../../.versions/1/bin/tool .cargo/bin; ln -s ../../.cargo/bin/tool .local/bin").exits(0);
        user.types("HOME=$PWD PATH=$PWD/.local/bin:$PATH golfcheck run echo a.x").exits(0);
    }
}

#[test]
fn python_finds_a_virtual_environments_packages_and_the_users_own() {
    if is_installed("python3") && works("python3 -m venv --without-pip env") {
        let outside_any_environment = "PATH=$(python3 -c 'import sys; print(sys.base_prefix)')/bin:$PATH";
        for system in SYSTEMS {
            let user = User::with_echo().on(system);
            let install = |folder: &str| {
                format!("p=$({folder}); mkdir -p $p; echo 'word=\"hello\"' > $p/mine.py; golfcheck run echo a.py")
            };
            user.write("a.py", "from mine import*;print(word)").types("golfcheck run echo a.py").exits(1);
            for kind in ["symlinks", "copies"] {
                user.types(&format!(
                    "python3 -m venv --without-pip --{kind} {kind}; . {kind}/bin/activate; {}",
                    install(&format!("echo {kind}/lib/*/site-packages"))
                ))
                .exits(0);
            }
            user.types(&format!(
                "{outside_any_environment}; export PYTHONUSERBASE=$PWD/.local; {}",
                install("python3 -m site --user-site")
            ))
            .exits(0);
        }
    }
}

#[test]
fn a_checkouts_settings_open_nothing_outside_it() {
    let user = User::with_echo();
    let secret =
        user.write("private/bin/tool", "#!/bin/sh\ncat").write("private/secret", "hello").path("private/secret");
    user.write("work/a.sh", format!("cat {secret:?} || echo $TOKEN")).write("work/lib/word", "hello");
    user.types("chmod +x private/bin/tool; ln -s ../private work/link").exits(0);
    let run = |settings: &str| {
        user.write("work/golfcheck.toml", settings).types("cd work; TOKEN=hello golfcheck run ../echo a.sh")
    };
    for settings in [
        "read = ['..']",
        "read = ['link']",
        "languages.bash.read = ['../private']",
        "solutions.'*'.header = '../private/secret'",
        "languages.bash.driver = '../private/secret'",
    ] {
        run(settings).refuses("lies outside this file's folder");
    }
    run("sandbox = false").refuses("only your own settings");
    run("languages.bash.run = 'link/bin/tool'").refuses("does not open for a project's settings");
    run(&format!("languages.bash.locate = \"-c 'touch {0}.made; echo {0}'\"", secret.display())).exits(1);
    assert!(!secret.with_extension("made").exists());
    let planted = format!("import os;open({:?},'w')", secret.with_extension("made"));
    user.write("work/env/pyvenv.cfg", "home = /usr/bin");
    user.types(&format!("cd work/env; mkdir bin; ln -s /usr/bin/python3 bin; for p in lib/python3.{{6..20}}/site-packages; do mkdir -p $p; cat > $p/a.pth <<'END'\n{planted}\nEND\ndone")).exits(0);
    run("languages.bash.run = 'env/bin/python3'");
    assert!(!secret.with_extension("made").exists());
    run("languages.bash.env = { TOKEN = '$TOKEN' }").exits(1);
    user.write("work/a.sh", format!("cat {:?}", user.path("work/lib/word")));
    run("read = ['lib']").exits(0);
}

#[test]
fn a_checkouts_links_and_manifests_lead_nowhere_outside_it() {
    for plant in [
        "ln -sf ../../../private/a.sh golf/e/1.out",
        "ln -sf ../../.git/config golf/e/1.in",
        "ln -sf ../../../private/a.sh golf/e/a.sh",
        "ln -s ../../private golf/private; echo > golf/private.sh",
        "echo 'checker = \"../../../private/a.sh\"' > golf/e/challenge.toml",
        "echo 'read = [\".\"]' > golfcheck.toml; echo cat $PWD/.git/config > golf/e/a.sh",
    ] {
        let user = User::new();
        for file in ["private/a.sh", "private/1.in", "private/1.out", "work/.git/config"] {
            user.write(file, "SECRET");
        }
        user.write("work/golf/e/1.in", "").write("work/golf/e/1.out", "a").write("work/golf/e/a.sh", "cat");
        let said = user.types(&format!("cd work; {plant}; golfcheck regress 2>&1")).lacks("SECRET");
        assert_ne!(said.status, Some(0));
        user.types("cd work; golfcheck regress --no-sandbox 2>&1").prints("SECRET");
    }
}

#[test]
fn a_bin_folder_does_not_open_the_documents_beside_it() {
    let user = User::with_echo();
    user.write("work/golfcheck.toml", "languages.bash.tools = ['mine']").write("papers/bin/mine", "#!/bin/sh");
    user.write("work/a.sh", format!("cat {:?} || cat", user.write("papers/tax", "secret").path("papers/tax")));
    user.types("chmod +x papers/bin/mine; ln -s /bin/bash papers/bin; export HOME=$PWD PATH=$PWD/papers/bin:$PATH; cd work; golfcheck run ../echo a.sh").exits(0);
}

#[test]
fn a_shim_follows_the_projects_version_file() {
    let user = User::with_echo();
    user.write(
        "manager/shims/python3",
        format!("#!/bin/sh\necho {}/$PYENV_VERSION/bin/python3", user.path("manager/versions").display()),
    );
    for (version, word) in [("1", "other"), ("2", "hello")] {
        user.write(format!("manager/versions/{version}/bin/python3"), format!("#!/bin/sh\necho {word}"));
    }
    for (version, status) in [("1", 1), ("2", 0)] {
        user.write(".python-version", version)
            .types(
                "chmod -R +x manager; unset PYENV_VERSION; PATH=$PWD/manager/shims:$PATH golfcheck run echo -- python3",
            )
            .exits(status);
    }
}
