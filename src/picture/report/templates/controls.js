/** The sliders of the page, each with the section that it moves. */
const sliders = [];

/** Works the controls whose ids start with `prefix`. `show` draws a position, and returns it in words. */
function attachControls(prefix, positionsASecond, show) {
  const [slider, play, back, forward, speed] = ["slider", "play", "back", "forward", "speed"].map((name) =>
    document.getElementById(prefix + name),
  );
  const last = Number(slider.max);
  let request = null;

  function set(position) {
    slider.value = position;
    slider.setAttribute("aria-valuetext", show(slider.valueAsNumber));
  }

  function goTo(position) {
    cancelAnimationFrame(request);
    request = null;
    play.textContent = "Play";
    set(position);
  }

  const move = (positions) => goTo(slider.valueAsNumber + positions);

  function toggle() {
    if (request !== null) return move(0);
    let position = slider.valueAsNumber === last ? 0 : slider.valueAsNumber;
    let before = null;
    play.textContent = "Pause";
    set(position);
    request = requestAnimationFrame(function advance(now) {
      // A hidden tab gets no frames, and should not leap ahead when it is shown again.
      position += (Math.min(now - (before ?? now), 250) / 1000) * positionsASecond * speed.value;
      before = now;
      if (position >= last) return goTo(last);
      if (Math.floor(position) !== slider.valueAsNumber) set(Math.floor(position));
      request = requestAnimationFrame(advance);
    });
  }

  slider.addEventListener("input", () => move(0));
  back.addEventListener("click", () => move(-1));
  forward.addEventListener("click", () => move(1));
  play.addEventListener("click", toggle);
  sliders.push({ section: slider.closest("section"), move, toggle });
  move(0);
  return goTo;
}

/** The share of a section that is in the window, less than 0 by how far it lies outside. */
function shareInView({ section }) {
  const { top, bottom, height } = section.getBoundingClientRect();
  return (Math.min(bottom, innerHeight) - Math.max(top, 0)) / height;
}

document.addEventListener("keydown", (event) => {
  // With these held, a key belongs to the browser.
  if (!sliders.length || event.altKey || event.ctrlKey || event.metaKey || event.target.matches("select")) return;
  const focused = sliders.find((slider) => slider.section.contains(event.target) && shareInView(slider) > 0);
  const slider = focused ?? sliders.reduce((one, other) => (shareInView(other) > shareInView(one) ? other : one));
  const positions = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  const pressedBySpace = focused ? "[type=checkbox]" : "[type=checkbox], button";
  if (positions) {
    slider.move(positions * (event.shiftKey ? 10 : 1));
  } else if (event.key === " " && shareInView(slider) > 0 && !event.target.matches(pressedBySpace)) {
    if (!event.repeat) slider.toggle();
  } else {
    return;
  }
  event.preventDefault();
});
