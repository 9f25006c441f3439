//! The window's look: ink on paper or chalk on slate, under a dark title band.

use std::sync::Arc;

use egui::{
    Button, Color32, Context, CornerRadius, FontData, FontDefinitions, FontFamily, FontId, Frame,
    Id, Margin, Panel, RichText, ScrollArea, Stroke, Style, TextStyle, Theme, Ui, Visuals, vec2,
};

/// The window's colours. The map is printed on the same paper in both themes.
#[derive(Clone, Copy)]
pub(crate) struct Colors {
    pub ink: Color32,
    pub faded_ink: Color32,
    pub paper: Color32,
    /// Behind text that is typed.
    pub sheet: Color32,
    pub card: Color32,
    pub rule: Color32,
    pub band: Color32,
    pub accent: Color32,
    pub chosen: Color32,
    pub error: Color32,
    pub warning: Color32,
    /// Marks on the map what may be picked, and elsewhere a good outcome.
    pub open: Color32,
    /// Marks on the map an enemy or a threat, and elsewhere a bad outcome.
    pub hostile: Color32,
}

const fn rgb(code: u32) -> Color32 {
    Color32::from_rgb((code >> 16) as u8, (code >> 8) as u8, code as u8)
}

/// The light theme's colours, which also suit whatever is drawn on the map.
pub(crate) const LIGHT: Colors = Colors {
    ink: rgb(0x2b2721),
    faded_ink: rgb(0x6e6658),
    paper: rgb(0xf4efe3),
    sheet: rgb(0xfdfbf5),
    card: rgb(0xe8e1cf),
    rule: rgb(0xcdc3ab),
    band: rgb(0x2c3633),
    accent: rgb(0x355e4d),
    chosen: rgb(0xcfdec9),
    error: rgb(0xa82a22),
    warning: rgb(0x8f5c00),
    open: rgb(0x1fa85a),
    hostile: rgb(0xd63324),
};

const DARK: Colors = Colors {
    ink: rgb(0xe6e1d4),
    faded_ink: rgb(0xa5a294),
    paper: rgb(0x252927),
    sheet: rgb(0x1a1d1c),
    card: rgb(0x323835),
    rule: rgb(0x4a514d),
    band: rgb(0x141817),
    accent: rgb(0x93c7ab),
    chosen: rgb(0x35503f),
    error: rgb(0xf2897e),
    warning: rgb(0xe3b558),
    ..LIGHT
};

pub(crate) const BRASS: Color32 = rgb(0xe0b85c);

/// The colours in force.
pub(crate) fn of(ctx: &Context) -> Colors {
    let colors = if ctx.theme() == Theme::Dark { DARK } else { LIGHT };
    match is_color_blind(ctx) {
        // Okabe and Ito's blue and vermilion.
        true => Colors { open: rgb(0x0072b2), hostile: rgb(0xd55e00), ..colors },
        false => colors,
    }
}

/// Whether nothing may be told apart by red against green alone.
pub(crate) fn is_color_blind(ctx: &Context) -> bool {
    ctx.data(|data| data.get_temp(Id::unique("color blind")).unwrap_or_default())
}

pub(super) fn set_color_blind(ctx: &Context, on: bool) {
    ctx.data_mut(|data| data.insert_temp(Id::unique("color blind"), on));
}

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
    ctx.options_mut(|options| options.fallback_theme = Theme::Light);
    ctx.style_mut_of(Theme::Light, |style| restyle(style, Visuals::light(), LIGHT));
    ctx.style_mut_of(Theme::Dark, |style| restyle(style, Visuals::dark(), DARK));
}

