//! The window's look: ink on paper, under a dark title band.

use std::sync::Arc;

use egui::{
    Button, Color32, Context, CornerRadius, FontData, FontDefinitions, FontFamily, FontId, Frame,
    Margin, RichText, Stroke, Style, TextStyle, Theme, Ui, Visuals, vec2,
};

pub(crate) const INK: Color32 = Color32::from_rgb(0x2b, 0x27, 0x21);
pub(crate) const FADED_INK: Color32 = Color32::from_rgb(0x6e, 0x66, 0x58);
pub(crate) const PAPER: Color32 = Color32::from_rgb(0xf4, 0xef, 0xe3);
/// Behind text that is typed.
pub(crate) const SHEET: Color32 = Color32::from_rgb(0xfd, 0xfb, 0xf5);
pub(crate) const CARD: Color32 = Color32::from_rgb(0xe8, 0xe1, 0xcf);
pub(crate) const RULE: Color32 = Color32::from_rgb(0xcd, 0xc3, 0xab);
pub(crate) const BAND: Color32 = Color32::from_rgb(0x2c, 0x36, 0x33);
pub(crate) const ACCENT: Color32 = Color32::from_rgb(0x35, 0x5e, 0x4d);
pub(crate) const CHOSEN: Color32 = Color32::from_rgb(0xcf, 0xde, 0xc9);
pub(crate) const BRASS: Color32 = Color32::from_rgb(0xe0, 0xb8, 0x5c);
pub(crate) const ERROR: Color32 = Color32::from_rgb(0xa8, 0x2a, 0x22);
pub(crate) const WARNING: Color32 = Color32::from_rgb(0x8f, 0x5c, 0x00);

const BODY_FONT: &str = "body";
const HEADING_FONT: &str = "heading";

/// Sets the fonts and the style. They take effect in the next frame.
pub(super) fn install(ctx: &Context) {
    let mut fonts = FontDefinitions::default();
    let fallbacks = fonts.families[&FontFamily::Proportional].clone();
    for (name, bytes, family) in [
        (BODY_FONT, dejavu::sans_condensed::regular(), FontFamily::Proportional),
        (HEADING_FONT, dejavu::serif_condensed::bold(), serif(0.0).family),
    ] {
        fonts.font_data.insert(name.into(), Arc::new(FontData::from_static(bytes)));
        fonts.families.insert(family, [vec![name.into()], fallbacks.clone()].concat());
    }
    fonts.families.entry(FontFamily::Monospace).or_default().push(BODY_FONT.into());
    ctx.set_fonts(fonts);
    // Those keys zoom the map.
    ctx.options_mut(|options| options.zoom_with_keyboard = false);
    ctx.set_theme(Theme::Light);
    ctx.style_mut_of(Theme::Light, restyle);
}

fn restyle(style: &mut Style) {
    style.text_styles.extend([
        (TextStyle::Small, FontId::proportional(11.5)),
        (TextStyle::Body, FontId::proportional(13.5)),
        (TextStyle::Button, FontId::proportional(13.5)),
        (TextStyle::Monospace, FontId::monospace(13.0)),
        (TextStyle::Heading, serif(18.0)),
    ]);
    style.spacing.item_spacing = vec2(8.0, 6.0);
    style.spacing.button_padding = vec2(9.0, 4.0);
    style.spacing.interact_size.y = 24.0;
    style.spacing.tooltip_width = 340.0;
    style.spacing.combo_height = 320.0;
    style.spacing.scroll.dormant_handle_opacity = 0.35;
    style.spacing.scroll.floating_width = 4.0;
    style.spacing.scroll.floating_allocated_width = 10.0;
    style.spacing.icon_width = 16.0;
    style.interaction.selectable_labels = false;

    let mut visuals = Visuals::light();
    visuals.panel_fill = PAPER;
    visuals.window_fill = PAPER;
    visuals.window_stroke = Stroke::new(1.0, RULE);
    visuals.extreme_bg_color = SHEET;
    visuals.faint_bg_color = CARD;
    visuals.weak_text_color = Some(FADED_INK);
    visuals.hyperlink_color = ACCENT;
    visuals.error_fg_color = ERROR;
    visuals.warn_fg_color = WARNING;
    visuals.selection.bg_fill = CHOSEN;
    visuals.selection.stroke = Stroke::new(1.0, ACCENT.lerp_to_gamma(INK, 0.5));
    visuals.text_cursor.stroke.color = INK;
    // A blinking cursor would repaint an idle window.
    visuals.text_cursor.blink = false;
    let widgets = &mut visuals.widgets;
    for (widget, fill, edge) in [
        (&mut widgets.noninteractive, PAPER, RULE),
        (&mut widgets.inactive, CARD, RULE),
        (&mut widgets.hovered, CARD.lerp_to_gamma(RULE, 0.4), FADED_INK),
        (&mut widgets.active, RULE, ACCENT),
        (&mut widgets.open, CARD, FADED_INK),
    ] {
        widget.bg_fill = fill;
        widget.weak_bg_fill = fill;
        widget.bg_stroke = Stroke::new(1.0, edge);
        widget.fg_stroke.color = INK;
        widget.corner_radius = CornerRadius::same(3);
        widget.expansion = 0.0;
    }
    style.visuals = visuals;
}

/// Makes the widgets of `ui` light on dark, for the title band.
pub(super) fn on_band(ui: &mut Ui) {
    let widgets = &mut ui.visuals_mut().widgets;
    let lit = BAND.lerp_to_gamma(PAPER, 0.14);
    for (widget, fill) in [
        (&mut widgets.noninteractive, BAND),
        (&mut widgets.inactive, BAND),
        (&mut widgets.hovered, lit),
        (&mut widgets.active, lit),
        (&mut widgets.open, lit),
    ] {
        widget.weak_bg_fill = fill;
        widget.bg_stroke = Stroke::NONE;
        widget.fg_stroke.color = PAPER;
    }
}

pub(crate) fn serif(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name(HEADING_FONT.into()))
}

/// The frame of a panel beside the map.
pub(crate) fn panel() -> Frame {
    Frame::new().fill(PAPER).inner_margin(Margin::symmetric(12, 8))
}

/// Starts a titled part of a panel.
pub(crate) fn section(ui: &mut Ui, text: &str) {
    ui.add_space(6.0);
    ui.label(title(text));
}

pub(crate) fn title(text: &str) -> RichText {
    RichText::new(text).font(serif(14.0)).color(ACCENT)
}

/// A sentence of guidance.
pub(crate) fn note(ui: &mut Ui, text: &str) {
    ui.add(egui::Label::new(RichText::new(text).size(12.5).weak()).wrap());
}

/// The button that a dialog or panel expects to be pressed.
pub(crate) fn main_button(text: &str) -> Button<'static> {
    Button::new(RichText::new(text).color(SHEET)).fill(ACCENT).stroke(Stroke::new(1.0, ACCENT))
}
