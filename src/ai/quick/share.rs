//! Shares out the units and hexes that must fight among battles, for the most gain in all.

/// A battle, by the numbers of the things that it takes up.
pub(super) struct Offer {
    /// Those that some battle must take.
    pub owed: Vec<usize>,
    /// Those that at most one may.
    pub also: Vec<usize>,
    pub worth: f64,
}

/// How many battles are tried, for each group that has nothing in common with the rest.
const EFFORT: usize = 2000;

struct Search<'a> {
    offers: &'a [Offer],
    /// For each thing, the offers that take it, best first.
    takers: Vec<Vec<usize>>,
    is_taken: Vec<bool>,
    chosen: Vec<usize>,
    best: Option<(f64, Vec<usize>)>,
    effort: usize,
}

/// The offers that between them take each owed thing once. A group that cannot be shared out is
/// left out. There are `count` things, and `offers` come best first.
pub(super) fn share_out(offers: &[Offer], count: usize) -> Vec<usize> {
    let mut takers = vec![Vec::new(); count];
    for (index, offer) in offers.iter().enumerate() {
        offer.owed.iter().for_each(|thing| takers[*thing].push(index));
    }
    let (is_taken, mut is_grouped) = (vec![false; count], vec![false; count]);
    let mut search = Search { offers, takers, is_taken, chosen: Vec::new(), best: None, effort: 0 };
    let mut all = Vec::new();
    for first in offers.iter().filter_map(|offer| offer.owed.first()) {
        let (mut group, mut open) = (Vec::new(), vec![*first]);
        while let Some(thing) = open.pop() {
            if !std::mem::replace(&mut is_grouped[thing], true) {
                group.push(thing);
                open.extend(search.takers[thing].iter().flat_map(|offer| &offers[*offer].owed));
            }
        }
        search.effort = EFFORT;
        search.go_on(&group, 0.0);
        for offer in search.best.take().unwrap_or_default().1 {
            search.mark(offer, true);
            all.push(offer);
        }
    }
    all
}

impl Search<'_> {
    fn mark(&mut self, offer: usize, is_taken: bool) {
        let Offer { owed, also, .. } = &self.offers[offer];
        owed.iter().chain(also).for_each(|thing| self.is_taken[*thing] = is_taken);
    }

    fn go_on(&mut self, group: &[usize], worth: f64) {
        let Some(next) = group.iter().position(|thing| !self.is_taken[*thing]) else {
            if self.best.as_ref().is_none_or(|best| worth > best.0) {
                self.best = Some((worth, self.chosen.clone()));
            }
            return;
        };
        for place in 0..self.takers[group[next]].len() {
            let index = self.takers[group[next]][place];
            let offer = &self.offers[index];
            if self.effort > 0 && offer.owed.iter().chain(&offer.also).all(|it| !self.is_taken[*it])
            {
                self.effort -= 1;
                self.mark(index, true);
                self.chosen.push(index);
                self.go_on(&group[next + 1..], worth + offer.worth);
                self.chosen.pop();
                self.mark(index, false);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_best_battle_is_passed_over_if_it_leaves_a_worse_one() {
        // Units 0 and 1 must fight hexes 2 and 3, and units 4 and 5 both need the same gun, 6.
        let offer = |owed: &[usize], also: &[usize], worth| Offer {
            owed: owed.into(),
            also: also.into(),
            worth,
        };
        let offers = [
            offer(&[0, 2], &[], 5.0),
            offer(&[4], &[6], 4.0),
            offer(&[5], &[6], 3.0),
            offer(&[0, 3], &[], 2.0),
            offer(&[1, 2], &[], 2.0),
            offer(&[5], &[], 0.0),
            offer(&[1, 3], &[], -3.0),
        ];
        assert_eq!(share_out(&offers, 7), [3, 4, 1, 5]);
    }
}
