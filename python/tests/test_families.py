import pickle

import pytest

import grundy

RULES = """
param m = 2
param least = 1
position x
move x -> x - k for least <= k <= m if k <= x
"""
GAME = grundy.Game(RULES)
PERIOD = "P iff x % (m + 1) == 0"


def test_a_family_is_checked_member_by_member():
    check = GAME.check(PERIOD, for_all="m >= 1", max=20)
    claim = check.claims["claim1"]
    assert (check.holds, check.max, claim.for_all) == (True, {}, "m >= 1")
    assert claim.checked_members == tuple({"m": m} for m in range(1, 13))
    assert check.positions == 12 * 21
    assert pickle.loads(pickle.dumps(check)) == check


def test_a_failure_names_its_member():
    conditions = ["m >= 2", "least >= 1"]
    for result in GAME.check(PERIOD, for_all=conditions), GAME.prove(PERIOD, for_all=conditions):
        claim = result.claims["claim1"]
        assert (claim.parameters, claim.counterexample) == ({"m": 2, "least": 2}, (1,))
        assert claim in {claim}


def test_a_certificate_keeps_the_quantifier():
    proof = grundy.load("nim").prove("bouton", for_all="n >= 1")
    claim = proof.claims["bouton"]
    assert (claim.status, claim.for_all, claim.method) == ("proved", "n >= 1", "summary")
    verified = proof.certificate.verify()
    assert (verified.for_all, verified.methods) == ({"bouton": "n >= 1"}, {"bouton": "summary"})


def test_a_swept_parameter_is_fixed_while_another_ranges():
    rows = grundy.sweep("check", GAME, set={"least": [1, 2]}, claims=PERIOD, for_all="m >= least")
    found = [(row["status"], row["result"]["claims"][0]["parameters"]) for row in rows]
    assert found == [("holds", None), ("fails", {"m": "2"})]


def test_bad_conditions_are_refused():
    assert GAME.ask("check", claims=PERIOD, for_all="m >= 1").status == "holds"
    with pytest.raises(TypeError, match="string"):
        GAME.prove(PERIOD, for_all=[1])
    with pytest.raises(grundy.InputError, match="for_all"):
        grundy.Game(RULES, m=3).check(PERIOD, for_all="m >= 1")
    with pytest.raises(grundy.InputError, match="takes no"):
        GAME.ask("period", for_all="m >= 1")


def test_a_formula_is_discovered_for_a_family():
    game = grundy.Game("param k = 2\nposition n\nmove n -> n - s for 1 <= s <= k")
    found = game.discover(for_all="k >= 1")
    assert (found.solved, found.formula, found.for_all) == ("grundy", "n % (k + 1)", "k >= 1")
    assert found.certificate.verify().for_all == {"discovered": "k >= 1"}
    assert game.discover(outcomes=True).solved == "outcome"
