"use strict";

const instructions = [...document.querySelectorAll("#assembly tr[data-lines]")];

const lineIds = (instruction) => instruction.dataset.lines.split(" ").filter(Boolean);
const cycles = (row) => Number(row.dataset.cycles);
const costliest = (rows) => rows.reduce((best, row) => (cycles(row) > cycles(best) ? row : best), rows[0]);

// Scrolls only the row's own pane, and only if the row is out of sight.
function reveal(row) {
  const pane = row.closest("section");
  const top = row.getBoundingClientRect().top - pane.getBoundingClientRect().top;
  if (top < 2 * row.offsetHeight || top > pane.clientHeight - row.offsetHeight) {
    pane.scrollTop += top - pane.clientHeight / 3;
  }
}

// Marks a line with its instructions, or an instruction with its line and the calls through which that was inlined.
function select(row) {
  for (const old of document.querySelectorAll(".selected, .linked")) old.classList.remove("selected", "linked");
  const isLine = row.id !== "";
  const linked = isLine
    ? instructions.filter((instruction) => lineIds(instruction).includes(row.id))
    : lineIds(row).map((id) => document.getElementById(id));

  row.classList.add("selected");
  for (const other of linked) other.classList.add("linked");
  if (linked.length > 0) reveal(isLine ? costliest(linked) : linked[0]);
  document.querySelector("footer").textContent = row.title;
}

function selectTarget(event) {
  const row = event.target.closest("tr[tabindex]");
  if (row) select(row);
}

// Focus follows the Tab key.
document.querySelector("main").addEventListener("focusin", selectTarget);
document.querySelector("main").addEventListener("click", selectTarget);

// The page opens on the line of the costliest instruction.
const worst = costliest(instructions);
if (worst) {
  const first = document.getElementById(lineIds(worst)[0] ?? "") ?? worst;
  select(first);
  reveal(first);
}
