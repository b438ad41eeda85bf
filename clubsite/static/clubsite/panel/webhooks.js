// Shows how a message fared as soon as it is known. The log's other lines are left as they are.

const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
const onTheirWay = () => document.querySelectorAll("[data-on-its-way]");

for (let looks = 0; looks < 60 && onTheirWay().length; looks++) {
  await pause(1000);
  const answer = await fetch(location.href).catch(() => null);
  if (!answer?.ok) continue;
  const page = new DOMParser().parseFromString(await answer.text(), "text/html");
  for (const line of onTheirWay()) {
    const fresh = page.getElementById(line.id);
    if (!fresh || fresh.hasAttribute("data-on-its-way")) continue;
    line.removeAttribute("data-on-its-way");
    line.replaceChildren(...fresh.childNodes);
  }
}
