"""Modules that grow along one dimension each, to show that compile time and memory grow no faster."""

from collections.abc import Callable


def kernel(body: list[str], result: str, name: str = "grown") -> str:
    head = [
        f"define amdgpu_kernel void @{name}(ptr addrspace(1) %memory, i32 %seed) {{",
        "%item = call i32 @llvm.amdgcn.workitem.id.x()",
        "%own = getelementptr i32, ptr addrspace(1) %memory, i32 %item",
        "%v0 = load i32, ptr addrspace(1) %own",
        "br label %b0",
        "b0:",
    ]
    return "\n".join([*head, *body, f"store i32 {result}, ptr addrspace(1) %own", "ret void", "}\n"])


def chain(count: int) -> list[str]:
    operations = ["add", "xor", "mul", "sub", "add", "xor", "sub"]
    return [f"%v{i + 1} = {operations[i % 7]} i32 %v{i}, {f'%v{i - 5}' if i > 5 else '%seed'}" for i in range(count)]


def instructions(count: int) -> str:
    return kernel(chain(count), f"%v{count}")


def blocks(count: int) -> str:
    """One divergent `if` after another."""
    body = []
    for i in range(count // 2):
        body += [
            f"%c{i} = icmp ult i32 %v{i}, {1000 + i}",
            f"br i1 %c{i}, label %then{i}, label %b{i + 1}",
            f"then{i}:",
            f"%x{i} = load volatile i32, ptr addrspace(1) %own",
            f"br label %b{i + 1}",
            f"b{i + 1}:",
            f"%v{i + 1} = phi i32 [ %v{i}, %b{i} ], [ %x{i}, %then{i} ]",
        ]
    return kernel(body, f"%v{count // 2}")


def nesting_depth(depth: int) -> str:
    """Divergent loops, each inside the last."""
    body = []
    for i in range(1, depth + 1):
        body += [f"br label %b{i}", f"b{i}:", f"store volatile i32 {i}, ptr addrspace(1) %own"]
    for i in range(depth, 0, -1):
        body += [
            f"%x{i} = load volatile i32, ptr addrspace(1) %own",
            f"%c{i} = icmp ult i32 %x{i}, %seed",
            f"br i1 %c{i}, label %b{i}, label %after{i}",
            f"after{i}:",
        ]
    return kernel(body, "%v0")


def live_values(count: int) -> str:
    """Values that are all loaded before any is stored."""
    loads = [f"%x{i} = load volatile i32, ptr addrspace(1) %own" for i in range(count)]
    return kernel(loads + [f"store volatile i32 %x{i}, ptr addrspace(1) %own" for i in range(count)], "%v0")


def kernels(count: int) -> str:
    return "".join(kernel(chain(40), "%v40", f"grown{i}") for i in range(count))


# Each shape, and its smaller size. The larger is ten times that.
SHAPES: dict[str, tuple[Callable[[int], str], int]] = {
    "instructions in a block": (instructions, 10_000),
    "blocks": (blocks, 2_000),
    "nesting depth": (nesting_depth, 100),
    "live values": (live_values, 1_000),
    "kernels": (kernels, 300),
}
