// Times the lab's answer to the user's last action, by the browser's own clock.

const CALM_MS = 120;
const NO_RERUN_MS = 700;
const RUNNING = "[data-testid=stApp]:not([data-test-script-state=notRunning])";
const DRAWING = `${RUNNING}, [data-testid=stSkeleton], [data-testid=stPlotlyChart]:not(:has(.main-svg))`;
const WORKING = "[class*=st-key-cancel-]";
let acted, ran, busy, stillSince, usable, uploaded, barShown;

for (const kind of ["click", "keydown", "change"]) {
  const begin = () => {
    acted = stillSince = performance.now();
    ran = busy = usable = barShown = null;
  };
  addEventListener(kind, begin, true);
}

new PerformanceObserver((list) => {
  const upload = list.getEntries().find((entry) => entry.name.includes("upload_file"));
  if (upload) uploaded = upload.responseEnd;
}).observe({ type: "resource" });
window.secondsToBar = () => barShown && (barShown - uploaded) / 1000;

function look() {
  if (document.querySelector("[data-testid=stProgress]")) barShown ??= performance.now();
  const drawing = Boolean(document.querySelector(DRAWING));
  const working = Boolean(document.querySelector(WORKING));
  if (busy) stillSince = performance.now();
  ran ||= drawing;
  busy = drawing || working;
  if (ran && working && !drawing) usable ??= performance.now();
}

setInterval(look, 10);
new MutationObserver(look).observe(document, {
  subtree: true,
  attributeFilter: ["data-test-script-state"],
});

// Resolves to seconds from the action; `done` is null if a progress bar outlasts `longest`.
window.watch = async (longest) => {
  const seconds = (time) => (time - acted) / 1000;
  for (;;) {
    await new Promise((resolve) => setTimeout(resolve, 20));
    look();
    if (!busy && performance.now() - stillSince > (ran ? CALM_MS : NO_RERUN_MS)) {
      return { usable: seconds(usable ?? stillSince), done: seconds(stillSince) };
    }
    if (usable && seconds(performance.now()) > longest && document.querySelector(WORKING)) {
      return { usable: seconds(usable), done: null };
    }
  }
};
