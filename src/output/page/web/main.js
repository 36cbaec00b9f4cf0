// Chooses between the report and a trace by the address, such as #query=2&step=40.

/**
 * @param {HTMLElement} root
 * @param {PageData} data
 * @param {Summary} summary
 */
function fillHeader(root, {model, results}, summary) {
    pick(root, ".back").hidden = results.length === 1;
    pick(root, ".verdict").replaceWith(makeVerdict(summary));
    pick(root, "h1").textContent = summary.formula || modelName(model);
    pick(root, "h1").title = summary.comment || "";
    const {cost} = summary,
        origin = pick(root, ".origin");
    origin.textContent = summary.formula ? modelName(model) : "";
    origin.title = cost ? `${counted(cost.stored, "zone")} stored in ${secondsText(cost.seconds)}` : "";
}

/**
 * @param {HTMLElement} root
 * @param {Session} session
 * @param {Summary} summary
 */
function attachViews(root, session, summary) {
    // Each takes the room that it needs, and leaves the rest to the next.
    const diagrams = [
        new TimingView(pick(root, ".timing"), session),
        new SequenceView(pick(root, ".sequence"), session),
        new AutomataView(pick(root, ".automata"), session),
    ];
    session.views.push(
        attachStepping(root, session),
        attachViewSwitches(root, session),
        attachStep(pick(root, ".step"), session),
        attachStory(pick(root, ".story"), session, summary),
        attachValues(pick(root, ".values"), session),
        ...diagrams.map((diagram) => () => diagram.draw()),
    );
    document.onkeydown = keyHandler(root, session);
    window.onresize = () => session.refresh();
}

/** @param {PageData} data */
function showAddress(data) {
    const {model, results} = data,
        address = new URLSearchParams(location.hash.slice(1));
    const result =
        results.length === 1
            ? results[0]
            : results.find(({summary}) => String(summary.number) === address.get("query"));
    const screen = pick(document, "#screen");
    document.title = `${modelName(model)} – zonal`;
    document.onkeydown = window.onresize = null;
    if (!result || !result.trace) {
        screen.replaceChildren(makeReport(data));
        return;
    }
    const root = instantiate(pick(document, "#viewer")),
        session = new Session(new Run(model, result.trace));
    screen.replaceChildren(root);
    fillHeader(root, data, result.summary);
    attachViews(root, session, result.summary);
    session.goTo(Math.floor(Number(address.get("step"))) || 0);
}

const pageData = readData();
window.onhashchange = () => showAddress(pageData);
showAddress(pageData);
