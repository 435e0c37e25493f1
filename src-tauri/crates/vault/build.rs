fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    // SQLCipher's OpenSSL calls it, and asks for it only in a way that MinGW ignores.
    if std::env::var("TARGET").is_ok_and(|target| target.ends_with("windows-gnu")) {
        println!("cargo::rustc-link-lib=bcrypt");
    }
}
