import json
import pickle

import pytest

import grundy

AMALGAMATION = grundy.load("amalgamation")
GUESS = "grundy == x xor y xor z"


@pytest.fixture(scope="module")
def proof():
    return grundy.load("amalgamation", t=2).prove("conjecture1")


def test_conjecture_1_is_proved(proof):
    assert proof.proved
    assert proof.claims["conjecture1"].condition == "grundy // 2 == (x xor y xor z) // 2"
    assert "The claim is proved for every position." in repr(proof)


def test_a_false_claim_is_refuted():
    proof = AMALGAMATION.prove("conjecture1", GUESS)
    assert (proof.proved, proof.status) == (False, "refuted")
    found = [(claim.status, claim.counterexample) for claim in proof.claims.values()]
    assert found == [("proved", None), ("refuted", (0, 2, 4))]


def test_what_holds_is_not_called_proved():
    check = AMALGAMATION.check("x < 50", max=20)
    assert (check.holds, check.status, check.exhaustive) == (True, "holds", False)
    assert not hasattr(check, "proved") and "proved" not in check._repr_html_()
    assert "x, y, z ≤ 20" in check._repr_html_()
    assert not AMALGAMATION.check("x < 50", GUESS, max=20).holds

    proof = AMALGAMATION.prove("formula", "x * y >= 0")
    assert (proof.proved, proof.status) == (False, "undecided")
    assert proof.claims["claim2"].reason and not hasattr(proof, "holds")


def test_a_vacuous_check_says_so():
    check = AMALGAMATION.check("x > 50 implies P", max=5)
    assert "vacuously" in check.warnings[0] and check.warnings[0] in repr(check)


def test_discovery_finds_a_formula_or_admits_defeat():
    game = grundy.load("nim", n=2)
    found = game.discover()
    assert (found.proved, found.solved) == (True, "grundy")
    assert game.check(f"grundy == {found.formula}", max=50).holds
    assert game.value(1, 2**90, solution=found.certificate).grundy == 2**90 + 1
    lost = grundy.load("chomp").discover(timeout=0)
    assert (lost.proved, lost.status, lost.certificate) == (False, "undecided", None)


def test_a_certificate_is_saved_and_verified(proof, tmp_path):
    path, link = tmp_path / "proof.json", tmp_path / "link.json"
    path.write_text("old")
    path.chmod(0o600)
    link.symlink_to(path)
    proof.certificate.save(link)
    assert sorted(tmp_path.iterdir()) == [link, path] and link.is_symlink()
    assert path.stat().st_mode & 0o777 == 0o600
    verification = grundy.Certificate.load(path).verify()
    assert verification.valid and "conjecture1" in verification.claims

    forged = json.loads(path.read_text())
    forged["parameters"][0]["value"] = "1"
    forged = grundy.Certificate(json.dumps(forged))
    verification = forged.verify()
    assert (verification.valid, verification.status, verification.claims) == (False, "invalid", {})
    with pytest.raises(grundy.CertificateError):
        grundy.load("amalgamation", t=1).value(1, 2, 3, solution=forged)


def test_bad_files_are_named(proof, tmp_path):
    with pytest.raises(FileNotFoundError, match="proof.json"):
        proof.certificate.save(tmp_path / "missing" / "proof.json")
    with pytest.raises(grundy.InputError, match="missing.json"):
        grundy.Certificate.load(tmp_path / "missing.json")


def test_a_pickled_proof_keeps_its_certificate(proof):
    assert pickle.loads(pickle.dumps(proof)).certificate.verify().valid
