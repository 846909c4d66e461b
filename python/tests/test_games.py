import pickle
from functools import reduce
from operator import xor

import numpy as np
import pytest

import grundy

TAKE = "param t = 3\nposition x\nmove take: x -> x - k for 1 <= k <= t"


def test_rules_come_from_text_a_file_the_catalogue_or_a_code(tmp_path):
    path = tmp_path / "my game.game"
    path.write_text(TAKE, encoding="utf-16")
    assert grundy.Game(TAKE).value(9).grundy == 1
    assert grundy.load(path, t=4).value(9).grundy == 4
    assert grundy.load("0.77").value(5).grundy == grundy.load("kayles").value(5).grundy == 4
    assert all(grundy.load(name).coordinates for name in grundy.games())


@pytest.mark.parametrize("moves", [{1, 3, 4}, [1, 3, 4], "{1, 3, 4}", np.array([1, 3, 4])])
def test_a_parameter_may_be_a_collection(moves):
    values = grundy.load("subtraction", S=moves).table(6).grid
    assert values.tolist() == [0, 1, 0, 1, 2, 3, 2]


def test_a_position_is_given_in_any_usual_way():
    game = grundy.load("wythoff")
    value = game.value(4, 6)
    assert (value.outcome, value.winning_moves[0].to) == ("N", ((3, 5),))
    for same in [(np.int8(6), np.array(4)), ([4, 6],), (np.array([4, 6]),), ({6, 4},), ("4 6",)]:
        assert game.value(*same) == value
    assert game.value(4, 7) != value


def test_a_sum_has_the_xor_of_its_parts():
    game = grundy.load("kayles")
    parts = [game.value(heap).grundy for heap in (5, 9, 15)]
    assert game.value([5], [9], [15]).grundy == reduce(xor, parts) == 7


def test_numbers_may_be_longer_than_python_prints():
    huge = 10**4400
    value = grundy.load("nim").value(1, 2, huge)
    assert value.grundy == huge ^ 3
    assert value.winning_moves == (grundy.Move("take", ((1, 2, 3),)),)


def test_moves_can_be_limited_and_timed():
    game = grundy.load("nim")
    assert not game.value(1, 1, 1, moves=0).winning_moves_complete
    assert game.value(0, 0, 5, fastest=True).remoteness == 1


def test_misere_play():
    game = grundy.load("nim", misere=True)
    assert game.is_misere and game.value(1, 1, 1).outcome == "P"
    assert grundy.load("nim").value(1, 1, 1).outcome == "N"
    genus = grundy.load("kayles").genus(5)
    assert (genus.symbol, genus.tame) == ("4^146", False)


def test_stats_and_periods():
    stats = grundy.load("wythoff").stats("P", max=7, sum="P * y")
    assert (stats.counts, stats.sum, stats.max) == ({0: 32, 1: 4}, 14, {"x": 7, "y": 7})
    found = grundy.load("kayles").period()
    assert (found.proved, found.period, found.preperiod, found.saltus) == (True, 12, 71, 0)
    late_change = grundy.Game("position n\nmove n -> n - 1 if n >= 1 and n * n != 10 ** 8")
    found = late_change.period(max=100)
    assert (found.proved, found.status, found.period) == (False, "observed", 2)
    row = grundy.load("wythoff").period(at={"y": 1})
    assert (row.proved, row.period, row.saltus) == (True, 3, 3)


def test_classes_come_with_their_witnesses():
    found = grundy.load("nim").classify(8)
    assert (found.classes["miserable"], found.classes["pet"]) == (True, False)
    assert found.witnesses["pet"] == grundy.Witness(((0, 2, 2),), 0, 0, None)
    assert set(found.witnesses) == {name for name, holds in found.classes.items() if not holds}
    assert (found.positions, found.exhaustive) == (165, False)
    assert found.to_dict() == grundy.sweep("classify", "nim", max=8)[0]["result"]


def test_any_command_can_be_asked_by_its_name():
    game = grundy.load("kayles")
    assert game.ask("classify", max=9, threads=1).to_dict() == game.classify(9).to_dict()
    assert game.ask("value", position=[[5], [9]]) == game.value([5], [9])
    assert game.ask("period").status == "proved"


