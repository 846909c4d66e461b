//! Fibonacci numeration: the weights 1, 2, 3, 5, 8, ..., and no adjacent ones.

use dashu_int::UBig;

use super::InvalidDigit;
use crate::diagram::{Graph, Link, index, is_state};

const WEIGHTS: [u64; 64] = {
    let (mut weights, mut place) = ([1; 64], 2);
    weights[1] = 2;
    while place < 64 {
        weights[place] = weights[place - 1] + weights[place - 2];
        place += 1;
    }
    weights
};

pub(super) fn digits(mut number: UBig) -> Vec<u8> {
    let (mut weight, mut previous, mut length) = (UBig::ONE, UBig::ONE, 0);
    while weight <= number {
        previous += &weight;
        std::mem::swap(&mut weight, &mut previous);
        length += 1;
    }
    let mut digits = vec![0; length];
    for digit in digits.iter_mut().rev() {
        weight -= &previous;
        std::mem::swap(&mut weight, &mut previous);
        if weight <= number {
            number -= &weight;
            *digit = 1;
        }
    }
    digits
}

pub(super) fn number(digits: &[u8]) -> UBig {
    // Horner's rule for `u w(i) + v w(i - 1)`, where `w(0) = w(-1) = 1`.
    let step = |(u, v): (UBig, UBig), &digit: &u8| (v + &u + digit, u);
    let (u, v) = digits.iter().rfold((UBig::ZERO, UBig::ZERO), step);
    u + v
}

#[inline]
pub(super) fn code(mut number: u64) -> Option<u64> {
    let mut code = 0;
    while number > 0 {
        let place = WEIGHTS.partition_point(|&weight| weight <= number) - 1;
        if place == WEIGHTS.len() - 1 {
            return None;
        }
        code |= 1 << place;
        number -= WEIGHTS[place];
    }
    Some(code)
}

#[inline]
pub(super) fn decode(mut code: u64) -> Option<u64> {
    if code & (code >> 1) != 0 {
        return None;
    }
    let mut number = 0;
    while code != 0 {
        number += WEIGHTS[code.trailing_zeros() as usize];
        code &= code - 1;
    }
    Some(number)
}

/// State `2 q + d` is state `q` of `a` after digit `d` at `level`. One more state rejects.
pub(super) fn remember_last_digit(
    a: &Graph,
    negated: bool,
    level: u32,
    rule: InvalidDigit,
) -> Graph {
    let dead = 2 * a.roots.len() as Link;
    let mut graph = Graph::default();
    // Two copies of each node: below `level` by the digit just read, else by the one before it.
    let mut copies: Vec<[Link; 2]> = Vec::with_capacity(a.nodes.len());
    let copy = |copies: &[[Link; 2]], link| {
        if is_state(link) { [2 * link, 2 * link + 1] } else { copies[index(link)] }
    };
    let read = |graph: &mut Graph, zero, one| {
        let after_one = if rule == InvalidDigit::Reject { dead } else { zero };
        [graph.node(level, zero, one), graph.node(level, zero, after_one)]
    };
    let from_above = |graph: &mut Graph, copies: &[[Link; 2]], link| {
        let [zero, one] = copy(copies, link);
        if a.get(link).level > level { read(graph, zero, one) } else { [zero, one] }
    };
    for node in &a.nodes {
        let (low, high) = if node.level < level {
            (from_above(&mut graph, &copies, node.low), from_above(&mut graph, &copies, node.high))
        } else {
            (copy(&copies, node.low), copy(&copies, node.high))
        };
        copies.push(if node.level == level {
            read(&mut graph, low[0], high[1])
        } else {
            [0, 1].map(|digit| graph.node(node.level, low[digit], high[digit]))
        });
    }
    for (&accepts, &root) in a.accepting.iter().zip(&a.roots) {
        let roots = from_above(&mut graph, &copies, root);
        graph.roots.extend(roots);
        graph.accepting.extend([accepts != negated; 2]);
    }
    graph.roots.push(dead);
    graph.accepting.push(false);
    graph
}
