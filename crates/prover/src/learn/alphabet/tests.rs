use grundy_automata::Base;

use super::*;

#[test]
fn words_have_the_digits_that_automata_read() {
    for base in [Base::Radix(2), Base::Radix(7)].into_iter().chain(Base::named().take(6)) {
        for order in [Order::LeastFirst, Order::MostFirst] {
            let alphabet = Alphabet::new(Numeration { base, order }, 1);
            for number in (0..200).chain([10u64.pow(12)]) {
                let mut digits = base.digits(&number.into());
                if order == Order::MostFirst {
                    digits.reverse();
                }
                let word = alphabet.spell([number]).unwrap();
                assert!(word.iter().copied().eq(digits.into_iter().map(Letter::from)));
                let code = alphabet.piece(&word).unwrap().codes[0];
                assert_eq!(base.decode(code), Some(number));
            }
        }
    }
}
