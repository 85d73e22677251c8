// The search dialog. Pagefind finds pages; this lists their sections, and first those that have the very name.
"use strict";
(() => {
    const PAGES = 12, SECTIONS = 30;
    const root = new URL(path_to_root || ".", location.href);
    document.querySelector(".right-buttons").insertAdjacentHTML(
        "afterbegin", '<button id="open-search" type="button" title="Search (/)">Search</button>');
    document.body.insertAdjacentHTML("beforeend", `
        <dialog id="finder" closedby="any" aria-label="Search">
            <input type="search" placeholder="A C name, a Python name, or words" aria-label="Search" spellcheck="false">
            <p role="status"></p>
            <ol></ol>
        </dialog>`);
    const dialog = document.getElementById("finder");
    const [input, status, list] = dialog.children;

    const dotted = text => `.${text.replace(/\W+/g, ".")}.`;

    // Lower is better: the title is the query; the text has it as a whole name; it has each of its parts; the rest.
    // Where that is equal, a name's entry in the reference comes before a mention of it.
    function rank(section, words, query) {
        if (section.title.replace(/^(struct|union|enum) /, "").toLowerCase() === query.toLowerCase()) return 0;
        const matched = section.locations.map(at => dotted(words[at] ?? ""));
        const has = name => matched.some(word => word.includes(dotted(name)));
        const isEntry = /\/reference\/[^/]+\/(?!release-|left-out|README)/.test(section.url);
        if (query.includes(" ")) return isEntry ? 6 : 5;
        if (has(query)) return isEntry ? 1 : 3;
        return isEntry && query.split(/\W+/).every(has) ? 2 : 4;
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
        // The pages have `Enum` and `MEMBER` apart, so a name with dots is also looked for in parts.
        const terms = new Set([query, query.replace(/\.|::/g, " ")]);
        const found = await Promise.all([...terms].map(term => pagefind.search(term)));
        const pages = await Promise.all(found.flatMap(each => each.results.slice(0, PAGES)).map(each => each.data()));
        const firstInParts = Math.min(found[0].results.length, PAGES);
        if (query !== input.value.trim()) return;  // a later search took its place
        const hits = pages.flatMap((page, index) => {
            const words = page.content.split(/\s+/);
            const ranked = page.sub_results.map(section => ({ page, section, rank: rank(section, words, query) }));
            return ranked.filter(hit => index < firstInParts || hit.rank !== 4);  // one part alone is no match
        });
        const best = new Map();
        for (const hit of hits.sort((a, b) => a.rank - b.rank)) {
            if (!best.has(hit.section.url)) best.set(hit.section.url, hit);
        }
        list.replaceChildren(...[...best.values()].slice(0, SECTIONS).map(item));
        status.textContent = query && !hits.length ? "Nothing was found." : "";
    }

    function open() {
        dialog.showModal();
        input.select();
    }

    let timer;
    input.addEventListener("input", () => {
        clearTimeout(timer);
        timer = setTimeout(() => search().catch(() => {
            status.textContent = "The search needs a web server, such as python -m http.server.";
        }), 150);
    });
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
