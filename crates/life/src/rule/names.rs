//! Rules that people know by name.

const NAMES: [(&str, &str); 27] = [
    ("2x2", "B36/S125"),
    ("34life", "B34/S34"),
    ("amoeba", "B357/S1358"),
    ("anneal", "B4678/S35678"),
    ("conway", "B3/S23"),
    ("conwayslife", "B3/S23"),
    ("coral", "B3/S45678"),
    ("dayandnight", "B3678/S34678"),
    ("daynight", "B3678/S34678"),
    ("diamoeba", "B35678/S5678"),
    ("drylife", "B37/S23"),
    ("eightlife", "B3/S238"),
    ("fredkin", "B1357/S02468"),
    ("gnarl", "B1/S1"),
    ("highlife", "B36/S23"),
    ("honeylife", "B38/S238"),
    ("justfriends", "B2-a/S12"),
    ("life", "B3/S23"),
    ("lifewithoutdeath", "B3/S012345678"),
    ("maze", "B3/S12345"),
    ("mazectric", "B3/S1234"),
    ("morley", "B368/S245"),
    ("move", "B368/S245"),
    ("pedestrianlife", "B38/S23"),
    ("replicator", "B1357/S1357"),
    ("seeds", "B2/S"),
    ("tlife", "B3/S2-i34q"),
];

/// Those that only a [`RuleBook`](super::RuleBook) gives.
const WIDE_NAMES: [(&str, &str); 5] = [
    ("bosco", "R5,C0,M1,S34..58,B34..45,NM"),
    ("briansbrain", "/2/3"),
    ("bugs", "R5,C0,M1,S34..58,B34..45,NM"),
    ("majority", "R4,C0,M1,S41..81,B41..81,NM"),
    ("starwars", "345/2/4"),
];

pub(super) fn spelling(name: &str) -> Option<&'static str> {
    find(&NAMES, name)
}

pub(super) fn wide_spelling(name: &str) -> Option<&'static str> {
    find(&WIDE_NAMES, name)
}

/// The rule string for a name, whatever its case, spacing and punctuation.
fn find(names: &[(&str, &'static str)], name: &str) -> Option<&'static str> {
    let name = name.to_ascii_lowercase().replace([' ', '-', '_', '&', '\''], "");
    names.iter().find(|(known, _)| *known == name).map(|&(_, rule)| rule)
}
