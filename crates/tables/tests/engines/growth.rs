//! Games in which play leaves the range. The plan has to see how far, or the sweep crawls.

use grundy_tables::{Engine, Range, check};

use crate::support::{Notes, catalogue, settings};

#[test]
fn a_pile_that_grows_move_by_move_is_followed_to_the_end() {
    let file = catalogue("yama", &[]);
    let rules = file.rules();
    for max in [75, 200] {
        let mut settings = settings(Engine::Auto, 1);
        let notes = Notes::attach(&mut settings);
        let range = Range::new(rules, vec![max; 2]).unwrap();
        let checked = check(rules, &range, &rules.claims, &settings).unwrap();
        assert_eq!(checked.claims[0].counterexample, None);
        assert!(notes.tuned_alone(), "{}", notes.text());
    }
}
