//! The report's pictures, as inline SVG.

use maud::{Markup, PreEscaped, html};
use plotters::prelude::*;

use super::LevelInfo;
use crate::{balance::study::figure, config::CELL};

/// Told apart with any common colour blindness.
const SERIES: [[u8; 3]; 6] = [
    [0, 114, 178],
    [213, 94, 0],
    [0, 158, 115],
    [204, 121, 167],
    [230, 159, 0],
    [90, 90, 90],
];

/// The colour of the bot at an index in the plan, for CSS.
pub fn colour(series: usize) -> String {
    crate::config::Rgb(SERIES[series % SERIES.len()]).into()
}

/// One line for each bot, over the waves.
pub fn by_wave(lines: &[Vec<(u32, f64)>]) -> Markup {
    let mut svg = String::new();
    draw_lines(&mut svg, lines).expect("drawing into a string cannot fail");
    PreEscaped(svg)
}

fn draw_lines(
    svg: &mut String,
    lines: &[Vec<(u32, f64)>],
) -> Result<(), Box<dyn std::error::Error>> {
    let (last, top) = lines
        .iter()
        .flatten()
        .fold((1, 1.0), |(last, top), &(wave, value)| {
            (wave.max(last), value.max(top))
        });
    let area = SVGBackend::with_string(svg, (360, 210)).into_drawing_area();
    let mut chart = ChartBuilder::on(&area)
        .margin(8)
        .x_label_area_size(24)
        .y_label_area_size(42)
        .build_cartesian_2d(0..last, 0.0..top * 1.05)?;
    chart
        .configure_mesh()
        .disable_x_mesh()
        .max_light_lines(1)
        .light_line_style(TRANSPARENT)
        .bold_line_style(RGBColor(228, 231, 235))
        .axis_style(RGBColor(160, 168, 178))
        .label_style(("sans-serif", 14, &RGBColor(90, 100, 112)))
        .x_labels(12)
        .y_labels(6)
        .y_label_formatter(&|value| format!("{}", *value as f32))
        .draw()?;
    for (line, [red, green, blue]) in lines.iter().zip(SERIES.into_iter().cycle()) {
        let style = RGBColor(red, green, blue).stroke_width(2).filled();
        chart.draw_series(LineSeries::new(line.iter().copied(), style).point_size(2))?;
    }
    Ok(area.present()?)
}

/// A level's map, drawn once for its heat maps to refer to as `#map-NUMBER`.
pub fn ground(level: &LevelInfo, number: usize) -> Markup {
    // One path for each kind of tile, made of its runs along the rows, keeps a large map small.
    let path = |symbols: &str| {
        let mut path = String::new();
        for (row, line) in level.map.iter().enumerate() {
            let mut column = 0;
            for run in line.as_bytes().chunk_by(|a, b| a == b) {
                if symbols.as_bytes().contains(&run[0]) {
                    path += &format!("M{column} {row}h{0}v1h-{0}z", run.len());
                }
                column += run.len();
            }
        }
        path
    };
    let tiles = [
        ("_", "#e2e5e9"),
        ("=", "#aab2bc"),
        ("#", "#4b5561"),
        ("%", "#7f93ad"),
        ("123456789", "#c2256f"),
        ("C", "#0f9d95"),
    ];
    let (width, height) = level.size();
    html! {
        svg.hidden { g id={ "map-" (number) } {
            rect width=(width) height=(height) fill="#f4f5f7" {}
            @for (symbols, fill) in tiles { path d=(path(symbols)) fill=(fill) {} }
            @for wall in &level.walls {
                @let (from, to) = (wall.from / CELL, wall.to / CELL);
                line x1=(from.x) y1=(from.y) x2=(to.x) y2=(to.y) stroke="#4b5561" stroke-width=(wall.thickness / CELL) {}
            }
        } }
    }
}

/// A level's map under `(column, row, value)` cells, with a caption that gives the scale.
pub fn heat_map(
    level: &LevelInfo,
    number: usize,
    title: &str,
    fill: &str,
    cells: &[(usize, usize, f64)],
) -> Markup {
    let (width, height) = level.size();
    let most = cells.iter().map(|cell| cell.2).fold(0.0, f64::max);
    html! {
        figure {
            figcaption { (title) " " small { @if most > 0.0 { "darkest: " (figure(most)) " a match" } @else { "none" } } }
            svg.map viewBox={ "0 0 " (width) " " (height) } role="img" aria-label=(title) {
                use href={ "#map-" (number) } {}
                g fill=(fill) {
                    @for &(column, row, value) in cells.iter().filter(|cell| cell.2 > 0.0) {
                        rect x=(column) y=(row) width="1" height="1" opacity=(format!("{:.2}", 0.08 + 0.87 * value / most)) {
                            title { "[" (column) ", " (row) "]: " (figure(value)) }
                        }
                    }
                }
            }
        }
    }
}
