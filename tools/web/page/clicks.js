// The second click of a double click would play a second move, or press what the first has uncovered.

const REPEATABLE = "#undo, #redo, #hints, [data-mode=setup] #board";
const FINGER_PIXELS = 16;

let previous;

function dropSecondClick(event) {
  const { detail, clientX: x, clientY: y, target } = event;
  const control = target.closest(REPEATABLE);
  const isSecond = detail > 1 && previous && Math.hypot(x - previous.x, y - previous.y) < FINGER_PIXELS;
  if (isSecond && !(control && control === previous.control) && target.closest("button, fieldset, .spot")) {
    event.preventDefault();
    event.stopPropagation();
  } else {
    previous = { x, y, control };
  }
}

document.addEventListener("click", dropSecondClick, { capture: true });
