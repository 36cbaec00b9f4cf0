// Traces and reports, as a reader uses them.
"use strict";

const assert = require("assert/strict");
const fs = require("fs");
const {MARKUP, MODELS, refuse, runCases, succeed, writeModelWithMarkup, zonal} = require("./support.js");

const WORKER = `chan go[2], never; int[0,2] n;
process Worker() {
    clock x;
    state idle { x <= 2 }, busy { x < 2 }, check, stuck;
    commit check;
    init idle;
    trans idle -> busy { guard x == 2; sync go[n % 2]!; assign x = 0; },
          busy -> check { guard x > 1; },
          check -> idle { guard n < 2; assign x = 0; },
          check -> stuck { guard n == 2; },
          stuck -> idle { sync never?; };
}
process Counter() { state on; init on; trans on -> on { select i : int[0,1]; sync go[i]?; assign n++; }; }
system Worker, Counter;`;

let pageCount = 0;

async function openTrace(browser, model, query, hash) {
    const page = `trace${++pageCount}.html`;
    fs.writeFileSync("model.xta", model);
    zonal("model.xta", "-t1", "--query", query, "--trace-out", page);
    await browser.open(page, hash);
}

async function expectTexts(browser, expected) {
    for (const [selector, texts] of Object.entries(expected))
        assert.deepEqual(await browser.texts(selector), texts, selector);
}

async function expectPart(browser, selector, part) {
    const text = (await browser.texts(selector)).join("\n");
    assert.ok(text.includes(part), `${selector} lacks ${part} in: ${text}`);
}

function timingPicture(browser) {
    return browser.evaluate(() => document.querySelector("canvas").toDataURL());
}

