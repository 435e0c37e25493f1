fn main() {
    // The catalogues are embedded as a folder, which the compiler does not watch.
    println!("cargo::rerun-if-changed=../../../locales");
}
