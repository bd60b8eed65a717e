//! The playtest page, and what other pages share with it. `maud` escapes everything that is put into them.

use std::cell::RefCell;

use base64::prelude::{BASE64_STANDARD, Engine};
use bubble_model::{Draft, Place};
use bubble_view::board::{heat, thumbnail};
use bubble_view::{Painter, Scene, ink};
use glam::vec2;
use maud::{DOCTYPE, Markup, PreEscaped, html};

use crate::report::{Report, Spread};

pub const TITLE: &str = "Bubbleworks playtest";

/// A small square picture, as a PNG.
pub fn png(draw: impl FnOnce(&mut Scene)) -> Option<Vec<u8>> {
    thread_local!(static PAINTER: RefCell<Painter> = RefCell::default());
    let mut scene = Scene::new(vec2(168.0, 168.0));
    draw(&mut scene);
    PAINTER.with_borrow_mut(|painter| painter.flatten(&scene))?.encode_png().ok()
}

/// A level, with rings on the cells that last longest.
pub fn picture(draft: &Draft, survival: &[(Place, f64)]) -> Option<Vec<u8>> {
    let (painting, level) = draft.painting().zip(draft.level())?;
    png(|scene| {
        let area = scene.area();
        scene.add(ink::NAVY, area);
        let camera = thumbnail::draw(scene, area.shrunk(4.0, 4.0), painting, level.rules.palette(0));
        heat::draw(scene, camera, painting, survival);
    })
}

pub fn image(description: &str, png: &[u8]) -> Markup {
    html! { img alt=(description) src={ "data:image/png;base64," (BASE64_STANDARD.encode(png)) }; }
}

pub fn captioned(caption: &str, png: Option<Vec<u8>>) -> Markup {
    html! { @if let Some(png) = png { figure.picture { (image(caption, &png)) figcaption { (caption) } } } }
}

/// A whole page, which needs no other file.
pub fn document(title: &str, body: Markup) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            meta charset="utf-8";
            meta name="viewport" content="width=device-width, initial-scale=1";
            title { (title) }
            style { (PreEscaped(include_str!("report.css"))) }
            h1 { (title) }
            (body)
        }
    };
    page.into_string()
}

pub fn page(reports: &[Report]) -> String {
    let body = html! {
        @if let Some(Report { bot, games, seed, .. }) = reports.first() {
            p { "The " b { (bot) } " bot played each level " (games) " times, with seed " (seed) ". Rings mark the cells that last longest." }
        }
        @if reports.len() > 1 {
            h2 { "Win rate across the levels, with 95% intervals, and rings for targets" }
            (curve(reports))
        }
        @for (index, report) in reports.iter().enumerate() { (section(index, report)) }
    };
    document(TITLE, body)
}

fn curve(reports: &[Report]) -> Markup {
    let x = |index: usize| format!("{:.1}", 60.0 + 920.0 * index as f64 / (reports.len() - 1) as f64);
    let y = |share: f64| format!("{:.1}", 210.0 - 200.0 * share);
    let rated = || reports.iter().enumerate().filter(|(_, report)| !report.endless && report.cut_off < report.games);
    let points: String = rated().map(|(index, report)| format!("{},{} ", x(index), y(report.win_rate))).collect();
    html! {
        svg.curve viewBox="0 0 1000 235" role="img" aria-label="Win rate by level" {
            @for percent in [0, 25, 50, 75, 100] {
                @let y = y(f64::from(percent) / 100.0);
                line.grid x1="48" x2="992" y1=(y) y2=(y) {}
                text x="42" y=(y) dy="4" text-anchor="end" { (percent) "%" }
            }
            polyline points=(points) {}
            @for (index, report) in rated() {
                @if let Some(target) = report.target {
                    circle cx=(x(index)) cy=(y(target)) r="6" style="fill: none; stroke: #f08024" { title { "target" } }
                }
                line.interval x1=(x(index)) x2=(x(index)) y1=(y(report.interval.0)) y2=(y(report.interval.1)) {}
                a href={ "#level-" (index + 1) } {
                    circle cx=(x(index)) cy=(y(report.win_rate)) r="4" { title { (report.name) ": " (report.facts()[0].1) } }
                }
                @if index % reports.len().div_ceil(25) == 0 { text x=(x(index)) y="230" text-anchor="middle" { (index + 1) } }
            }
        }
    }
}

fn section(index: usize, report: &Report) -> Markup {
    html! {
        section id={ "level-" (index + 1) } {
            h2 { (index + 1) ". " (report.name) " " small { (report.file) } }
            @if let Some(picture) = &report.picture { (image("The starting board", picture)) }
            dl { @for (heading, value) in report.facts() { dt { (heading) } dd { (value) } } }
            (histogram("Moves needed", &report.moves_needed, report.move_limit))
            (histogram("Scores", &report.scores, None))
            @for warning in &report.warnings { p.warning { (warning) } }
            @for finding in &report.findings { p.warning { (finding.message) } }
        }
    }
}

fn histogram(title: &str, spread: &Spread, limit: Option<u32>) -> Markup {
    let bars = &spread.histogram;
    let (tallest, width) = (bars.iter().map(|bar| bar.1).max().unwrap_or(1), 240.0 / bars.len().max(8) as f64);
    html! {
        figure {
            figcaption { (title) @if let Some(limit) = limit { " (grey: over the limit of " (limit) ")" } }
            svg viewBox="0 0 240 125" role="img" aria-label=(title) {
                @for (index, &(first, games)) in bars.iter().enumerate() {
                    @let height = 105 * u64::from(games) / u64::from(tallest);
                    rect.over[limit.is_some_and(|limit| first > limit.into())] x=(format!("{:.1}", index as f64 * width))
                        y=(108 - height) width=(format!("{:.1}", width * 0.85)) height=(height) { title { (first) ": " (games) " games" } }
                }
                @match (bars.first(), bars.last()) {
                    (Some(first), Some(last)) => {
                        text y="122" { (first.0) }
                        @if bars.len() > 1 { text x=(format!("{:.1}", bars.len() as f64 * width)) y="122" text-anchor="end" { (last.0 + spread.bar_width - 1) } }
                    }
                    _ => text y="60" { "No game met the goal." },
                }
            }
        }
    }
}
