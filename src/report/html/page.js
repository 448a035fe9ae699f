"use strict";
// Filters the findings and shows a page of them at a time, so that 200,000 stay quick.
for (const panel of document.querySelectorAll(".findings")) {
    const pageSize = 200;
    const filter = panel.querySelector("input");
    const more = panel.querySelector("button");
    const body = panel.querySelector("tbody");
    const all = JSON.parse(panel.querySelector("script").textContent);
    all.forEach((cells, row) => cells.forEach((cell, column) => {
        cells[column] = cell === 0 ? all[row - 1][column] : cell;
    }));
    let searchable = null;
    let matching = all;

    const showMore = () => {
        for (const cells of matching.slice(body.rows.length, body.rows.length + pageSize)) {
            const row = body.insertRow();
            for (const cell of cells) {
                row.insertCell().appendChild(document.createElement("span")).textContent = cell;
            }
        }
        const formatCount = (count) => count.toLocaleString("en-US");
        panel.querySelector("[role=status]").textContent =
            `Showing ${formatCount(body.rows.length)} of ${formatCount(matching.length)}.`;
        more.hidden = body.rows.length === matching.length;
    };

    filter.addEventListener("input", () => {
        searchable = searchable || all.map((cells) => cells.join("\n").toLowerCase());
        const query = filter.value.toLowerCase();
        matching = all.filter((_, row) => searchable[row].includes(query));
        body.replaceChildren();
        showMore();
    });
    more.addEventListener("click", showMore);
    filter.hidden = false;
    more.hidden = body.rows.length === all.length;
}
