// The search dialog. Pagefind finds pages; this lists their sections, and first those that have the very name.
"use strict";
(() => {
    const PAGES = 12, SECTIONS = 30;
    const root = new URL(path_to_root || ".", location.href);
    document.querySelector(".right-buttons").insertAdjacentHTML(
        "afterbegin", '<button id="open-search" type="button" title="Search (/)">Search</button>');
    document.body.insertAdjacentHTML("beforeend", `
        <dialog id="search" closedby="any" aria-label="Search">
            <input type="search" placeholder="A C name, a Python name, or words" aria-label="Search" spellcheck="false">
            <p role="status"></p>
            <ol></ol>
        </dialog>`);
    const dialog = document.getElementById("search");
    const [input, status, list] = dialog.children;

    // Lower is better: the section's title is the query, or its text has the query as a whole name, or neither.
    function rank(section, words, query) {
        if (section.title === query) return 0;
        const isWhole = word => `.${word.replace(/[^\w]+/g, ".")}.`.includes(`.${query.replace(/[^\w]+/g, ".")}.`);
        return section.locations.some(at => isWhole(words[at] ?? "")) ? 1 : 2;
    }

    function item({ page, section }) {
        const element = document.createElement("li");
        element.innerHTML = `<a><b></b> <small></small><span>${section.excerpt}</span></a>`;  // Pagefind escapes it
        element.querySelector("a").href = section.url;
        element.querySelector("b").textContent = section.title;
        element.querySelector("small").textContent = page.meta.title;
        return element;
    }

    async function search() {
        const query = input.value.trim();
        const pagefind = await import(new URL("pagefind/pagefind.js", root));
        await pagefind.options({ baseUrl: root.pathname, excerptLength: 16 });
        const found = await pagefind.debouncedSearch(query, {}, 150);
        if (found === null) return;  // a later search took its place
        const pages = await Promise.all(found.results.slice(0, PAGES).map(result => result.data()));
        if (query !== input.value.trim()) return;
        const hits = pages.flatMap(page => {
            const words = page.content.split(/\s+/);
            return page.sub_results.map(section => ({ page, section, rank: rank(section, words, query) }));
        });
        list.replaceChildren(...hits.sort((a, b) => a.rank - b.rank).slice(0, SECTIONS).map(item));
        status.textContent = query && !hits.length ? "Nothing was found." : "";
    }

    function open() {
        dialog.showModal();
        input.select();
    }

    input.addEventListener("input", () => search().catch(() => {
        status.textContent = "The search needs a web server, such as python -m http.server.";
    }));
    document.getElementById("open-search").addEventListener("click", open);
    list.addEventListener("click", () => dialog.close());
    dialog.addEventListener("keydown", event => {
        event.stopPropagation();  // mdBook would turn the page on an arrow key
        if (event.key === "Escape") dialog.close();
        if (event.key === "Enter" && event.target === input) {
            event.preventDefault();
            list.querySelector("a")?.click();
        }
    });
    document.addEventListener("keydown", event => {
        if (event.key === "/" && !event.ctrlKey && !event.metaKey) {
            event.preventDefault();
            open();
        }
    });
})();
