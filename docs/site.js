// To the search, a dash before a word means "without", so an option such as --bundle would find nothing.
document.querySelector("input[name=query]").addEventListener("input", ({ target }) => {
  target.value = target.value.replace(/(^|\s)-+(?=\w)/g, "$1");
});
