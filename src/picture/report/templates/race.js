const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

async function racerIn(figure) {
  const [frames, stride, cleared, changes] = ["frames", "stride", "cleared", "changes"].map((name) =>
    JSON.parse(figure.dataset[name]),
  );
  const draw = await videoOn(figure.querySelector("canvas"), figure.dataset.video);
  const standing = figure.querySelector(".standing");

  function show(clock) {
    const over = clock >= frames;
    const [, buttons, left] = changes.findLast(([from]) => from <= clock);
    draw(over ? Infinity : Math.floor(clock / stride));
    const ending = cleared ? `Cleared in ${frames}` : "Not cleared";
    standing.textContent = over ? ending : `${counted(left, "target")} left`;
    standing.classList.toggle("over", over);
    for (const key of figure.querySelectorAll("[data-bit]")) {
      key.classList.toggle("held", !over && (buttons & key.dataset.bit) > 0);
    }
  }
  return { name: figure.querySelector("h3").textContent, frames, cleared, show };
}

async function setUpRace(race) {
  const [lead, time, chart, cursor] = ["lead", "race-clock", "lead-chart", "lead-cursor"].map((id) =>
    document.getElementById(id),
  );
  const racers = await Promise.all([...race.querySelectorAll(".racer")].map(racerIn));
  const leads = JSON.parse(race.dataset.leads);
  const last = Math.max(...racers.map((racer) => racer.frames));

  function showLead(clock) {
    const bend = leads.findLastIndex(([from]) => from <= clock);
    const [[from, before], [until, after] = [clock + 1, before]] = leads.slice(bend, bend + 2);
    const frames = before + ((after - before) * (clock - from)) / (until - from);
    const failed = clock === last && racers.find((racer) => !racer.cleared);
    const [verb, tie] = clock === last ? ["wins", "A tie"] : ["leads", "Neither leads"];
    const ahead = frames > 0 ? 1 : 0;
    const words = frames ? `${racers[ahead].name} ${verb} by ${counted(Math.abs(frames), "frame")}` : tie;
    lead.textContent = failed ? `${failed.name} did not finish` : words;
    lead.className = frames && !failed ? `racer${ahead + 1}` : "";
    cursor?.setAttribute("transform", `translate(${clock} 0)`);
  }

  const goTo = attachControls("race-", 1 / race.dataset.secondsAFrame, (clock) => {
    for (const racer of racers) racer.show(clock);
    if (racers.length > 1) showLead(clock);
    time.textContent = `Frame ${clock} of ${last}, ${(clock * race.dataset.secondsAFrame).toFixed(2)} s`;
    return `${time.textContent}. ${lead.textContent}`;
  });

  function seek(event) {
    const { left, width } = chart.getBoundingClientRect();
    goTo(Math.round(((event.clientX - left) / width) * last));
  }
  chart?.addEventListener("click", seek);
  chart?.addEventListener("pointermove", (event) => event.buttons && seek(event));
}

document.querySelectorAll("#race").forEach(setUpRace);
