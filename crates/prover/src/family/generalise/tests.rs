use super::Instance;

fn generalised(names: &[&str], members: &[(&[i64], &str)]) -> Vec<String> {
    let names = Vec::from_iter(names.iter().map(|name| name.to_string()));
    let all = Vec::from_iter(members.iter().flat_map(|(values, text)| Instance::new(values, text)));
    all[0].generalisations(&all[1..], &names)
}

#[test]
fn members_of_one_shape_fix_the_numbers() {
    let members: [(&[i64], _); 2] = [
        (&[3], "if x < 34 then v2(x1) - 2 else x % 12 // 2"),
        (&[5], "if x < 54 then v2(x1) - 4 else x % 20 // 2"),
    ];
    assert_eq!(
        generalised(&["n"], &members)[0],
        "if x < 10 * n + 4 then v2(x1) - (n - 1) else x % (4 * n) // 2"
    );
}

#[test]
fn one_member_leaves_a_choice() {
    let found = generalised(&["a", "b"], &[(&[3, 5], "x % 8 // 3 + 3")]);
    for formula in ["x % (a + b) // a + a", "x % (a + b) // a + 3", "x % 8 // 3 + b - 2"] {
        assert!(found.contains(&formula.to_owned()), "{formula}");
    }
}
