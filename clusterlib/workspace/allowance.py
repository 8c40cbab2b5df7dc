"""What one workspace may use of the machine."""

import math
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Executor
from contextlib import contextmanager
from dataclasses import dataclass, field
from weakref import WeakSet

from clusterlib import methods
from clusterlib.engine.cores import Owner, Share
from clusterlib.errors import InputError
from clusterlib.methods.method import Origin, Step
from clusterlib.network import Network
from clusterlib.study import costs

PAGE_PATIENCE = 0.3  # seconds, so that a picture goes on moving however busy the server is


def in_units(count: float) -> str:
    return f"{count / 1e9:,.1f} GB" if count >= 1e9 else f"{math.ceil(count / 1e6)} MB"


@dataclass(frozen=True, eq=False)
class Machine:
    """What the workspaces of one server share.

    Attributes:
        memory: The bytes for all of them, and `memory_each` for any one.
        executor: Where analyses run, if not on this machine's cores.
        hidden: Folders that no message may name.
    """

    memory: float = math.inf
    memory_each: float = math.inf
    executor: Executor | None = None
    hidden: tuple[str, ...] = ()
    allowances: "WeakSet[Allowance]" = field(default_factory=WeakSet)
    lock: threading.RLock = field(default_factory=threading.RLock)


class Allowance:
    """Shares of the cores, and an account of memory. Any thread may call it.

    Attributes:
        held: The bytes that the workspace keeps, of which it could let go of `spare`.
        recount: Brings those two up to date, and `shed` lets go.
    """

    def __init__(self, machine: Machine | None = None) -> None:
        self.machine = machine or Machine()
        self.owner = Owner()
        self.computing = Share(self.owner)
        self.drawing, self.panels = (Share(self.owner, patience=PAGE_PATIENCE) for _ in range(2))
        self.animating = Share(self.owner, is_awaited=False, patience=PAGE_PATIENCE)
        self.analysing = Share(self.owner, is_awaited=False)
        self.held, self.spare = 0.0, 0.0
        self.recount: Callable[[], None] = lambda: None
        self.shed: Callable[[], None] = lambda: None
        self._promised: dict[str, list[float]] = {}
        with self.machine.lock:
            self.machine.allowances.add(self)

    @property
    def used(self) -> float:
        with self.machine.lock:
            return self.held + sum(amount for (amount,) in self._promised.values())

    def room(self, kind: str) -> tuple[float, float]:
        """The bytes left to this workspace and to the server, for work that replaces its kind."""
        machine = self.machine
        with machine.lock:
            (replaced,) = self._promised.get(kind, [0])
            everyone = sum(each.used for each in machine.allowances)
            return machine.memory_each - self.used + replaced, machine.memory - everyone + replaced

    @contextmanager
    def spending(self, kind: str, doing: str, amount: float) -> Iterator[None]:
        """Set memory aside for some work, or refuse it. Do not hold the workspace's signal."""
        self.recount()
        if 0 < amount - min(self.room(kind)) <= self.spare:
            self.shed()
        with self.machine.lock:
            own, shared = self.room(kind)
            if amount > max(min(own, shared), 0):
                raise InputError(self._refusal(doing, amount, own, shared))
            promise = self._promised[kind] = [amount]
        try:
            yield
        finally:
            with self.machine.lock:
                if self._promised.get(kind) is promise:
                    del self._promised[kind]

    def steps(self, network: Network, origin: Origin) -> Iterator[Step]:
        """A method's run, which is refused before its first step if it would not fit."""
        method, seed, given = origin
        doing = f"{methods.find_method(method).title} on this network"
        with self.spending("fit", doing, costs.of_fit(network, method, given)):
            yield from methods.steps(network, method, seed, **given)

    def _refusal(self, doing: str, amount: float, own: float, shared: float) -> str:
        needs = f"{doing} needs about {in_units(amount)} of memory"
        if amount <= own:
            left = in_units(max(shared, 0))
            return f"{needs}, and other tabs leave {left} of the server's. Try again later."
        return (
            f"{needs}, and this tab has {in_units(max(own, 0))} left of its"
            f" {in_units(self.machine.memory_each)}. Try something smaller, or start the server"
            " with a higher --memory."
        )

    def discreet(self, message: str) -> str:
        for folder in self.machine.hidden:
            message = message.replace(folder, "…")
        return message
