#![no_main]

use grundy::{Certificate, Engine, ErrorKind, Method, Status};
use grundy_fuzz::{accepted, budget, mutate_words, small_range};
use libfuzzer_sys::{fuzz_mutator, fuzz_target};

fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
    mutate_words(data, size, max_size, seed)
});

fuzz_target!(|text: &[u8]| {
    let Some(certificate) = accepted(Certificate::read("certificate", text)) else { return };
    if accepted(certificate.verify(&budget())).is_none() {
        return;
    }
    let mut written = Vec::new();
    certificate.write(&mut written).unwrap();
    let again = Certificate::read("written", written.as_slice()).unwrap();
    assert!(again.claims().eq(certificate.claims()));

    // What is verified must be true, so the plain engine can find no counterexample.
    let (game, plain) = (certificate.game(), budget().engine(Engine::Plain));
    let range = small_range(game);
    let status = match certificate.against() {
        Some((other, aspect)) => {
            game.check_against(other.game(), aspect, &range, &plain).map(|check| check.status())
        }
        None => {
            let is_own = |name| game.claims().any(|own| own == name);
            let claims =
                certificate.claims().map(|(name, text)| if is_own(name) { name } else { text });
            let claims = Vec::from_iter(claims);
            // With no claims, `check` would try those of the rules, which are not asserted.
            let claims = if claims.is_empty() { &["grundy >= 0"] } else { claims.as_slice() };
            game.check(claims, &range, &plain).map(|check| check.status())
        }
    };
    match status {
        Ok(status) => assert_ne!(status, Status::Fails, "a false certificate is verified"),
        // Claims that do not speak of values may be proved although play does not end.
        Err(_) if certificate.method() == Method::Arithmetic => {}
        // A stored premise may be one that `check` refuses, for being written for another order.
        Err(error) if error.to_string().contains("can be read in two ways") => {}
        Err(error) => assert_eq!(error.kind(), ErrorKind::Limit, "{}", error.render(false)),
    }
});