def test_two_games_can_be_compared():
    nim, wythoff = grundy.load("nim", n=2), grundy.load("wythoff")
    differ = nim.ask("check", against=wythoff, outcomes=True, max=20)
    assert (differ.status, differ.to_dict()["counterexample"]) == ("fails", [1, 1])
    same = grundy.Game(TAKE).ask("prove", against=grundy.load("subtraction", S={1, 2, 3}))
    assert same.status == "proved" and same.certificate.verify().valid
    assert nim.ask("check", against=grundy.load("nim", n=2, misere=True), max=3).status == "fails"


@pytest.mark.parametrize(
    ("call", "advice"),
    [
        (lambda g: g.check(max=2000, engine="plain", timeout=0), "allow more with `timeout=`"),
        (lambda g: g.table(10**5, memory="1M"), "allow more with `memory=`"),
        (lambda g: g.table(10**5, memory="1M"), r"`max=\d+` would fit"),
        (lambda g: g.table(-1), r'`max={"x": 100, "y": 20}`'),
        (lambda g: g.table(3, by="width"), "--> by:1:1"),
        (lambda g: g.table(3, by="-x").grid, "use `rows`"),
        (lambda g: g.plot(3, at={"z": 1}), "`at=` names `z`"),
        (lambda g: g.ask("value", position=(1, 2), start=(1, 2)), "takes no `start=`"),
        (lambda _: grundy.Game(TAKE).check(), "give the claim `P iff x == 0`"),
        (lambda _: grundy.load("subtraction", S="1 2"), r"`S={1, 2}`"),
    ],
)
def test_advice_names_keywords_and_no_flags(call, advice):
    with pytest.raises(grundy.Error, match=advice) as caught:
        call(grundy.load("wythoff"))
    assert "--" not in str(caught.value).replace("-->", "")


def test_so_does_a_report():
    assert "`moves=N`" in repr(grundy.load("nim").value(1, 1, 1, moves=0))


def test_a_pickled_game_needs_no_file(tmp_path):
    path = tmp_path / "take.game"
    path.write_text(TAKE + "\nclaim rest: grundy == x % (t + 1)")
    saved = pickle.dumps(grundy.load(path, t=5, misere=True))
    path.unlink()
    game = pickle.loads(saved)
    assert (game.parameters, game.value(7).outcome) == ({"t": "5"}, "P")
    assert game.check("rest", max=9).status == "fails"
    assert b"grundy._" not in saved


def test_an_error_in_the_rules_shows_its_place():
    with pytest.raises(grundy.InputError) as caught:
        grundy.Game("position x\nmove x -> y")
    assert str(caught.value).startswith("unknown name `y`\n --> rules:2:11")
    assert str(pickle.loads(pickle.dumps(caught.value))) == str(caught.value)


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (lambda _: grundy.load("nimm"), grundy.InputError, "did you mean the built-in game `nim`"),
        (lambda _: grundy.load("nim", q=1), grundy.InputError, "`q` is no parameter"),
        (lambda _: grundy.load("nim", n=2.5), TypeError, "float"),
        (lambda g: g.value(), grundy.InputError, "a position is missing"),
        (lambda g: g.value(-1, 2), ValueError, "natural numbers"),
        (lambda g: g.value(1.0, 2), TypeError, "float"),
        (lambda g: g.value(1, (2, 3)), TypeError, "each part of a sum"),
        (lambda g: g.value({1: 2, 3: 4}), TypeError, "not dict"),
        (lambda g: g.value(1, 1 << (1 << 21)), grundy.InputError, "2\\^20 bits"),
        (lambda g: g.value(1, 2, solution="a.json"), TypeError, "Certificate.load"),
        (lambda g: g.table(-1), grundy.InputError, "`-1` is no natural number"),
        (lambda g: g.table({"z": 1}), grundy.InputError, "no coordinate"),
        (lambda g: g.table(3, by="x", outcomes=True), grundy.InputError, "`by`"),
        (lambda g: g.table(3, were="P"), TypeError, "were"),
        (lambda g: g.table(3, threads=0), grundy.InputError, "`threads`"),
        (lambda g: g.table(3, timeout=-1), grundy.InputError, "`timeout`"),
        (lambda g: g.table(3, memory="lots"), grundy.InputError, "`memory`"),
        (lambda g: g.table(3, engine="fast"), grundy.InputError, "`engine`"),
        (lambda g: g.table(10**9), grundy.LimitError, "memory"),
        (lambda g: g.check(max=2000, engine="plain", timeout=0), grundy.LimitError, "time"),
        (lambda g: g.period(), grundy.InputError, "one"),
    ],
)
def test_bad_input_names_its_cause(call, error, cause):
    with pytest.raises(error, match=cause):
        call(grundy.load("wythoff"))
