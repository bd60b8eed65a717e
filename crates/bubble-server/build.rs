fn main() {
    println!("cargo::rerun-if-changed=../../assets/desktop");
    if std::env::var("CARGO_CFG_WINDOWS").is_ok() {
        let mut resources = winresource::WindowsResource::new();
        resources.set_icon("../../assets/desktop/bubbleworks.ico").compile().expect("the icon needs `windres` or `rc`");
    }
}
