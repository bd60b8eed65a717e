fn main() {
    // The macro that embeds the levels does not notice new files by itself.
    println!("cargo::rerun-if-changed=../../levels");
}
