"""Worker processes, a real Dask cluster on loopback, and resuming."""

import json
import operator
import os
import signal
import subprocess
import sys
import time
from functools import partial

import distributed
import pytest

from jvntagger.batch import Job, Task, Workers, run_job

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals")


@pytest.fixture(scope="module")
def corpus(root, tmp_path_factory):
    """Enough text for workers to start: one large file, many small ones, and one that is not UTF-8."""
    folder = tmp_path_factory.mktemp("corpus")
    lines = (root / "inputdir/thu-vien.seg").read_text("utf-8").splitlines()
    (folder / "large.seg").write_text(
        "".join(f"{n} {line}\n" for n in range(18_000) for line in lines), "utf-8"
    )
    for number in range(30):
        (folder / f"{number}.seg").write_text("\n".join(lines[number % 5 :]), "utf-8")
    (folder / "bad.seg").write_bytes(b"\xff")
    return folder


@pytest.fixture(scope="module")
def expected(run, corpus, tmp_path_factory):
    folder = tmp_path_factory.mktemp("expected")
    assert run("tag", corpus, "--output", folder).returncode == 1
    return contents(folder)


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    """A client of a scheduler that lacks jvntagger, and a way to add workers."""
    home, bare, processes = tmp_path_factory.mktemp("dask"), tmp_path_factory.mktemp("bare"), []
    for package in ("jvntagger", "jflexcrfs"):
        (bare / f"{package}.py").write_text(f"raise ModuleNotFoundError('No module named {package}')")

    def dask(*arguments, is_bare=False):
        quiet = "--host=127.0.0.1", "--no-dashboard", "--dashboard-address=127.0.0.1:0"
        line = [sys.executable, "-m", "dask", *arguments, *quiet, f"--scheduler-file={home}/address"]
        processes.append(subprocess.Popen(line, cwd=bare if is_bare else home, stderr=subprocess.DEVNULL))

    def have_workers(count, is_bare=False):
        """Bring the workers up to a number, and give the process id at each one's address."""
        for _ in range(count - len(client.nthreads())):
            dask("worker", "--nthreads=1", "--no-nanny", is_bare=is_bare)
        client.wait_for_workers(count, timeout=120)
        return client.run(os.getpid)

    try:
        dask("scheduler", "--port=0", is_bare=True)
        with distributed.Client(
            scheduler_file=f"{home}/address", timeout=120, set_as_default=False
        ) as client:
            yield client, have_workers
    finally:
        for process in processes:
            process.kill()
            process.wait()


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def kill_workers(client, ids):
    for number in ids.values():
        os.kill(number, signal.SIGKILL)
    wait_until(lambda: ids.keys().isdisjoint(client.nthreads()))


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_processes_give_the_output_of_one(run, corpus, expected, tmp_path):
    result = run("tag", corpus, "--output", tmp_path, "--jobs", 2)
    assert result.returncode == 1 and "1 of 32 files failed" in result.stderr
    assert contents(tmp_path) == expected


def test_the_legacy_command_takes_jobs_and_resume(run, corpus, expected, tmp_path):
    (tmp_path / "large.seg").symlink_to(corpus / "large.seg")
    line = partial(run, "-tagger", "crfs", "-inputdir", tmp_path, module="jvntagger.POSTagging")
    assert line("-jobs", 2).returncode == 0
    assert (tmp_path / "large.seg.pos").read_bytes() + b"\n" == expected["large.seg.pos"]
    assert "Skipped 1 of 1" in line("-resume").stderr
    assert "Skipped 0 of 1" in line("-resume", "-exact").stderr


def test_workers_start_only_when_there_is_enough_to_do():
    def workers_seen(count):
        return set(Workers(2, worth=6)(eval, ["__import__('os').getpid()"] * count))

    assert workers_seen(5) == {os.getpid()}
    assert len(workers_seen(50) - {os.getpid()}) == 2


def test_an_error_in_a_worker_is_raised_here():
    with pytest.raises(ZeroDivisionError):
        list(Workers(2, worth=2)(partial(operator.truediv, 1), [1, 0, 2]))


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        ("list(Workers(2, worth=2)(abs, [1, 2]))", 'under `if __name__ == "__main__":`'),
        (  # Windows keeps a copy of the worker's end of the pipe until the worker has taken it.
            "import multiprocessing.connection as c, os\n"
            "c.Connection.__exit__ = lambda self, *_: os.dup(self.fileno())\n"
            "list(Workers(2, worth=2)(abs, [1, 2]))",
            'under `if __name__ == "__main__":`',
        ),
        (
            "if __name__ == '__main__':\n def own(x): pass\n list(Workers(2, worth=2)(own, [1, 2]))",
            "cannot import its work",
        ),
    ],
)
def test_a_script_that_workers_cannot_import_is_told_so(tmp_path, script, cause):
    (tmp_path / "script.py").write_text(f"from jvntagger.batch import Workers\n{script}\n")
    result = subprocess.run(
        [sys.executable, tmp_path / "script.py"], capture_output=True, text=True, timeout=120
    )
    assert cause in result.stderr.splitlines()[-1]


