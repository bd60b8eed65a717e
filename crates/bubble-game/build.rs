fn main() {
    // The macros that embed the translations and sounds do not notice changes by themselves.
    println!("cargo::rerun-if-changed=../../assets");
}