runCases({
    async "stepping changes what is marked"(browser) {
        await openTrace(browser, WORKER, "E<> Worker.stuck");
        await expectTexts(browser, {
            ".verdict": ["satisfied"],
            h1: ["E<> Worker.stuck"],
            ".position": ["Step 0 of 6"],
            ".location.current": ["idlex <= 2", "on"],
            ".taken": [],
            ".value.changed": [],
        });
        const before = await timingPicture(browser);
        await browser.press("ArrowRight");
        await expectTexts(browser, {
            ".location.current": ["busyx < 2", "on"],
            ".time": ["time 2"],
            ".taken": ["x == 2go[n % 2]!x = 0", "i : int[0,1]go[i]?n++"],
            ".value.changed .name": ["Worker", "n", "Worker.x"],
            ".value.changed .now": ["busy", "1", "0"],
            ".row.current .channel title": ["go[0]"],
        });
        assert.notEqual(await timingPicture(browser), before);
        await browser.press("ArrowLeft", "ArrowLeft");
        assert.equal(await timingPicture(browser), before);
        await browser.click(".slider", 0.99);
        await expectTexts(browser, {".position": ["Step 6 of 6"], ".location.current": ["stuck", "on"]});
    },

    async "every state equals that of the JSON trace"(browser) {
        const model = `${MODELS}/train-gate.xml`;
        succeed(model, "--query-index", "7", "--trace-out", "gate.json");
        succeed("replay", model, "gate.json", "--trace-out", "gate.html");
        await browser.resize(1440, 1400);
        await browser.open("gate.html");
        for (const {state} of JSON.parse(fs.readFileSync("gate.json")).steps) {
            const names = await browser.texts(".value .name"),
                values = await browser.texts(".value .now");
            const expected = Object.entries({...state.locations, ...state.variables, ...state.clocks});
            assert.deepEqual(
                new Map(names.map((name, index) => [name, values[index]])),
                new Map(expected.map(([name, value]) => [name, String(value)])),
            );
            await browser.press("ArrowRight");
        }
        await browser.resize(1440, 900);
    },

    async "jumping, folding, choosing and zooming"(browser) {
        await openTrace(browser, WORKER, "E<> Worker.stuck", "#step=1");
        await browser.press("f", "ArrowRight");
        await expectTexts(browser, {".position": ["Steps 2–3 of 6"], ".taken": ["x > 1", "n < 2x = 0"]});
        await browser.click(".value:nth-child(3) .later");
        await expectTexts(browser, {".position": ["Step 4 of 6"], ".value.selected .now": ["2"]});
        await browser.press("p");
        await expectTexts(browser, {".position": ["Step 1 of 6"]});
        await browser.click(".value:nth-child(2) input");
        await expectTexts(browser, {"figcaption b": ["Worker"], ".chart .name title": ["Worker"]});
        await browser.click("canvas", 0.99);
        await expectTexts(browser, {".position": ["Steps 5–6 of 6"]});
        await browser.click("canvas", 0.2, 0.3);
        await browser.click("canvas", 0.99);
        await expectTexts(browser, {".position": ["Step 0 of 6"]});
    },

    async "a deadlock has its reasons"(browser) {
        await openTrace(browser, WORKER, "A[] not deadlock");
        await expectTexts(browser, {
            ".reason": ["no process can send", "no process can send", "no process can send"],
            ".blocked": [],
        });
        await browser.press("End");
        await expectTexts(browser, {".blocked": ["never?", "i : int[0,1]go[i]?n++"]});
        await expectPart(browser, ".moment.current", "deadlock");
    },

    async "a loop is marked, and goes round"(browser) {
        await openTrace(browser, WORKER.replace("n++", "n = 1"), "Worker.busy --> Worker.stuck");
        await expectPart(browser, ".moment", "The premise holds here");
        await browser.click(".moment.loop");
        await browser.press("ArrowRight");
        await expectPart(browser, ".time", "in the loop");
        const first = await browser.texts(".position");
        await browser.press("End", "ArrowRight");
        await expectTexts(browser, {".position": first, ".row.current .loop": [""]});
    },

    async "a run-time error has its cause"(browser) {
        await openTrace(browser, WORKER.replace("n++", "n += 3"), "A[] true");
        await browser.press("End");
        await expectTexts(browser, {
            ".verdict": ["run-time error"],
            ".position": ["The end"],
            ".time": ["time 2"],
        });
        await expectPart(browser, ".cause", "out of range");
    },

    async "the key moments tell the Audio/Video bug"(browser) {
        succeed(`${MODELS}/audio-video-faulty.xml`, "-t1", "--query-index", "0", "--trace-out", "bug.html");
        await browser.open("bug.html");
        for (const moment of [
            "SenderA: Off",
            "40SenderB: Off",
            "[0].deaf = true",
            "→ Jamming",
            "[0].destroyed = true",
            "[0].sent = true",
        ])
            await expectPart(browser, ".moment", moment);
    },

    async "a report leads to each trace and back"(browser) {
        fs.writeFileSync("model.xta", WORKER);
        const queries = ["A[] n < 3", "E<> absent", "A[] n < 2", "sup: n"].flatMap((query) => [
            "--query",
            query,
        ]);
        const {status, stdout} = zonal("model.xta", ...queries, "-t1", "--report", "report.HTML");
        assert.equal(status, 1);
        assert.doesNotMatch(stdout, /State:/);
        await browser.open("report.HTML");
        await expectTexts(browser, {
            ".verdict": ["satisfied", "error", "not satisfied", "<= 2"],
            "a[href]": ["4 steps", "4 steps"],
        });
        await browser.click("a[href]");
        await expectTexts(browser, {h1: ["A[] n < 2"], ".position": ["Step 0 of 4"]});
        await browser.click(".back");
        await expectTexts(browser, {h1: ["model.xta"]});
    },

    "a report that cannot be written is refused before the search"() {
        fs.writeFileSync("model.html", WORKER);
        const check = ["model.html", "--query", "E<> true"];
        refuse(/must end in .html/, ...check, "--report", "report.txt");
        refuse(/one of the input files/, ...check, "--report", "./model.html");
        refuse(/No such file/, ...check, "--report", "absent/report.html");
        refuse(/names it too/, ...check, "--report", "both.html", "--trace-out", "./both.html");
        refuse(/only a check/, "lint", "model.html", "--report", "lint.html");
    },

    async "markup in a name or a comment stays text"(browser) {
        writeModelWithMarkup("<img src=x>.xml");
        zonal("<img src=x>.xml", "--report", "markup.html");
        await browser.open("markup.html");
        await expectTexts(browser, {h1: ["<img src=x>.xml"], ".comment": [MARKUP], img: []});
        await browser.click("a[href]");
        await expectTexts(browser, {"figcaption span": [MARKUP], ".location.current title": [MARKUP]});
        await browser.press("ArrowRight");
        for (const selector of ["h1", ".taken", ".step", ".moment", ".chart"])
            await expectPart(browser, selector, MARKUP);
        await expectTexts(browser, {img: []});
        assert.equal(await browser.count("script"), 2);
    },

    async "a page names the constants that were overridden"(browser) {
        fs.writeFileSync("sized.xta", "const int N = 2; process P() { state a; init a; } system P;");
        succeed("sized.xta", "-D", "N=5", "--query", "E<> P.a", "--trace-out", "sized.html");
        await browser.open("sized.html");
        await expectTexts(browser, {".origin": ["sized.xta with N=5"]});
        succeed("sized.xta", "-D", "N=5", "--query", "A[] P.a", "--report", "sizes.html");
        await browser.open("sizes.html");
        await expectTexts(browser, {h1: ["sized.xta with N=5"]});
    },

    async "100,000 steps make a small page with few elements"(browser) {
        await openTrace(
            browser,
            `int[0,100000] n; clock x;
            process P() { state a { x <= 1 }; init a; trans a -> a { guard x == 1 && n < 100000; assign n++, x = 0; }; }
            system P;`,
            "E<> n == 100000",
        );
        assert.ok(fs.statSync(`trace${pageCount}.html`).size < 5e6);
        await browser.press("a", "s", "End", "PageUp", "ArrowLeft", "f");
        await expectTexts(browser, {
            ".position": ["Step 99,979 of 100,000"],
            ".value.changed .now": ["99979", "0"],
            ".row.current .when": ["99,979"],
        });
        assert.ok((await browser.count("*")) < 1000);
    },

    async "of thousands of processes and variables, those that matter are shown"(browser) {
        await openTrace(
            browser,
            `int a[5000];
            process P(const int[0,1999] i) { state s, t; init s; trans s -> t { guard i == 1500; assign a[4321] = 7; }; }
            system P;`,
            "E<> a[4321] == 7",
            "#step=1",
        );
        assert.ok((await browser.count("*")) < 1000);
        await expectTexts(browser, {".moved b": ["P(1500)"], ".change": ["a[4321] = 7"]});
        await browser.type(".values input", "P(1999)");
        await browser.click(".values .all");
        await expectPart(browser, "figcaption b", "P(1999)");
    },
});
