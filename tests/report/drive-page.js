// Appended to a report of 450 findings. Uses it as a reader would, and records what it shows.
{
    const panel = document.querySelector(".findings");
    const more = panel.querySelector("button");
    const filter = panel.querySelector("input");
    const observations = [];
    const recordRowCount = () => observations.push(panel.querySelector("tbody").rows.length + (more.hidden ? "" : "+"));
    const search = (text) => {
        filter.value = text;
        filter.dispatchEvent(new Event("input"));
        recordRowCount();
    };

    recordRowCount();
    more.click();
    recordRowCount();
    more.click();
    recordRowCount();
    search("<B>DAY 449<");
    observations.push(panel.querySelector("tbody").rows[0].cells[1].textContent);
    observations.push(panel.querySelectorAll("tbody b").length + " bold");
    search("no such text");
    search("");
    document.title = observations.join(" ");
}
