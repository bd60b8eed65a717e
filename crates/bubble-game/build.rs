fn main() {
    // The macro that embeds the translations does not notice changes by itself.
    println!("cargo::rerun-if-changed=../../assets/locales");
}
