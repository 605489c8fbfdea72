const form = document.querySelector("#filters");
const claims = [...document.querySelectorAll(".claim")];

function filter() {
  const { words, ...tags } = Object.fromEntries(new FormData(form));
  for (const claim of claims) {
    const text = claim.querySelector("summary").textContent.toLowerCase();
    const own = claim.dataset.tags.split(" ");
    const tagged = Object.values(tags).every((tag) => !tag || own.includes(tag));
    claim.hidden = !tagged || !words.toLowerCase().split(/\s+/).every((word) => text.includes(word));
  }
  const shown = claims.filter((claim) => !claim.hidden).length;
  form.querySelector("output").textContent = `${shown} of ${claims.length} shown`;
}

function reveal(hash) {
  const claim = claims.find((each) => `#${encodeURI(each.id)}` === hash);
  if (!claim) return;
  if (claim.hidden) {
    form.reset();
    filter();
  }
  claim.open = true;
  return claim;
}

form.hidden = false;
form.addEventListener("input", filter);
form.addEventListener("submit", (event) => event.preventDefault());
// A click on the link that is already in the address bar changes no hash.
addEventListener("click", (event) => reveal(event.target.closest("a")?.hash));
addEventListener("hashchange", () => reveal(location.hash));
addEventListener("pageshow", filter);
addEventListener("beforeprint", () => claims.forEach((claim) => (claim.open = true)));
reveal(location.hash)?.scrollIntoView();
