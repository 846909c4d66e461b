use grundy_base::Budget;
use grundy_language::RuleFile;

use super::*;

#[test]
fn a_table_that_is_too_slow_for_its_share_gets_the_time_that_is_left() {
    let file = RuleFile::parse("", b"position x, y\nmove x -> u for u < x", &[]).unwrap();
    let budget = Budget::new(1 << 30, Some(Duration::from_secs(3600)));
    let settings = Settings { budget, ..Settings::default() };
    for (seconds, fits) in [(100.0, true), (1e6, false)] {
        let mut schedule = TableSchedule::new(file.rules(), &settings);
        assert!(!schedule.become_patient());
        schedule.made = vec![(7, 64.0, seconds / 16.0), (31, 1024.0, seconds)];
        assert!(schedule.next(false, None).unwrap().is_none());
        assert!(schedule.become_patient());
        assert_eq!(schedule.next(false, None).unwrap().is_some(), fits);
        assert_eq!(matches!(schedule.obstacle, Some(Obstacle::Time)), !fits);
    }
}
