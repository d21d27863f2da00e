"""The emulator as a front end's device, where the front end and not the user makes each launch."""

from collections.abc import Sequence

from ._arguments import Argument
from ._device import Device, Kernel, Outcome


class Emulator:
    """The settings for a front end's launches, which may be changed at any time, and what the launches gave."""

    def __init__(self, cpu: str, *, sanitize: bool = False, profile: bool = False) -> None:
        self.cpu = cpu
        self.sanitize = sanitize
        self.profile = profile
        self.cycles = 0
        """The estimate for all launches so far."""
        self.last: Outcome | None = None
        """What the latest launch gave."""

    def load(self, code: bytes) -> Kernel:
        """The front ends keep their tensors in the host's memory, so each kernel has a device to itself."""
        return Device().load(code).kernel()

    def launch(
        self,
        kernel: Kernel,
        arguments: Sequence[Argument],
        groups: Sequence[int],
        group_size: Sequence[int],
        *,
        dynamic_lds: int = 0,
        cooperative: bool = False,
    ) -> Outcome:
        """Runs so many groups along each axis."""
        self.last = kernel(
            *arguments,
            global_size=[count * size for count, size in zip(groups, group_size, strict=True)],
            local_size=group_size,
            dynamic_lds=dynamic_lds,
            cooperative=cooperative,
            sanitize=self.sanitize,
            profile=self.profile,
        )
        self.cycles += self.last.cycles
        return self.last
