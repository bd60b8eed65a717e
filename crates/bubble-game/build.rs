fn main() {
    // The macros that embed these do not notice new or changed files by themselves.
    println!("cargo::rerun-if-changed=../../levels");
    println!("cargo::rerun-if-changed=../../assets/locales");
}
