"use strict";
// Text is only ever read from the page and compared. Nothing here writes markup.
for (const list of document.querySelectorAll(".list")) {
  const items = [...list.querySelector(".items").children];
  const input = list.querySelector("input");
  const more = list.querySelector(":scope > button");
  const page = Number(list.dataset.page);
  let texts = null;
  let limit = page;

  // Without the names of the fields, which every item has.
  const textOf = (item) =>
    [...item.querySelectorAll("summary, dd")].map((part) => part.textContent).join(" ").toLowerCase();

  const show = () => {
    const words = input.value.toLowerCase().split(/\s+/).filter(Boolean);
    if (words.length) texts ??= items.map(textOf);
    let found = 0;
    let last = null;
    items.forEach((item, index) => {
      const matches = words.every((word) => texts[index].includes(word));
      const hidden = !matches || ++found > limit;
      if (item.hidden !== hidden) item.hidden = hidden;
      if (matches) last = item;
    });
    if (words.length && found === 1) last.open = true;
    list.querySelector("output").textContent = words.length ? `${found.toLocaleString("en")} found` : "";
    more.hidden = found <= limit;
    more.textContent = `Show more (${(found - limit).toLocaleString("en")} left)`;
  };

  input.addEventListener("input", () => {
    limit = page;
    show();
  });
  more.addEventListener("click", () => {
    limit *= 4;
    show();
  });
  show();
}

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[data-find]");
  if (link) {
    const input = document.querySelector(`${link.hash} input`);
    input.value = link.dataset.find;
    input.dispatchEvent(new Event("input"));
  }
});
