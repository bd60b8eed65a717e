//! The editor's colours and spacing, light and dark.

use bubble_model::Problem;
use egui::{Color32, Context, CornerRadius, FontData, FontFamily, FontId, RichText, TextStyle, Theme, Ui, vec2};

pub const BLUE: Color32 = Color32::from_rgb(0x2f, 0x6d, 0xf0);
pub const CHART: Color32 = Color32::from_rgb(0x5c, 0x9d, 0xff);
pub const GREEN: Color32 = Color32::from_rgb(0x22, 0xa5, 0x55);
pub const ORANGE: Color32 = Color32::from_rgb(0xf0, 0x80, 0x24);
/// Behind pieces, in either theme.
pub const SEA: Color32 = Color32::from_rgb(0x08, 0x1a, 0x3d);
pub const RED: Color32 = Color32::from_rgb(0xf0, 0x48, 0x5c);

pub fn install(context: &Context) {
    let mut fonts = egui::FontDefinitions::default();
    fonts.font_data.insert("Noto Sans".to_owned(), FontData::from_static(notosans::REGULAR_TTF).into());
    fonts.font_data.insert("Noto Sans Bold".to_owned(), FontData::from_static(notosans::BOLD_TTF).into());
    let fallbacks = fonts.families[&FontFamily::Proportional].clone();
    for (family, first) in [(FontFamily::Proportional, "Noto Sans"), (bold(), "Noto Sans Bold")] {
        fonts.families.insert(family, [first.to_owned()].into_iter().chain(fallbacks.clone()).collect());
    }
    context.set_fonts(fonts);
    // Ctrl with + and - zooms the board instead.
    context.options_mut(|options| options.zoom_with_keyboard = false);

    context.all_styles_mut(|style| {
        for (text, size) in [(TextStyle::Body, 13.5), (TextStyle::Button, 13.5), (TextStyle::Small, 11.5)] {
            style.text_styles.insert(text, FontId::proportional(size));
        }
        (style.spacing.item_spacing, style.spacing.button_padding) = (vec2(6.0, 5.0), vec2(8.0, 3.0));
        style.interaction.selectable_labels = false;
        let widgets = &mut style.visuals.widgets;
        for widget in [&mut widgets.inactive, &mut widgets.hovered, &mut widgets.active, &mut widgets.open] {
            widget.corner_radius = CornerRadius::same(5);
        }
    });
    context.style_mut_of(Theme::Dark, |style| {
        let (visuals, grey) =
            (&mut style.visuals, |hex: u32| Color32::from_rgb((hex >> 16) as u8, (hex >> 8) as u8, hex as u8));
        (visuals.panel_fill, visuals.window_fill) = (grey(0x1e212b), grey(0x252935));
        (visuals.extreme_bg_color, visuals.faint_bg_color) = (grey(0x14161d), grey(0x272b38));
        (visuals.selection.bg_fill, visuals.selection.stroke.color) = (BLUE, Color32::WHITE);
        let widgets = &mut visuals.widgets;
        (widgets.noninteractive.fg_stroke.color, widgets.inactive.fg_stroke.color) = (grey(0xc3c9d9), grey(0xe3e7f2));
        (widgets.inactive.weak_bg_fill, widgets.inactive.bg_fill) = (grey(0x30364a), grey(0x30364a));
        (widgets.hovered.weak_bg_fill, widgets.noninteractive.bg_stroke.color) = (grey(0x3e4660), grey(0x30354a));
    });
    context.style_mut_of(Theme::Light, |style| {
        style.visuals.faint_bg_color = Color32::from_gray(234);
        style.visuals.widgets.inactive.bg_stroke = (1.0, Color32::from_gray(175)).into();
    });
}

pub fn set_theme(context: &Context, is_light: bool) {
    context.set_theme(if is_light { Theme::Light } else { Theme::Dark });
}

fn bold() -> FontFamily {
    FontFamily::Name("bold".into())
}

pub fn heading(ui: &Ui, text: impl Into<String>, size: f32) -> RichText {
    RichText::new(text).font(FontId::new(size, bold())).color(ui.visuals().strong_text_color())
}

/// Green for an easy level, through to red for a very hard one.
pub fn of_win_rate(rate: f64) -> Color32 {
    match rate {
        0.5.. => GREEN,
        0.2.. => ORANGE,
        _ => RED,
    }
}

pub fn of_problem(problem: &Problem) -> Color32 {
    if problem.is_error() { RED } else { ORANGE }
}
