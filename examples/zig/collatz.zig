/// Replaces each number by the count of Collatz steps from it to 1. An overflow traps.
export fn collatz(numbers: [*]addrspace(.global) u64) callconv(.kernel) void {
    const id = @workGroupId(0) * @workGroupSize(0) + @workItemId(0);
    var number = numbers[id];
    var steps: u64 = 0;
    while (number > 1) : (steps += 1) {
        number = if (number % 2 == 0) number / 2 else 3 * number + 1;
    }
    numbers[id] = steps;
}