def test_a_killed_worker_fails_the_files_that_were_left(tmp_path):
    def killing(_, batches):
        return Workers(2, worth=2)(signal.raise_signal, [signal.SIGKILL for _ in [*batches] * 4])

    for name in ("a", "b", "a.out"):
        (tmp_path / name).write_text("older")
    tasks = [Task(str(tmp_path / name), str(tmp_path / f"{name}.out")) for name in "ab"]
    failures = run_job(Job(list), tasks, mapper=killing)
    assert [(task, "was killed" in reason) for task, reason in failures] == [(task, True) for task in tasks]
    assert contents(tmp_path) == dict.fromkeys(["a", "b", "a.out"], b"older")


def test_crossval_gives_the_same_scores_in_processes(run, tmp_path):
    (tmp_path / "c").write_text(
        "".join(f"w{n % 97}/T{n % 3} a/N b{n % 7}/T{n % 2} ./.\n" for n in range(2600))
    )
    one, two = (
        json.loads(run("crossval", tmp_path / "c", "--folds=2", "--json", "--jobs", jobs).stdout)
        for jobs in (1, 2)
    )
    assert one == two and one["tokens"] == 10_400


def test_resume_skips_only_what_is_whole_and_current(run, root, tmp_path):
    (tmp_path / "in").mkdir()
    for name in "abcd":
        (tmp_path / "in" / name).write_text("Tôi đi học.\n", "utf-8")
    (tmp_path / "words").write_text("đi học\nhọc bài\nbài tập\n", "utf-8")

    def skipped(*more):
        result = run("tag", "in", "--output", "out", "--words", "words", *more, cwd=tmp_path)
        assert result.returncode == 0
        return result.stderr.partition(" of")[0]

    skipped()
    first = contents(tmp_path / "out")
    assert skipped("--resume") == "Skipped 4"
    (tmp_path / "in/a").write_text("Tôi đi ngủ.\n", "utf-8")
    (tmp_path / "out/b.pos").write_text("Tôi/P", "utf-8")
    (tmp_path / "out/c.pos").unlink()
    assert skipped("--resume") == "Skipped 1"
    assert [name for name, data in contents(tmp_path / "out").items() if data != first[name]] == ["a.pos"]
    assert skipped("--resume", "--model", root / "model/maxent") == "Skipped 0"
    (tmp_path / "words").write_text("tôi đi\n", "utf-8")
    assert skipped("--resume") == "Skipped 0"


def test_a_cluster_that_loses_a_worker_loses_no_text(corpus, expected, cluster, tmp_path):
    client, have_workers = cluster
    workers = have_workers(2)
    line = [
        sys.executable,
        "-m",
        "jvntagger",
        "tag",
        corpus,
        "--output",
        tmp_path,
        "--scheduler",
        client.scheduler.address,
    ]
    with subprocess.Popen(line, stderr=subprocess.PIPE, text=True) as process:
        wait_until(lambda: all(client.processing().values()))
        kill_workers(client, dict([workers.popitem()]))
        errors = process.communicate(timeout=120)[1]
    assert "1 of 32 files failed" in errors and errors.count("\n") == 2
    assert contents(tmp_path) == expected


def test_the_run_goes_on_when_the_only_copy_of_the_model_is_lost(cluster):
    client, have_workers = cluster
    workers = have_workers(2)

    def holders():
        return {
            address for key, held in client.who_has().items() if key.startswith("bytes") for address in held
        }

    def items():
        yield -1
        client.amm.run_once()
        wait_until(lambda: len(holders()) == 1 and not any(client.processing().values()))
        kill_workers(client, {address: workers[address] for address in holders()})
        yield from range(-2, -20, -1)

    assert list(Workers(scheduler=client.scheduler.address, worth=1)(abs, items())) == list(range(1, 20))


def test_a_cluster_that_loses_every_worker_fails(cluster, monkeypatch):
    client, have_workers = cluster
    workers = have_workers(1)

    def items():
        monkeypatch.setattr("jvntagger.batch.cluster.CONNECT_SECONDS", 0.1)
        monkeypatch.setattr("jvntagger.batch.cluster.WATCH_SECONDS", 0.1)
        kill_workers(client, workers)
        yield 1

    with pytest.raises(ChildProcessError, match="no worker for"):
        list(Workers(scheduler=client.scheduler.address)(abs, items()))


def test_a_lost_scheduler_is_not_taken_for_a_bad_file(cluster, monkeypatch):
    client, have_workers = cluster
    have_workers(1)
    workers = Workers(scheduler=client.scheduler.address)
    with pytest.raises(FileNotFoundError):
        list(workers(os.stat, ["no such file"]))

    def cut_off(_):
        raise distributed.comm.CommClosedError

    monkeypatch.setattr(distributed.Future, "result", cut_off)
    with pytest.raises(ChildProcessError, match="scheduler was lost"):
        list(workers(abs, [1]))


def test_a_worker_without_jvntagger_is_named(cluster):
    client, have_workers = cluster
    kill_workers(client, client.run(os.getpid))
    (address,) = workers = have_workers(1, is_bare=True)
    with pytest.raises(ChildProcessError, match=f"the worker {address} cannot import jvntagger"):
        list(Workers(scheduler=client.scheduler.address)(abs, [1]))
    kill_workers(client, workers)


def test_an_unreachable_scheduler_is_an_error(run, tmp_path):
    result = run("tag", "--scheduler", "nonsense://127.0.0.1:1", stdin="đi")
    assert result.returncode == 1 and "cannot reach a Dask scheduler" in result.stderr
