//! The histogram of a level and the curve of a pack.

use bubble_bot::Histogram;
use egui::{Align2, FontId, Pos2, Rect, Role, Sense, Shape, Ui, WidgetInfo, pos2, vec2};

use crate::style;

const SMALL: FontId = FontId::proportional(11.0);

/// Bars past `limit` are grey.
pub fn histogram(ui: &mut Ui, title: &str, values: &Histogram, limit: Option<u64>) {
    let (response, painter) = ui.allocate_painter(vec2(ui.available_width(), 92.0), Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(Role::Image, true, title));
    let (frame, weak, (bars, width)) = (response.rect, ui.visuals().weak_text_color(), values.bars(36));
    painter.text(frame.left_top(), Align2::LEFT_TOP, title, SMALL, weak);
    let (Some(&(least, _)), Some(&(last, _))) = (bars.first(), bars.last()) else { return };

    let plot = frame.shrink2(vec2(0.0, 16.0));
    let span = (last + width - least).max(8);
    let x = |value: u64| plot.left() + plot.width() * (value.saturating_sub(least) as f32 / span as f32).min(1.0);
    let tallest = bars.iter().map(|bar| bar.1).max().unwrap_or(1) as f32;
    for &(first, games) in &bars {
        let top = plot.bottom() - (plot.height() * games as f32 / tallest).max(f32::from(games > 0));
        let bar = Rect::from_min_max(pos2(x(first), top), pos2(x(first + width) - 1.0, plot.bottom()));
        painter.rect_filled(
            bar,
            1.0,
            if limit.is_some_and(|limit| first > limit) { weak.gamma_multiply(0.5) } else { style::CHART },
        );
        if response.hover_pos().is_some_and(|at| bar.x_range().contains(at.x)) {
            let values = if width == 1 { first.to_string() } else { format!("{first} to {}", first + width - 1) };
            response.clone().on_hover_text_at_pointer(format!("{values}: {games} games"));
        }
    }
    painter.text(frame.left_bottom(), Align2::LEFT_BOTTOM, least, SMALL, weak);
    painter.text(pos2(x(last + width), frame.bottom()), Align2::RIGHT_BOTTOM, last + width - 1, SMALL, weak);
    if let Some(limit) = limit {
        let ends = [plot.top(), plot.bottom()].map(|y| pos2(x(limit + 1), y));
        painter.extend(Shape::dashed_line(&ends, (1.5, style::ORANGE), 4.0, 3.0));
        painter.text(frame.right_top(), Align2::RIGHT_TOP, format!("limit {limit}"), SMALL, style::ORANGE);
    }
}

/// Each level's share of games lost, so that harder is higher. It gives the level that was clicked.
pub fn difficulty(
    ui: &mut Ui,
    win_rates: &[Option<f64>],
    targets: &[Option<f64>],
    current: Option<usize>,
) -> Option<usize> {
    const TITLE: &str = "Difficulty across the pack";
    let (response, painter) = ui.allocate_painter(vec2(ui.available_width(), 104.0), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(Role::Image, true, TITLE));
    painter.text(response.rect.left_top(), Align2::LEFT_TOP, TITLE, SMALL, ui.visuals().weak_text_color());
    let plot = response.rect.with_min_y(response.rect.top() + 16.0).shrink(5.0);
    for share in [0.0, 0.5, 1.0] {
        painter.hline(
            plot.x_range(),
            plot.top() + share * plot.height(),
            ui.visuals().widgets.noninteractive.bg_stroke,
        );
    }
    let step = plot.width() / (win_rates.len().max(2) - 1) as f32;
    let point =
        |index: usize| Some(plot.min + vec2(index as f32 * step, (*win_rates.get(index)?)? as f32 * plot.height()));
    let aimed_at = |(index, target): (usize, &Option<f64>)| {
        Some(plot.min + vec2(index as f32 * step, (*target)? as f32 * plot.height()))
    };
    for point in targets.iter().enumerate().filter_map(aimed_at) {
        painter.hline(point.x - 3.5..=point.x + 3.5, point.y, (1.5, style::GREEN));
    }
    let points: Vec<Pos2> = (0..win_rates.len()).filter_map(point).collect();
    for &point in points.iter().filter(|_| step > 8.0) {
        painter.circle_filled(point, 2.5, style::CHART);
    }
    painter.line(points, (1.5, style::CHART));
    if let Some(point) = current.and_then(point) {
        painter.circle_filled(point, 4.0, style::ORANGE);
    }

    let clicked = response.interact_pointer_pos().filter(|_| response.clicked());
    response.on_hover_text("The share of games that the casual bot loses, from none to all. Green marks each target. Click to open a level.");
    clicked.map(|at| (((at.x - plot.left()) / step).round() as usize).min(win_rates.len().saturating_sub(1)))
}
