//! The build script. `include_dir!` alone misses a case that is added or removed.

fn main() {
    println!("cargo::rerun-if-changed=cases");
}
