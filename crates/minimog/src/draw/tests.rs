use super::*;

#[test]
fn the_corners_of_the_kitten_and_a_line_of_any_of_its_three_pictures_are_a_hexad() {
    let grid = kitten_grid();
    let corners = grid[0][5].with(grid[6][0]).with(grid[6][10]);
    // Each picture is the rhombus at one corner: its tip, and the steps along its two sides.
    let top = [(1, 5), (1, -1), (1, 1)];
    let left = [(5, 1), (-1, 1), (0, 2)];
    let right = [(5, 9), (-1, -1), (0, -2)];
    for [tip, u, v] in [top, left, right] {
        let at = |a: i32, b: i32| {
            grid[(tip.0 + a * u.0 + b * v.0) as usize][(tip.1 + a * u.1 + b * v.1) as usize]
        };
        for (da, db) in [(0, 1), (1, 0), (1, 1), (1, 2)] {
            for start in 0..9 {
                let line = (0..3).map(|t| at((start / 3 + t * da) % 3, (start + t * db) % 3));
                assert!(line.fold(corners, Cells::with).is_hexad());
            }
        }
    }
}
