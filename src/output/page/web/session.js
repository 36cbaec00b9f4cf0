// Where the reader is in a run and what they have chosen to see. Every view draws itself from this.

const PROCESSES_SHOWN_AT_FIRST = 12,
    MOST_PROCESSES_DRAWN = 60;

/**
 * All processes if they are few, else those that the query names and then those that move. Of the rest, what
 * the query reads and the variables that change.
 * @param {Run} run
 */
function shownAtFirst(run) {
    const movers = new Set(run.trace.edges.map((edge) => edge.process));
    /** @type {(signal: Signal) => number} */
    const interest = (signal) => 2 * Number(signal.queried) + Number(movers.has(signal.process));
    const processes = [...run.processes].sort((left, right) => interest(right) - interest(left));
    const others = run.signals
        .slice(run.processes.length)
        .filter((signal) => signal.queried || (signal.kind !== "clock" && signal.count > 1));
    return new Set(processes.slice(0, PROCESSES_SHOWN_AT_FIRST).concat(others));
}

class Session {
    /** @param {Run} run */
    constructor(run) {
        this.run = run;
        this.step = 0;
        this.stops = run.stops(false);
        this.moments = keyMoments(run);
        /** A new set after each choice, so that a view can tell. */
        this.shown = shownAtFirst(run);
        /** @type {Signal | null} whose changes the keys jump between */
        this.selected = null;
        /** @type {(() => void)[]} */
        this.views = [];
    }

    refresh() {
        for (const draw of this.views) draw();
    }

    /** The number of the stop at or after the current step, which a jump may have put inside a fold. */
    get stop() {
        return this.step === 0
            ? 0
            : lastUpTo(this.stops.length, (stop) => this.stops[stop], this.step - 1) + 1;
    }

    /** Changes are marked since this step. */
    get before() {
        return this.stops[Math.max(this.stop - 1, 0)];
    }

    /**
     * The edges of the steps after `before` and up to `step`.
     * @param {number} before
     * @param {number} step
     */
    edgesBetween(before, step) {
        const edges = [];
        for (let next = before + 1; next <= step; next++) edges.push(this.run.edgesAt(next));
        return edges.flat();
    }

    /** @param {Signal} signal */
    hasChanged(signal) {
        return signal.stepOf(signal.changeAt(this.step)) > this.before;
    }

    drawnProcesses() {
        return this.run.processes.filter((signal) => this.shown.has(signal)).slice(0, MOST_PROCESSES_DRAWN);
    }

    /** @param {number} step */
    goTo(step) {
        this.step = clamp(step, 0, this.run.last);
        this.refresh();
    }

    /** @param {number} count of stops; going on from the end of a loop starts it again */
    advance(count) {
        const loop = this.run.ending.loop;
        if (count === 1 && this.step === this.run.last && loop !== undefined) this.step = loop;
        const from = count > 0 && this.stops[this.stop] > this.step ? this.stop - 1 : this.stop;
        this.goTo(this.stops[clamp(from + count, 0, this.stops.length - 1)]);
    }

    /**
     * Selects the signal, and goes to its next or previous change if there is one.
     * @param {Signal} signal
     * @param {1 | -1} direction
     */
    jump(signal, direction) {
        const change = direction > 0 ? signal.changeAt(this.step) + 1 : signal.changeAt(this.step - 1);
        this.selected = signal;
        this.goTo(change < signal.count ? signal.stepOf(change) : this.step);
    }

    /** @param {Signal} signal */
    select(signal) {
        this.selected = signal;
        this.refresh();
    }

    /** @param {boolean} folded */
    fold(folded) {
        this.stops = this.run.stops(folded);
        this.goTo(this.stops[this.stop]);
    }

    /**
     * @param {Signal[]} signals
     * @param {boolean} shown
     */
    show(signals, shown) {
        this.shown = new Set(this.shown);
        for (const signal of signals) this.shown[shown ? "add" : "delete"](signal);
        this.refresh();
    }
}

/**
 * Says how many processes a diagram leaves out.
 * @param {HTMLElement} pane
 * @param {Session} session
 */
function noteHiddenProcesses(pane, session) {
    const drawn = session.drawnProcesses().length,
        all = session.run.processes.length;
    pick(pane, ".hint").textContent =
        drawn < all ? `${drawn} of ${grouped(all)} processes; choose under State` : "";
}
