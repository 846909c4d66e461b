"""Nothing that a user made is written over."""

import pytest

import grundy

RULES = "param t = 1\nposition n\nmove n -> n - t\n"


def test_rules_are_spared_whatever_their_name(tmp_path):
    game = grundy.load("nim", n=2)
    certificate, picture = game.prove().certificate, game.plot(3)
    rules, link = tmp_path / "rules.svg", tmp_path / "link.csv"
    rules.write_text(RULES)
    link.symlink_to(rules)
    with pytest.raises(grundy.InputError, match="holds rules"):
        certificate.save(link)
    with pytest.raises(grundy.InputError, match="holds rules"):
        picture.save(rules)
    with pytest.raises(grundy.InputError, match="the rule file itself"):
        grundy.sweep("period", rules, output=link)
    assert rules.read_text() == RULES


def test_a_certificate_and_rows_give_way_only_to_their_own_kind(tmp_path):
    game = grundy.load("nim", n=2)
    certificate = game.prove().certificate
    for _ in range(2):
        certificate.save(tmp_path / "proof.svg")
    with pytest.raises(grundy.InputError, match="holds a certificate"):
        game.plot(3).save(tmp_path / "proof.svg")
    grundy.sweep("period", "0.33", output=tmp_path / "rows.csv")
    with pytest.raises(grundy.InputError, match="holds the rows of a sweep"):
        certificate.save(tmp_path / "rows.csv")


def test_a_sweep_never_gives_one_name_to_two_games(tmp_path):
    rows = tmp_path / "rows.jsonl"
    grundy.sweep("period", grundy.Game(RULES), set={"t": [1, 2]}, output=rows)
    kept = rows.read_text()
    other = grundy.Game(RULES.replace("n - t", "n - 2 * t"))
    with pytest.raises(grundy.InputError, match="other rules"):
        grundy.sweep("period", other, set={"t": [3, 4]}, output=rows)
    assert rows.read_text() == kept


def test_a_lean_project_replaces_only_an_earlier_one(tmp_path):
    certificate = grundy.load("nim", n=2).prove("bouton").certificate
    for _ in range(2):
        assert certificate.save_lean(tmp_path / "proof") == []
    assert "def bouton" in (tmp_path / "proof" / "Statement.lean").read_text(encoding="utf-8")
    (tmp_path / "Statement.lean").write_text("mine")
    with pytest.raises(grundy.InputError, match="no part of an earlier export"):
        certificate.save_lean(tmp_path)
    assert (tmp_path / "Statement.lean").read_text() == "mine"
    with pytest.raises(OSError, match="cannot write"):
        certificate.save_lean(tmp_path / "Statement.lean" / "below")


def test_what_lean_does_not_get_is_a_warning(tmp_path):
    game = grundy.Game(
        "param n = 3\nposition pile[n]\nmove pile[i] -> u for i < n, u < pile[i]\n"
        "claim bouton for all n >= 1: grundy == nimsum(pile)"
    )
    certificate = game.prove("bouton").certificate
    with pytest.warns(UserWarning, match="`bouton` only for n = 3") as warned:
        notes = certificate.save_lean(tmp_path)
    assert notes == [str(warning.message) for warning in warned]
