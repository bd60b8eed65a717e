//! Times every command, editor action and game screen on small, typical and large inputs, and
//! prints Markdown tables. Run it with `cargo bench --bench timings`, followed by `-- commands`,
//! `-- editor` or `-- game` for one part.

mod commands;
mod editor;
mod game;
#[path = "../product/headless.rs"]
mod headless;
mod inputs;
#[path = "../product/programs.rs"]
mod programs;
mod table;

use inputs::Inputs;
use table::Table;

type Part = fn(&Inputs, &mut Table);

fn main() {
    let parts: [(&str, Part); 3] = [("commands", commands::time), ("editor", editor::time), ("game", game::time)];
    let asked: Vec<String> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    for (name, time) in parts.into_iter().filter(|(name, _)| asked.is_empty() || asked.iter().any(|word| word == name))
    {
        let mut table = Table::default();
        inputs::SIZES.into_iter().for_each(|size| time(&Inputs::new(size), &mut table));
        table.print(name);
    }
}
