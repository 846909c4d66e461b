import csv
import json
import os
import pickle
import signal
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from multiprocessing import get_context

import distributed
import pytest

import grundy

# Taking 1 to t stones, which has period t + 1.
TAKE = grundy.Game("param t = 1\nposition n\nmove n -> n - k for 1 <= k <= t")


def periods(rows):
    return [row["result"] and row["result"]["period"] for row in rows]


def stored(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


class Counting(ThreadPoolExecutor):
    calls = 0

    def submit(self, *work):
        self.calls += 1
        return super().submit(*work)


def test_each_member_has_a_row_whatever_becomes_of_the_others():
    rows = grundy.sweep("period", ["0.77", "<missing>", "nim", "0.07"])
    assert [row["status"] for row in rows] == ["proved", "error", "error", "proved"]
    assert periods(pickle.loads(pickle.dumps(rows))) == [12, None, None, 34]
    assert "&lt;missing&gt;" in rows._repr_html_() and "<missing>" not in rows._repr_html_()
    assert repr(rows).splitlines()[1].split()[:4] == ["0.77", "false", "proved", "12"]
    with pytest.raises(TypeError, match="status"):
        bool(rows)


def test_a_long_row_is_shown_in_short():
    rows = grundy.sweep("stats", TAKE, by="n", max=15_000)
    assert len(rows[0]["result"]["rows"]) == 15_001
    assert "0: 1; 1: 1;" in repr(rows) and len(repr(rows)) < 400


def test_each_member_has_its_own_budget():
    limits = {"memory": "50M", "engine": "table"}
    rows = grundy.sweep("stats", "nim", set={"n": [6, 1]}, by="P", max=999, **limits)
    assert [row["status"] for row in rows] == ["undecided", "answered"]


def test_the_question_is_that_of_the_method():
    game = grundy.load("amalgamation", t=3, misere=True)
    for command, method, keywords in [
        ("value", game.value((1, 2, 3), (0, 1, 1)), {"position": [(1, 2, 3), (0, 1, 1)]}),
        ("value", game.value(1, 2, 3), {"position": (1, 2, 3)}),
        ("check", game.check("x < 2", total=9), {"claims": "x < 2", "total": 9}),
        ("stats", game.stats("x", where="P", max=6), {"by": "x", "where": "P", "max": 6}),
    ]:
        assert grundy.sweep(command, game, **keywords)[0]["result"] == method.to_dict()


def test_games_from_text_can_be_named():
    games = {"take": TAKE, "nim": grundy.Game("position n\nmove n -> u for u < n")}
    rows = grundy.sweep("value", games, position=5)
    assert [(row["game"], row["result"]["grundy"]) for row in rows] == [("take", 1), ("nim", 5)]


@pytest.mark.parametrize("name", ["rows.jsonl", "rows.csv"])
def test_a_sweep_goes_on_from_its_file(name, tmp_path):
    path = tmp_path / name
    first = grundy.sweep("period", TAKE, set={"t": [1, 2, 3]}, output=path)
    # As if the last write had been interrupted.
    path.write_bytes(path.read_bytes()[:-40])
    with Counting(2) as pool:
        rows = grundy.sweep("period", TAKE, set={"t": range(1, 6)}, output=path, executor=pool)
    assert (pool.calls, periods(rows), rows[:2]) == (3, [2, 3, 4, 5, 6], first[:2])
    if name.endswith(".csv"):
        lines = csv.DictReader(path.read_text().splitlines())
        assert [json.loads(line["json"]) for line in lines] == list(rows)
    else:
        assert stored(path) == list(rows)

    before = path.read_bytes()
    with pytest.raises(grundy.InputError, match="another question"):
        grundy.sweep("period", TAKE, set={"t": [1]}, max=50, output=path)
    assert path.read_bytes() == before


def test_retry_asks_again_where_there_was_no_answer(tmp_path):
    def status(**keywords):
        rows = grundy.sweep("check", "nim", max=9, output=tmp_path / "rows.jsonl", **keywords)
        return rows[0]["status"]

    assert [status(timeout=0), status(), status(retry=True)] == ["undecided", "undecided", "holds"]


def test_a_broken_pool_leaves_rows_that_the_next_sweep_fills_in(tmp_path):
    class Crashing(ProcessPoolExecutor):
        calls = 0

        def submit(self, *work):
            self.calls += 1
            future = super().submit(*((os._exit, 1) if self.calls == 2 else work))
            future.exception()
            return future

    keywords = {"set": {"t": [1, 2, 3]}, "output": tmp_path / "rows.jsonl"}
    with Crashing(1, get_context("spawn")) as pool:
        rows = grundy.sweep("period", TAKE, executor=pool, **keywords)
    assert [row["status"] for row in rows] == ["proved", "lost", "lost"]
    assert "BrokenProcessPool" in rows[1]["error"]
    assert periods(grundy.sweep("period", TAKE, **keywords)) == [2, 3, 4]


def test_a_dask_cluster_loses_a_worker_midway(tmp_path):
    path, sizes = tmp_path / "rows.jsonl", range(1, 13)
    # A plain search that takes a noticeable time for each member.
    keywords = {"set": {"t": sizes}, "position": 30_000, "engine": "plain", "output": path}
    with (
        distributed.LocalCluster(
            n_workers=2,
            threads_per_worker=1,
            host="127.0.0.1",
            dashboard_address=None,
            scheduler_kwargs={"dashboard_address": "127.0.0.1:0", "dashboard": False},
            local_directory=tmp_path,
        ) as cluster,
        distributed.Client(cluster) as client,
        ThreadPoolExecutor(1) as beside,
    ):
        with pytest.raises(TypeError, match="get_executor"):
            grundy.sweep("value", TAKE, executor=client, **keywords)
        processes = client.run(os.getpid)
        rows = beside.submit(
            grundy.sweep, "value", TAKE, executor=client.get_executor(), **keywords
        )

        # Frozen, a worker cannot finish the members that it holds before it is killed.
        address, process = processes.popitem()
        while not (path.exists() and path.stat().st_size or rows.done()):
            time.sleep(0.005)
        os.kill(process, signal.SIGSTOP)
        try:
            while not (client.processing([address])[address] or rows.done()):
                time.sleep(0.005)
            assert not rows.done()
        finally:
            os.kill(process, signal.SIGKILL)
        rows = rows.result(timeout=120)

    assert [row["result"]["grundy"] for row in rows] == [30_000 % (t + 1) for t in sizes]
    assert stored(path) == list(rows)


@pytest.mark.parametrize(
    ("command", "games", "keywords", "error", "cause"),
    [
        ("table", "nim", {}, grundy.InputError, "not `table`"),
        ("value", "nim", {}, grundy.InputError, "position"),
        ("discover", "nim", {"max": 3}, grundy.InputError, "takes no `max=`"),
        ("check", "nim", {"total": -1}, grundy.InputError, "`-1`"),
        ("check", [], {}, grundy.InputError, "no members"),
        ("check", "nim", {"set": {"n": 3}}, TypeError, "list of the values of `n`"),
        ("check", "nim", {"output": "rows.txt"}, grundy.InputError, "jsonl"),
        ("check", "nim", {"timeout": -1}, grundy.InputError, "`timeout`"),
        ("check", ["nim", grundy.load("nim", n=2)], {}, grundy.InputError, "share their param"),
        ("check", [TAKE, grundy.Game(TAKE.text + "\n")], {}, grundy.InputError, "two different"),
    ],
)
def test_what_is_wrong_for_all_members_is_refused(command, games, keywords, error, cause):
    with pytest.raises(error, match=cause):
        grundy.sweep(command, games, **keywords)
