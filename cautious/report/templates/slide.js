const [slider, play, value] = ["s", "play", "value"].map(id => document.getElementById(id));
const [buttons, articles] = ["nav button", "article"].map(each => [...document.querySelectorAll(each)]);
let playing = null;

View.thumb = () => steps[slider.value];

function move() {
  value.textContent = `s = ${View.thumb()}`;
  slider.setAttribute("aria-valuetext", View.thumb());
  View.refreshAll();
}

function stop() {
  playing = clearInterval(playing);
  play.textContent = "Play";
}

slider.oninput = () => { stop(); move(); };

play.onclick = () => {
  if (playing) return stop();
  play.textContent = "Pause";
  if (slider.value === slider.max) slider.value = 0;
  move();
  playing = setInterval(() => {
    slider.stepUp();
    move();
    if (slider.value === slider.max) stop();
  }, 450);
};

buttons.forEach((button, chosen) => button.onclick = () => articles.forEach((article, at) => {
  article.hidden = at !== chosen;
  buttons[at].setAttribute("aria-pressed", at === chosen);
}));

move();
document.querySelectorAll("[data-tag]").forEach(async view => {
  const {tag} = view.dataset;
  View.frames.set(tag, await unpacked(packedFrames[tag]));
  view.show({tag, content: View.frames.get(tag)[View.thumb()]});
});