fn restyle(style: &mut Style, mut visuals: Visuals, colors: Colors) {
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

    visuals.panel_fill = colors.paper;
    visuals.window_fill = colors.paper;
    visuals.window_stroke = Stroke::new(1.0, colors.rule);
    visuals.extreme_bg_color = colors.sheet;
    visuals.faint_bg_color = colors.card;
    visuals.weak_text_color = Some(colors.faded_ink);
    visuals.hyperlink_color = colors.accent;
    visuals.error_fg_color = colors.error;
    visuals.warn_fg_color = colors.warning;
    visuals.selection.bg_fill = colors.chosen;
    visuals.selection.stroke = Stroke::new(1.0, colors.accent.lerp_to_gamma(colors.ink, 0.5));
    visuals.text_cursor.stroke.color = colors.ink;
    // A blinking cursor would repaint an idle window.
    visuals.text_cursor.blink = false;
    let widgets = &mut visuals.widgets;
    for (widget, fill, edge) in [
        (&mut widgets.noninteractive, colors.paper, colors.rule),
        (&mut widgets.inactive, colors.card, colors.rule),
        (&mut widgets.hovered, colors.card.lerp_to_gamma(colors.rule, 0.4), colors.faded_ink),
        (&mut widgets.active, colors.rule, colors.accent),
        (&mut widgets.open, colors.card, colors.faded_ink),
    ] {
        widget.bg_fill = fill;
        widget.weak_bg_fill = fill;
        widget.bg_stroke = Stroke::new(1.0, edge);
        widget.fg_stroke.color = colors.ink;
        widget.corner_radius = CornerRadius::same(3);
        widget.expansion = 0.0;
    }
    style.visuals = visuals;
}

/// The colours for what is painted on the title band, which is dark in both themes.
pub(super) fn band_colors(ctx: &Context) -> Colors {
    Colors { paper: of(ctx).band.lerp_to_gamma(LIGHT.paper, 0.14), ..DARK }
}

/// Makes the widgets of `ui` light on dark, for the title band.
pub(super) fn on_band(ui: &mut Ui) {
    let band = of(ui).band;
    let widgets = &mut ui.visuals_mut().widgets;
    let lit = band.lerp_to_gamma(LIGHT.paper, 0.14);
    for (widget, fill) in [
        (&mut widgets.noninteractive, band),
        (&mut widgets.inactive, band),
        (&mut widgets.hovered, lit),
        (&mut widgets.active, lit),
        (&mut widgets.open, lit),
    ] {
        widget.weak_bg_fill = fill;
        widget.bg_stroke = Stroke::NONE;
        widget.fg_stroke.color = LIGHT.paper;
    }
}

pub(crate) fn serif(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name(HEADING_FONT.into()))
}

/// The frame of a panel beside the map.
pub(crate) fn panel(ctx: &Context) -> Frame {
    Frame::new().fill(of(ctx).paper).inner_margin(Margin::symmetric(12, 8))
}

/// Starts a titled part of a panel.
pub(crate) fn section(ui: &mut Ui, text: &str) {
    ui.add_space(6.0);
    ui.label(title(ui, text));
}

pub(crate) fn title(ctx: &Context, text: &str) -> RichText {
    RichText::new(text).font(serif(14.0)).color(of(ctx).accent)
}

/// A sentence of guidance.
pub(crate) fn note(ui: &mut Ui, text: &str) {
    ui.add(egui::Label::new(RichText::new(text).size(12.5).weak()).wrap());
}

/// The button that a dialog or panel expects to be pressed.
pub(crate) fn main_button(ctx: &Context, text: &str) -> Button<'static> {
    let Colors { sheet, accent, .. } = of(ctx);
    Button::new(RichText::new(text).color(sheet)).fill(accent).stroke(Stroke::new(1.0, accent))
}

/// A panel beside the map, which can be dragged a little narrower or wider than `width`.
pub(crate) fn side_panel(ctx: &Context, side: Panel, width: f32) -> Panel {
    side.frame(panel(ctx)).default_size(width).size_range(width * 0.9..=width * 1.6)
}

/// Fills a panel with contents that scroll.
pub(crate) fn scrolling<R>(ui: &mut Ui, add: impl FnOnce(&mut Ui) -> R) -> R {
    ScrollArea::vertical().auto_shrink(false).show(ui, add).inner
}
