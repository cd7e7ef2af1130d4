use super::*;
#[test]
fn a_single_heavy_cell() {
    let results = Results::new(|board| board.get(Cell(0)).unwrap());
    assert_eq!(solve(&results).unwrap().0[..3], [2, 1, 1]);
}
