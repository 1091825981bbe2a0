"""What the benchmarks share: running a command for its CPU time, wall time and peak memory."""

import os
import shlex
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple, NoReturn, Sequence

ROOT = Path(__file__).resolve().parent
# Puppet and rain may call out, so they get no network. purser runs in the same way, to be fair.
OFFLINE = ["unshare", "-n"] if os.geteuid() == 0 else ["unshare", "-rn"]

# Loaded before `puppet`, so that it answers from the node's facts and does not probe this machine.
FACTER = """
require 'json'
require 'facter'
FACTS = JSON.parse(File.read(ENV.fetch('BENCH_FACTS')))
Fact = Struct.new(:value)
Facter.define_singleton_method(:value) { |name| FACTS.dig(*name.to_s.split('.')) }
Facter.define_singleton_method(:to_hash) { FACTS }
%i[fact []].each { |m| Facter.define_singleton_method(m) { |name| value(name)&.then { |v| Fact.new(v) } } }
"""

Command = Sequence[str | Path]


class Cost(NamedTuple):
    cpu: float  # seconds, user and system, children included
    wall: float
    mebibytes: float


def stop(message: str) -> NoReturn:
    """Ends a benchmark that could not measure. Status 1 is for one that measured too little."""
    print(f"{Path(sys.argv[0]).name}: {message}")
    sys.exit(2)


def run(command: Command, out: str | Path = os.devnull, statuses: Sequence[int] = (0,), **options) -> Cost:
    """Runs a command with its stdout in out. The options are Popen's."""
    with open(out, "wb") as stdout, tempfile.TemporaryFile() as stderr:
        start = time.monotonic()
        process = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=stdout, stderr=stderr, **options)
        _, status, usage = os.wait4(process.pid, 0)
        wall = time.monotonic() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode not in statuses:
            stderr.seek(0)
            said = stderr.read().decode(errors="replace")[-1500:]
            stop(f"exit {process.returncode} from {shlex.join(map(str, command))}\n{said}")
    return Cost(usage.ru_utime + usage.ru_stime, wall, usage.ru_maxrss / 1024)


def median(command: Command, runs: int, out: str | Path = os.devnull, **options) -> Cost:
    """The run whose CPU time is the median."""
    return sorted(run(command, out, **options) for _ in range(runs))[runs // 2]


def control_flags(modules: Path) -> list[str]:
    """The flags with which purser compiles control/."""
    return ["--compat", "7", "--modulepath", f"{ROOT / 'control' / 'site'}:{modules}"]


def make_facts(nodes: int, folder: Path) -> Path:
    run([sys.executable, ROOT / "make-facts", str(nodes), folder])
    return folder
