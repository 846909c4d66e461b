use grundy_base::{Budget, ErrorKind, Result};
use grundy_language::Claim;

use super::{NIM, game, up_to};
use crate::reference::{Checked, check};

fn checked(rules: &str, max: u64, claims: &[&str]) -> Result<Checked> {
    let file = game(rules);
    let claim = |text: &&str| Claim {
        name: "claim".into(),
        condition: file.condition("claim", text).unwrap(),
    };
    let claims = Vec::from_iter(claims.iter().map(claim));
    check(file.rules(), &up_to(&file, max), &claims, &Budget::default())
}

#[test]
fn each_claim_holds_or_has_its_first_failure() {
    let claims = [
        "grundy == nimsum(x, y, z)",
        "x + y + z < 6",
        "misere_grundy == grundy iff z > 1",
        "P iff remoteness % 2 == 0",
        "remoteness < 3",
    ];
    let failures = vec![None, Some(vec![2, 2, 2]), None, None, Some(vec![1, 1, 1])];
    assert_eq!(checked(NIM, 5, &claims).unwrap(), Checked { positions: 56, failures });
}

#[test]
fn misere_values_of_sums_do_not_add() {
    // Misère Kayles is lost at 1, 4, 9 and 12, by Sibert and Conway.
    let kayles = "position n\nmisere\nmove n -> a plus n - k - a for k in {1, 2}, a <= n - k";
    assert_eq!(checked(kayles, 12, &["P iff n in {1, 4, 9, 12}"]).unwrap().failures, [None]);
}

#[test]
fn a_cycle_or_an_undefined_claim_is_an_error() {
    let cycle = checked("position n\nmove n -> n if n == 3", 5, &["n < 9"]);
    assert_eq!(cycle.unwrap_err().kind(), ErrorKind::Input);
    assert_eq!(checked(NIM, 3, &["1 // x > 0"]).unwrap_err().kind(), ErrorKind::Input);
}
