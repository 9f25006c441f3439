//! The parts of a map that can be hidden.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layer {
    Terrain,
    Grid,
    Numbers,
    Hexsides,
    Routes,
    Places,
    Labels,
    Objectives,
    Counters,
    Areas,
}

impl Layer {
    pub const ALL: [Layer; 10] = {
        use Layer::*;
        [Terrain, Grid, Numbers, Hexsides, Routes, Places, Labels, Objectives, Counters, Areas]
    };

    pub fn title(self) -> &'static str {
        match self {
            Layer::Terrain => "Show terrain",
            Layer::Grid => "Show the grid",
            Layer::Numbers => "Show hex numbers",
            Layer::Hexsides => "Show hexsides",
            Layer::Routes => "Show routes",
            Layer::Places => "Show place names",
            Layer::Labels => "Show labels",
            Layer::Objectives => "Show objectives",
            Layer::Counters => "Show counters",
            Layer::Areas => "Show areas",
        }
    }
}

/// Which layers show. At first they are those of the printed sheet: all but the areas.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layers([bool; Layer::ALL.len()]);

impl Default for Layers {
    fn default() -> Layers {
        Layers(Layer::ALL.map(|layer| layer != Layer::Areas))
    }
}

impl Layers {
    pub fn shows(self, layer: Layer) -> bool {
        self.0[layer as usize]
    }

    pub fn set(&mut self, layer: Layer, shows: bool) {
        self.0[layer as usize] = shows;
    }
}
