// The table of all queries.

/** @param {Summary} summary */
function makeVerdict(summary) {
    const verdict = summary.verdict || "a run",
        hasValues = verdict === "satisfied" && summary.values.length > 0;
    const badge = make("span", "verdict", hasValues ? shorten(summary.values.join("; "), 20) : verdict);
    badge.dataset.verdict = verdict;
    return badge;
}

/** @param {number} seconds */
function secondsText(seconds) {
    return seconds < 1 ? `${(1000 * seconds).toFixed(seconds < 0.01 ? 1 : 0)} ms` : `${seconds.toFixed(1)} s`;
}

/** @param {PageData["results"][number]} result */
function makeReportRow({summary, trace}) {
    const {cost, comment, cause, values} = summary;
    const query = make("td", "query", make("code", "", summary.formula || ""));
    const verdict = makeVerdict(summary),
        value = values.join("; ");
    if (value && value !== verdict.textContent) query.append(make("div", "", make("code", "", value)));
    if (comment) query.append(make("div", "comment", comment));
    if (cause) query.append(make("div", "cause", cause));
    const costs =
        cost && (cost.bytes > 0 || cost.explored > 0)
            ? [
                  grouped(cost.stored),
                  grouped(cost.explored),
                  secondsText(cost.seconds),
                  `${(cost.bytes / 2 ** 20).toFixed(1)} MiB`,
              ]
            : ["", "", "", ""];
    const link = make("a", "", trace ? counted(trace.steps.length - 1, "step") : "");
    if (trace) link.href = `#query=${summary.number}`;
    return make(
        "tr",
        "",
        make("td", "number hint", String(summary.number)),
        make("td", "", verdict),
        query,
        ...costs.map((text) => make("td", "number", text)),
        make("td", "", link),
    );
}

/** @param {PageData} data */
function makeReport({model, results}) {
    const root = instantiate(pick(document, "#report"));
    /** @type {Map<string | undefined, number>} */
    const tally = new Map();
    for (const result of results) {
        tally.set(result.summary.verdict, (tally.get(result.summary.verdict) || 0) + 1);
        pick(root, "tbody").append(makeReportRow(result));
    }
    pick(root, "h1").textContent = modelName(model);
    pick(root, ".tally").textContent = [...tally].map(([verdict, count]) => `${count} ${verdict}`).join(", ");
    return root;
}
